import type { Picture } from '../../src/main/vision/picture.ts';
import type { Point } from '../../src/shared/geometry/outline.ts';

/** Whether a point, in millimetres from the middle, lies within the thing, and the colour there. */
type Thing = (x: number, y: number) => number[] | false;

/** Simulated. The scrap has a leaf's size and proportions, so that no outline gives it away. */
export const THINGS: Record<'stone' | 'plastic', Thing> = {
  stone: (x, y) =>
    Math.hypot(x, 1.15 * y) < 3.6 + 0.3 * Math.sin(3 * Math.atan2(y, x)) &&
    [140, 140, 140].map((level) => level - 4 * x),
  plastic: (x, y) => Math.hypot(x / 7, y / 2.4) < 1 + 0.08 * Math.sin(4 * x) && [190, 30, 35],
};

/** Lays a thing on the barest place of a belt. */
export function dropOn(picture: Picture, mmPerPixel: number, thing: Thing): Point {
  const { width, height, data } = picture;
  const reach = Math.ceil(9 / mmPerPixel);
  const around = Array.from({ length: (2 * reach) ** 2 }, (_, at) => [
    (at % (2 * reach)) - reach,
    Math.floor(at / (2 * reach)) - reach,
  ]);
  for (let y = reach + 2; y < height - reach; y += 8) {
    for (let x = reach + 2; x < width - reach; x += 8) {
      const placeOf = ([dx, dy]: number[]) => 3 * ((y + dy) * width + x + dx);
      if (around.some((offset) => Math.abs(data[placeOf(offset) + 2] - data[placeOf([0, 0]) + 2]) > 40)) continue;
      for (const offset of around)
        data.set(thing(offset[0] * mmPerPixel, offset[1] * mmPerPixel) || [], placeOf(offset));
      return { x, y };
    }
  }
  throw new Error('The belt is full');
}
