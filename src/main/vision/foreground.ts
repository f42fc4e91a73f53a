import type { Size } from '../../shared/geometry/outline.ts';
import type { Segmentation } from '../../shared/segmentation.ts';
import { backgroundOf, type ColourGrid } from './background.ts';
import { squaredContrast } from './contrast.ts';
import type { Picture } from './picture.ts';
import type { Region } from './region.ts';
import { contrastThreshold, histogramOf, medianLevel, otsuThreshold } from './threshold.ts';

/** Tells pieces from background a pixel at a time, so that only the pixels that matter are ever looked at. */
export interface Foreground extends Size {
  /** How unlike the background a pixel is. */
  scoreAt(x: number, y: number): number;
  /** Pixels that score more belong to pieces. */
  limit: number;
  /** Marks on the background hover about `limit`; the body of a real piece scores more than this. */
  clearLimit: number;
}

type Choices = Pick<Segmentation, 'polarity' | 'threshold'>;

/** Weights of red, green and blue in 256ths, then an offset. */
const PLANES: Record<Exclude<Segmentation['channel'], 'auto'>, number[]> = {
  red: [256, 0, 0, 0],
  green: [0, 256, 0, 0],
  blue: [0, 0, 256, 0],
  grey: [77, 150, 29, 128],
  'green-red': [-128, 128, 0, 128 * 256],
};

/** Otsu's threshold also parts the noise of an empty frame. Pieces lie further than this from the border's level. */
const LEAST_PLANE_CONTRAST = 6;
const CLEAR_FACTOR = 1.25;

function planeForeground(picture: Picture, weights: number[], { polarity, threshold }: Choices): Foreground {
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
  const parting = (threshold ?? otsuThreshold(histogramOf(picture, levelAt))) + 0.5;
  const sign = { auto: Math.sign(parting - ground), dark: -1, light: 1 }[polarity];
  const limit = threshold === null ? Math.max(sign * parting, sign * ground + LEAST_PLANE_CONTRAST) : sign * parting;
  return { width, height, scoreAt: (x, y) => sign * levelAt(x, y), limit, clearLimit: limit };
}

/** Scores a pixel by its squared contrast with the background where it lies. */
export function contrastForeground(
  picture: Picture,
  { polarity, threshold }: Choices,
  { cells, columns, shift }: ColourGrid = backgroundOf(picture),
): Foreground {
  const { data, width, height } = picture;
  const sign = { auto: 0, dark: -1, light: 1 }[polarity];
  const scoreAt = (x: number, y: number): number => {
    const at = (y * width + x) * 3;
    const cell = ((y >> shift) * columns + (x >> shift)) * 4;
    const red = data[at];
    const green = data[at + 1];
    const blue = data[at + 2];
    if (sign !== 0 && sign * (red + green + blue - cells[cell] - cells[cell + 1] - cells[cell + 2]) < 0) return 0;
    return squaredContrast(cells, cell, red, green, blue);
  };
  const levelAt = (x: number, y: number): number => Math.min(255, Math.sqrt(scoreAt(x, y))) | 0;
  const limit = (threshold ?? contrastThreshold(histogramOf(picture, levelAt))) ** 2;
  return { width, height, scoreAt, limit, clearLimit: limit * CLEAR_FACTOR ** 2 };
}

export function foregroundOf(picture: Picture, segmentation: Segmentation): Foreground {
  const { channel } = segmentation;
  return channel === 'auto'
    ? contrastForeground(picture, segmentation)
    : planeForeground(picture, PLANES[channel], segmentation);
}

/** False for a pencil line, a crease or a stain: fewer than a third of its runs are clear in their middle. */
export function standsOut({ runs }: Region, { scoreAt, clearLimit }: Foreground): boolean {
  let wanted = runs.length / 9;
  for (let i = 0; i < runs.length && wanted > 0; i += 3) {
    if (scoreAt((runs[i + 1] + runs[i + 2]) >> 1, runs[i]) > clearLimit) wanted--;
  }
  return wanted <= 0;
}
