import type { Outline } from '../../shared/geometry/outline.ts';
import type { PartFigures } from '../../shared/parts.ts';
import { range } from '../../shared/vector.ts';
import { intersection, mergeRegions, overlap } from './combine.ts';
import { fillHoles } from './components.ts';
import { leastRectangle } from './hull.ts';
import { outlineOf } from './outlines.ts';
import { overlapping } from './overlapping.ts';
import type { Region } from './region.ts';

export interface PartRegion {
  /** A place in a list of part classes. */
  kind: number;
  region: Region;
}

/** Where a piece's parts can lie. A hole in a leaf is a part of that leaf. */
export const extentOf = (piece: Region): Region => fillHoles(piece);

/**
 * For each part, the place of the piece that holds most of it, or -1 if none holds any. Of several that hold as much,
 * as boxes may, it is the smallest.
 */
export function holdersOf(pieces: readonly Region[], parts: readonly Region[]): number[] {
  const extents = pieces.map(extentOf);
  const [under, places] = [overlapping(extents), new Map(extents.map((extent, place) => [extent, place]))];
  return parts.map((part) => {
    const [holder] = under(part).sort((a, b) => overlap(b, part) - overlap(a, part) || a.area - b.area);
    return places.get(holder) ?? -1;
  });
}

/** What lies within a piece's extent. */
export function partsWithin(piece: Region, parts: readonly PartRegion[]): PartRegion[] {
  const extent = extentOf(piece);
  return parts
    .map(({ kind, region }) => ({ kind, region: intersection(region, extent) }))
    .filter(({ region }) => region.area > 0);
}

/** Each piece's parts, cut to its extent. */
export function partsByPiece(pieces: readonly Region[], parts: readonly PartRegion[]): PartRegion[][] {
  const holders = holdersOf(pieces, regionsOf(parts));
  const held = Map.groupBy(parts, (_, at) => holders[at]);
  return pieces.map((piece, place) => partsWithin(piece, held.get(place) ?? []));
}

export const regionsOf = (parts: readonly PartRegion[], kind?: number): Region[] =>
  parts.filter((part) => part.kind === (kind ?? part.kind)).map(({ region }) => region);

/** For each of `kinds` classes, all such parts of the pieces as one outline. */
export function partOutlines(pieces: readonly { partRegions?: PartRegion[] }[], kinds = 0): Outline[] {
  const parts = pieces.flatMap(({ partRegions = [] }) => partRegions);
  return range(kinds).map((kind) => regionsOf(parts, kind).flatMap((region) => outlineOf(region)));
}

/** For each of `kinds` classes. Shares are of the piece together with its parts, so a hole's is of the whole leaf. */
export function measureParts(piece: Region, parts: readonly PartRegion[], kinds: number): PartFigures[] {
  const whole = mergeRegions([piece, ...regionsOf(parts)]).area;
  return range(kinds).map((kind) => {
    const own = regionsOf(parts, kind);
    const length = own.reduce((longest, part) => Math.max(longest, leastRectangle(part).length), 0);
    return { share: mergeRegions(own).area / whole, count: own.length, length };
  });
}
