import type { Outline } from '../../../shared/geometry/outline.ts';
import { upperMedian } from '../../../shared/percentiles.ts';
import { matchPieces, wantedPieces } from '../../vision/matchPieces.ts';
import { measure } from '../../vision/measure.ts';
import { regionOf } from '../../vision/outlines.ts';
import { extentOf, type PartRegion, partsByPiece, partsWithin } from '../../vision/parts.ts';
import type { Picture } from '../../vision/picture.ts';
import { paint, type Region } from '../../vision/region.ts';
import { regionInView } from '../../vision/scaled.ts';
import { BACKGROUND, DETAIL, paintTargets, type TrainingScene, UNKNOWN } from '../finder/scenes.ts';
import { viewOf } from './view.ts';

/** A picture in which people have marked parts. */
export interface PartsPicture {
  load(): Promise<Picture>;
  lot: string | null;
  pieces: Outline[];
  parts: { kind: number; outline: Outline }[];
  /** A piece without parts has none. Otherwise it may only not have been looked at. */
  done: boolean;
}

/** A piece whose parts are all known. */
export interface Example {
  source: PartsPicture;
  /** As people outlined it, and as the model will be given it. */
  marked: Region;
  found: Region;
  parts: PartRegion[];
}

/** The network sees a typical part at no less than so many pixels: the root of its area, and its thickness. */
const [PART_SIZE, THICKNESS] = [10, 3.5];
/** Bounds on the root of a piece's area, in the network's pixels. */
const [SMALLEST, LARGEST] = [24, 384];

export function examplesIn(source: PartsPicture, picture: Picture, pieces: Region[]): Example[] {
  const wanted = wantedPieces(source.pieces, picture);
  const matches = matchPieces(pieces, wanted);
  const all = source.parts.map(({ kind, outline }) => ({ kind, region: regionOf(outline, picture) }));
  const held = partsByPiece(
    wanted.map(({ region }) => region),
    all,
  );
  return wanted.flatMap(({ region, isBox }, at) => {
    if (region.area === 0 || (held[at].length === 0 && !source.done)) return [];
    const found = matches[at] ?? region;
    const marked = isBox ? found : region;
    return { source, marked, found, parts: partsWithin(marked, held[at]) };
  });
}

/** The least size at which to see pieces so that their finest class of part can still be told apart. */
export function sizeFor(examples: Example[]): number {
  const needs = examples.flatMap(({ found, parts }) =>
    parts.map(({ kind, region }) => {
      const { area, perimeter } = measure(region);
      const step = Math.max(1, Math.min(Math.sqrt(area) / PART_SIZE, (2 * area) / perimeter / THICKNESS));
      return { kind, size: Math.sqrt(found.area) / step };
    }),
  );
  const sizes = [...Map.groupBy(needs, ({ kind }) => kind).values()].map((own) =>
    upperMedian(own.map(({ size }) => size)),
  );
  return Math.round(Math.min(LARGEST, Math.max(SMALLEST, ...sizes)));
}

/** To the finder's network a piece is a tray, and its parts are the pieces on it. */
export function sceneOf(picture: Picture, { found, parts }: Example, size: number): TrainingScene {
  const extent = extentOf(found);
  const view = viewOf(picture, extent, size, { detail: DETAIL });
  const { data, width, height } = view;
  const [targets, kinds] = [new Uint8Array(width * height).fill(UNKNOWN), new Uint8Array(width * height)];
  const scene = { data, width, height, targets, kinds, pieces: [] as Region[] };
  paint(targets, { width, height }, regionInView(extent, view), BACKGROUND);
  // Where parts overlap, as boxes do, the smaller one lies on top.
  for (const { kind, region } of partsWithin(found, parts).sort((a, b) => b.region.area - a.region.area)) {
    const seen = regionInView(region, view);
    if (seen.area === 0) continue;
    scene.pieces.push(seen);
    paintTargets(scene, seen);
    paint(kinds, { width, height }, seen, kind);
  }
  return scene;
}
