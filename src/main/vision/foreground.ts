import type { Size } from '../../shared/geometry/outline.ts';
import type { Segmentation } from '../../shared/segmentation.ts';
import { backgroundOf, squaredContrast } from './background.ts';
import type { Picture } from './picture.ts';
import { contrastThreshold, histogramOf, medianLevel, otsuThreshold } from './threshold.ts';

/** Tells pieces from background, a pixel at a time, so that only the pixels that matter are ever looked at. */
export interface Foreground extends Size {
  holds(x: number, y: number): boolean;
}

/** Weights of red, green and blue in 256ths, then an offset. */
const PLANES: Record<Exclude<Segmentation['channel'], 'auto'>, number[]> = {
  red: [256, 0, 0, 0],
  green: [0, 256, 0, 0],
  blue: [0, 0, 256, 0],
  grey: [77, 150, 29, 128],
  'green-red': [-128, 128, 0, 128 * 256],
};

/** Otsu's threshold also parts the noise of an empty frame; pieces lie further than this from the background. */
const LEAST_PLANE_CONTRAST = 6;

function planeForeground(picture: Picture, weights: number[], { polarity, threshold }: Segmentation): Foreground {
  const { data, width, height } = picture;
  const [red, green, blue, offset] = weights;
  const levelAt = (x: number, y: number): number => {
    const at = (y * width + x) * 3;
    return (red * data[at] + green * data[at + 1] + blue * data[at + 2] + offset) >> 8;
  };
  const border = new Uint32Array(256);
  for (let x = 0; x < width; x++) for (const y of [0, height - 1]) border[levelAt(x, y)]++;
  for (let y = 0; y < height; y++) for (const x of [0, width - 1]) border[levelAt(x, y)]++;
  const ground = medianLevel(border);
  const parting = threshold ?? otsuThreshold(histogramOf(picture, levelAt));
  const dark = polarity === 'auto' ? ground > parting : polarity === 'dark';
  const guarded = dark
    ? Math.min(parting, ground - LEAST_PLANE_CONTRAST)
    : Math.max(parting, ground + LEAST_PLANE_CONTRAST);
  const limit = threshold ?? (dark === ground > parting ? guarded : parting);
  return { width, height, holds: (x, y) => levelAt(x, y) <= limit === dark };
}

function contrastForeground(picture: Picture, { polarity, threshold }: Segmentation): Foreground {
  const { data, width, height } = picture;
  const { cells, columns, shift } = backgroundOf(picture);
  const sign = { auto: 0, dark: -1, light: 1 }[polarity];
  const squaredAt = (x: number, y: number): number => {
    const at = (y * width + x) * 3;
    const cell = ((y >> shift) * columns + (x >> shift)) * 4;
    const red = data[at];
    const green = data[at + 1];
    const blue = data[at + 2];
    if (sign !== 0 && sign * (red + green + blue - cells[cell] - cells[cell + 1] - cells[cell + 2]) < 0) return 0;
    return squaredContrast(cells, cell, red, green, blue);
  };
  const levelAt = (x: number, y: number): number => Math.min(255, Math.sqrt(squaredAt(x, y))) | 0;
  const limit = (threshold ?? contrastThreshold(histogramOf(picture, levelAt))) ** 2;
  return { width, height, holds: (x, y) => squaredAt(x, y) > limit };
}

export function foregroundOf(picture: Picture, segmentation: Segmentation): Foreground {
  const { channel } = segmentation;
  return channel === 'auto'
    ? contrastForeground(picture, segmentation)
    : planeForeground(picture, PLANES[channel], segmentation);
}
