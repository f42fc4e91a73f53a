import type { Doubt } from '../../../shared/finding.ts';
import type { Outline, Point, Size } from '../../../shared/geometry/outline.ts';
import type { Measurements } from '../../../shared/measurements.ts';
import { findRegions } from '../../store/finding.ts';
import { loadPieces, loadRecent, type StoredPicture } from '../../store/loadPieces.ts';
import { mergeRegions, overlap, subtractRegion } from '../../vision/combine.ts';
import { componentsOf } from '../../vision/components.ts';
import { cutRegion } from '../../vision/cutRegion.ts';
import { doubtsOf } from '../../vision/doubts.ts';
import { measure } from '../../vision/measure.ts';
import { outlineOf, regionOf } from '../../vision/outlines.ts';
import { pieceAt } from '../../vision/pieceAt.ts';
import { holdsPoint, type Region } from '../../vision/region.ts';
import { splitTouching } from '../../vision/splitTouching.ts';
import type { Finding } from '../../workspace/finders.ts';
import { type PartTasks, partTasks } from '../parts/tasks.ts';
import { cutTile } from './tile.ts';
import { unclaimed, unlike } from './unclaimed.ts';

export interface MeasuredOutline {
  outline: Outline;
  measurements: Measurements;
}

export interface Search extends Finding {
  capture: StoredPicture;
  /** Outlines that stay, whose pixels no new piece may have. */
  taken: Outline[];
  /** Outlines that the new pieces will replace. */
  loose: Outline[];
  /** Outlines that a person deleted, which are not to be found again. */
  dismissed: Outline[];
}

interface Outlined {
  capture: Size;
  outlines: Outline[];
}

export type PixelTasks = PartTasks & {
  measure(input: Outlined): MeasuredOutline[];
  merge(input: Outlined): MeasuredOutline;
  cut(input: Outlined & { stroke: Point[] }): MeasuredOutline[][];
  split(input: Outlined): MeasuredOutline[][];
  /** The pixels that each outline shares with `other`. */
  overlaps(input: Outlined & { other: Outline }): number[];
  find(input: Search): Promise<MeasuredOutline[]>;
  doubts(input: Pick<Search, 'capture' | 'segmentation'> & Outlined): Promise<Doubt[]>;
  pick(input: Pick<Search, 'capture' | 'segmentation' | 'taken'> & { point: Point }): Promise<MeasuredOutline[]>;
  tile(input: { capture: StoredPicture; outline: Outline }): Promise<Uint8Array>;
};

const shapeOf = (region: Region): MeasuredOutline => ({ outline: outlineOf(region), measurements: measure(region) });

const regionsOf = ({ capture, outlines }: Outlined): Region[] => outlines.map((outline) => regionOf(outline, capture));

export function pixelTasks(folder: string): PixelTasks {
  return {
    ...partTasks(folder),

    measure: ({ capture, outlines }) =>
      outlines.map((outline) => ({ outline, measurements: measure(regionOf(outline, capture)) })),

    merge: (input) => shapeOf(mergeRegions(regionsOf(input))),

    cut: (input) => regionsOf(input).map((region) => cutRegion(region, input.stroke).map(shapeOf)),

    split: (input) => regionsOf(input).map((region) => splitTouching(region).map(shapeOf)),

    overlaps(input) {
      const other = regionOf(input.other, input.capture);
      return regionsOf(input).map((region) => overlap(region, other));
    },

    async find({ capture, ...search }) {
      const pieces = await findRegions(await loadRecent({ folder }, capture.hash), search);
      const [taken, loose, dismissed] = [search.taken, search.loose, search.dismissed].map((outlines) =>
        regionsOf({ capture, outlines }),
      );
      // Deleting a second outline of a piece says nothing against the piece.
      return unlike(unclaimed(pieces, taken), unlike(dismissed, loose)).map(shapeOf);
    },

    doubts: async (input) =>
      doubtsOf(await loadRecent({ folder }, input.capture.hash), regionsOf(input), input.segmentation),

    async pick({ capture, point, segmentation, taken }) {
      const piece = pieceAt(await loadRecent({ folder }, capture.hash), point, segmentation);
      if (!piece) return [];
      const rest = subtractRegion(piece, mergeRegions(regionsOf({ capture, outlines: taken })));
      return componentsOf(rest)
        .filter((part) => holdsPoint(part, point))
        .map(shapeOf);
    },

    async tile({ capture, outline }) {
      const { picture, regions } = await loadPieces({ folder }, capture, [outline], loadRecent);
      return cutTile(picture, regions[0]);
    },
  };
}
