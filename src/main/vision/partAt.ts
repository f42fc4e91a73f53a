import type { Point } from '../../shared/geometry/outline.ts';
import { upperMedian } from '../../shared/percentiles.ts';
import { range } from '../../shared/vector.ts';
import { boxBlur } from './blur.ts';
import { intersection } from './combine.ts';
import { componentsOf, fillHoles } from './components.ts';
import type { Picture } from './picture.ts';
import { holdsPoint, maskOf, type Region, regionOfMask } from './region.ts';
import { scaledPicture } from './scaled.ts';

/** Shading changes a leaf's brightness and not its hue, so brightness counts for this much. */
const BRIGHTNESS = 0.25;
/** In median contrasts within the piece: from here a place stands out, and its part ends no lower. */
const STANDS_OUT = 3;
/** A part ends where this share of the clicked place's contrast is left. */
const EDGE = 0.4;
/** So many pixels give the piece's usual colour. */
const SAMPLED = 4096;

/**
 * The part under a click: the patch there whose colour stands out from the piece's, such as a lesion. Where nothing
 * does, it is all of the piece that hangs together there, such as a leaf once the stalk is marked.
 * @param free What is left of the piece beside its other parts.
 */
export function partAt(picture: Picture, free: Region, point: Point): Region | undefined {
  const under = (region: Region): Region | undefined => componentsOf(region).find((one) => holdsPoint(one, point));
  const rest = under(free);
  if (!rest) return undefined;
  const { box } = free;
  const [{ data }, mask] = [boxBlur(scaledPicture(picture, box, 1), 1), maskOf(free, box)];
  const stride = Math.ceil(free.area / SAMPLED);
  const sample = range(Math.ceil(mask.length / stride)).flatMap((at) => (mask[at * stride] ? at * stride : []));
  const usual = range(3).map((channel) => upperMedian(sample.map((at) => data[3 * at + channel])));
  const norm = Math.hypot(...usual) || 1;
  function contrastAt(at: number): number {
    const [red, green, blue] = [data[3 * at] - usual[0], data[3 * at + 1] - usual[1], data[3 * at + 2] - usual[2]];
    const along = (red * usual[0] + green * usual[1] + blue * usual[2]) / norm;
    return Math.sqrt(Math.max(0, red * red + green * green + blue * blue - (1 - BRIGHTNESS ** 2) * along * along));
  }
  const least = STANDS_OUT * (upperMedian(sample.map(contrastAt)) + 1);
  const clicked = contrastAt(Math.floor(point.y - box.y) * box.width + Math.floor(point.x - box.x));
  if (clicked <= least) return rest;
  const edge = Math.max(least, EDGE * clicked);
  const patch = under(
    regionOfMask(
      mask.map((inside, at) => inside && Number(contrastAt(at) > edge)),
      box,
    ),
  );
  return patch && intersection(fillHoles(patch), free);
}
