// A grey stone on a pale belt has the colour of a shadow, and so little contrast. But a shadow lies beside its piece.
import type { Point } from '../../shared/geometry/outline.ts';
import { subtractRegion } from './combine.ts';
import { componentsOf } from './components.ts';
import { solidityOf } from './hull.ts';
import { measure } from './measure.ts';
import { overlapping } from './overlapping.ts';
import { holdsPoint, type Region, touchesBorder } from './region.ts';
import { type Foreground, pixelsOf, scoreAt } from './scoring.ts';

/** In pixels. No edge, crease or pencil line is faint this far in every direction. */
const REACH = 3;
const STEPS = [-REACH, 0, REACH].flatMap((x) => [-REACH, 0, REACH].map((y) => ({ x, y }))).filter(({ x, y }) => x || y);
const [LEAST_SOLIDITY, MOST_SLENDER] = [0.8, 5];
/** A stain fades away, and a thing ends: no more of it than this share is under the contrast of its body. */
const FRINGE = 0.25;

/** Lone, compact and sharply edged things that have too little contrast to be among `blobs`. */
export function faintBlobs(foreground: Foreground, blobs: Region[], minArea: number): Region[] {
  const { picture, faint, limit } = foreground;
  if (!faint) return [];
  const { edge, body } = faint;

  /** Whether a walk from the point stays faint for a step at least, and then comes to bare ground and to no blob. */
  function endsBare(from: Point, step: Point): boolean {
    for (let taken = 1; ; taken++) {
      const [x, y] = [from.x + taken * step.x, from.y + taken * step.y];
      if (x < 0 || y < 0 || x >= picture.width || y >= picture.height) return false;
      const score = scoreAt(foreground, x, y);
      if (score <= edge.limit) return taken > 1;
      if (score > limit && blobs.some((blob) => holdsPoint(blob, { x, y }))) return false;
    }
  }
  // A sorter's usual frame has none, and is spared the two further passes.
  const seeds = faint.points.filter((point) => STEPS.every((step) => endsBare(point, step)));
  if (seeds.length === 0) return [];

  const under = overlapping(blobs);
  const lone = componentsOf(pixelsOf({ ...foreground, ...edge }), { minArea }).filter(
    (blob) => seeds.some((seed) => holdsPoint(blob, seed)) && under(blob).length === 0,
  );
  const compact = lone.filter(
    (blob) =>
      !touchesBorder(blob, picture) && solidityOf(blob) > LEAST_SOLIDITY && measure(blob).slenderness < MOST_SLENDER,
  );
  if (compact.length === 0) return [];
  const bodies = pixelsOf({ ...foreground, ...body });
  return compact.filter((blob) => subtractRegion(blob, bodies).area < FRINGE * blob.area);
}
