import { subtractRegion } from '../../vision/combine.ts';
import type { Picture } from '../../vision/picture.ts';
import { boxRegion, grownBox, type Region } from '../../vision/region.ts';
import { regionInView, type ScaledPicture, scaledPicture } from '../../vision/scaled.ts';

/** What the network sees in place of a piece's surroundings: a blue that no leaf or lesion has. */
const SURROUNDINGS = [128, 128, 255];
/** In the network's pixels: the room around a piece, and the longest side of a thin one. */
const [MARGIN, LONGEST] = [4, 1024];

/**
 * The picture's pixels to one of the network's. Every piece is seen at the same size, so the camera's resolution is no matter.
 * @param size The root of its area there.
 */
export function stepOf({ area, box }: Region, size: number): number {
  return Math.max(Math.sqrt(area) / size, Math.max(box.width, box.height) / LONGEST);
}

/** A piece alone, with `detail` pixels to one of the network's and sides that are multiples of `unit`. */
export function viewOf(picture: Picture, extent: Region, size: number, { detail = 1, unit = 1 }): ScaledPicture {
  const step = stepOf(extent, size);
  const view = scaledPicture(picture, grownBox(extent.box, MARGIN * step), step / detail, unit);
  const { width, height, data } = view;
  const { runs } = subtractRegion(boxRegion({ width, height }), regionInView(extent, view));
  for (let i = 0; i < runs.length; i += 3) {
    const row = 3 * runs[i] * width;
    for (let at = 3 * runs[i + 1]; at < 3 * runs[i + 2]; at++) data[row + at] = SURROUNDINGS[at % 3];
  }
  return view;
}
