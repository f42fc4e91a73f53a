import type { Outline } from '../../../shared/geometry/outline.ts';
import { upperMedian } from '../../../shared/percentiles.ts';
import { insetRegion, intersection, mergeRegions, overlap, subtractRegion } from '../../vision/combine.ts';
import { matchPieces, wantedPieces } from '../../vision/matchPieces.ts';
import { measure } from '../../vision/measure.ts';
import { regionOf } from '../../vision/outlines.ts';
import { extentOf, type PartRegion, partsByPiece, partsWithin, regionsOf } from '../../vision/parts.ts';
import type { Picture } from '../../vision/picture.ts';
import { boxRegion, grownBox, paint, type Region } from '../../vision/region.ts';
import { regionInView } from '../../vision/scaled.ts';
import { BACKGROUND, CORE, DETAIL, EDGE, type TrainingScene, UNKNOWN } from '../finder/scenes.ts';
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
/** In a scene's pixels, on either side of where two parts meet. */
const SEAM = 2 * DETAIL;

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
  paint(targets, { width, height }, regionInView(extent, view), BACKGROUND);
  // Where parts overlap, as boxes do, the smaller one lies on top.
  const seen = partsWithin(found, parts)
    .map(({ kind, region }) => ({ kind, region: regionInView(region, view) }))
    .filter(({ region }) => region.area > 0)
    .sort((a, b) => b.region.area - a.region.area);
  for (const { kind, region } of seen) {
    paint(kinds, { width, height }, region, kind);
    paint(targets, { width, height }, region, EDGE);
    paint(targets, { width, height }, coreOf(region, regionsOf(seen, kind)), CORE);
  }
  return { data, width, height, targets, kinds, pieces: regionsOf(seen) };
}

/** All of a part but where another of its class is near. A ragged lesion thus has one core, and two leaves that touch have two. */
function coreOf(part: Region, all: Region[]): Region {
  const around = boxRegion(grownBox(part.box, SEAM));
  const others = mergeRegions(all.filter((other) => other !== part && overlap(other, around) > 0));
  return intersection(part, insetRegion(subtractRegion(around, subtractRegion(others, part)), SEAM));
}
