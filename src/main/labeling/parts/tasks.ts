import type { Outline, Point } from '../../../shared/geometry/outline.ts';
import { loadRecent, type StoredPicture } from '../../store/loadPieces.ts';
import { intersection, mergeRegions, overlap, subtractRegion } from '../../vision/combine.ts';
import { componentsOf } from '../../vision/components.ts';
import { outlineOf, regionOf } from '../../vision/outlines.ts';
import { partAt } from '../../vision/partAt.ts';
import { extentOf, holdersOf } from '../../vision/parts.ts';
import { holdsPoint, type Region } from '../../vision/region.ts';
import { strokeRegion } from '../../vision/stroke.ts';

/** A picture with its outlines. */
export interface Marked {
  capture: StoredPicture;
  pieces: Outline[];
  parts: Outline[];
}

export interface Stroke {
  stroke: Point[];
  radius: number;
  erases: boolean;
}

interface Painted {
  /** What is left of each part, or null where it is untouched. */
  left: (Outline[] | null)[];
  painted: Outline[];
}

export type PartTasks = {
  /** Whether a piece holds any of an outline. */
  isHeld(input: Marked & { outline: Outline }): boolean;
  pickPart(input: Marked & { point: Point }): Promise<Outline[]>;
  /** @param input.extends The place of the part that the stroke adds to, or -1. */
  paintPart(input: Marked & Stroke & { extends: number }): Painted;
};

/** Less is a crumb that a stroke left behind. */
const LEAST_AREA = 4;

const regionsOf = ({ capture }: Marked, outlines: Outline[]): Region[] => outlines.map((one) => regionOf(one, capture));
const bodiesOf = (region: Region): Outline[] => componentsOf(region, { minArea: LEAST_AREA }).map(outlineOf);

export function partTasks(folder: string): PartTasks {
  return {
    isHeld: (input) => holdersOf(regionsOf(input, input.pieces), regionsOf(input, [input.outline]))[0] >= 0,

    async pickPart(input) {
      const extents = regionsOf(input, input.pieces).map(extentOf);
      const [extent] = extents.filter((one) => holdsPoint(one, input.point)).sort((a, b) => a.area - b.area);
      if (!extent) return [];
      const free = subtractRegion(extent, mergeRegions(regionsOf(input, input.parts)));
      const part = partAt(await loadRecent({ folder }, input.capture.hash), free, input.point);
      return part ? [outlineOf(part)] : [];
    },

    paintPart(input) {
      const [pieces, parts] = [regionsOf(input, input.pieces), regionsOf(input, input.parts)];
      const stroke = strokeRegion(input.stroke, input.radius, input.capture);
      const piece = pieces[holdersOf(pieces, [stroke])[0]];
      // Paint keeps to one piece, so a stroke need not follow its edge.
      const touched = input.erases || !piece ? stroke : intersection(stroke, extentOf(piece));
      const paints = !input.erases && piece !== undefined;
      const left = parts.map((part, place) => {
        if (paints && place === input.extends) return [];
        return (paints || input.erases) && overlap(part, touched) > 0 ? bodiesOf(subtractRegion(part, touched)) : null;
      });
      return { left, painted: paints ? bodiesOf(mergeRegions([touched, parts[input.extends] ?? touched])) : [] };
    },
  };
}
