import { type Box, boxWithin } from '../../../shared/geometry/outline.ts';
import { componentsOf } from '../../vision/components.ts';
import { squaredDistances } from '../../vision/distance.ts';
import type { Picture } from '../../vision/picture.ts';
import { boxRegion, grownBox, maskOf, paint, type Region, regionOfMask } from '../../vision/region.ts';
import { regionInView, scaledPicture } from '../../vision/scaled.ts';
import type { Annotation } from './annotations.ts';

/** Scenes have so many pixels to one of the network's, so that a turned crop is as sharp as a picture. */
export const DETAIL = 2;
/** Of a larger picture, a window is taken. */
const LARGEST_SIDE = 1536;

/** A target of material runs from the edge of a piece to deep in its core. */
export const [BACKGROUND, EDGE, CORE, UNKNOWN] = [0, 1, 254, 255];

/** A picture to train on, real or pasted, with a target for each pixel. */
export interface TrainingScene extends Picture {
  targets: Uint8Array;
  /** Each pixel's class, in a scene of parts. Their cores say nothing of the background. */
  kinds?: Uint8Array;
  pieces: Region[];
}

/** A core begins at the first of these shares of a piece's depth that leaves it in one part, as the last does a shoot. */
const CORE_DEPTHS = [0.45, 0.35, 0.25, 0.15, 0.05];

export function paintTargets({ targets, width }: TrainingScene, piece: Region): void {
  const box = grownBox(piece.box, 1);
  const depths = squaredDistances(maskOf(piece, box), box).map(Math.sqrt);
  const deepest = depths.reduce((most, depth) => Math.max(most, depth));
  const isWhole = (share: number): boolean => {
    const core = new Uint8Array(depths.length).map((_, at) => Number(depths[at] > share * deepest));
    return componentsOf(regionOfMask(core, box), { minArea: 3 * DETAIL ** 2 }).length <= 1;
  };
  const start = deepest * (CORE_DEPTHS.find(isWhole) ?? 0);
  const { runs } = piece;
  for (let i = 0; i < runs.length; i += 3) {
    for (let y = runs[i], x = runs[i + 1]; x < runs[i + 2]; x++) {
      const depth = depths[(y - box.y) * box.width + x - box.x];
      const core = 0.5 + (depth - start) / Math.max(DETAIL, start);
      targets[y * width + x] = EDGE + (CORE - EDGE) * Math.max(0, Math.min(1, core));
    }
  }
}

/** The middle of a box, which the piece in it surely covers. */
function middleOf({ x, y, width, height }: Box): Region {
  const side = Math.ceil(Math.min(width, height) / 5);
  return boxRegion({ x: x + ((width - side) >> 1), y: y + ((height - side) >> 1), width: side, height: side });
}

/** @param step The picture's pixels to one of the network's. */
export async function sceneOf(annotation: Annotation, step: number): Promise<TrainingScene> {
  const picture = await annotation.source.load();
  const whole = boxRegion(picture).box;
  const side = Math.floor((LARGEST_SIDE * step) / DETAIL);
  const { box } = annotation.pieces[annotation.pieces.length >> 1] ?? { box: whole };
  const corner = (at: number, length: number): number => Math.max(0, Math.min(length - side, at - (side >> 1)));
  const window = boxWithin(whole, {
    x: corner(box.x, whole.width),
    y: corner(box.y, whole.height),
    width: side,
    height: side,
  });
  const view = scaledPicture(picture, window, step / DETAIL);
  const inView = (regions: Region[]): Region[] =>
    regions.map((region) => regionInView(region, view)).filter(({ area }) => area > 0);
  const { data, width, height } = view;
  const scene = { data, width, height, targets: new Uint8Array(width * height), pieces: inView(annotation.pieces) };
  const boxes = inView(annotation.boxes);
  for (const region of [...inView(annotation.unknown), ...boxes])
    paint(scene.targets, { width, height }, region, UNKNOWN);
  for (const { box } of boxes) paint(scene.targets, { width, height }, middleOf(box), CORE);
  for (const piece of scene.pieces) paintTargets(scene, piece);
  return scene;
}
