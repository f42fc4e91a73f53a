import { z } from 'zod';
import type { Picture } from '../../vision/picture.ts';
import { blendRows, GRID_COLUMNS, GRID_ROWS, stretchRows } from './grid.ts';
import { BYTE_OF_LIGHT, LIGHT_STEPS, linearOf } from './srgb.ts';

const gridSchema = z.array(z.number()).length(GRID_COLUMNS * GRID_ROWS * 3);

/** From a camera's values to sRGB: make them light, even them out, then mix the channels. */
export const correctionSchema = z.object({
  /** The camera's values are proportional to light, not sRGB-encoded. */
  linear: z.boolean(),
  /** The camera's values with the lamps off, and on a white sheet. */
  flat: z.object({ dark: gridSchema, white: gridSchema }).nullable(),
  /** Three rows of three, on linear red, green and blue. */
  matrix: z.array(z.number()).length(9),
});
export type Correction = z.infer<typeof correctionSchema>;

export const UNMIXED = [1, 0, 0, 0, 1, 0, 0, 0, 1];

/** What the white sheet is taken to reflect, until a chart says better. */
const SHEET_REFLECTANCE = 0.9;

export function lightOf(value: number, linear: boolean): number {
  return linear ? value / 255 : linearOf(value / 255);
}

export function changesNothing({ linear, flat, matrix }: Correction): boolean {
  return !linear && !flat && matrix.every((weight, at) => weight === UNMIXED[at]);
}

/** Reflectance is (light − dark) ÷ (white − dark), here as light × gain − offset. */
function levelling({ flat, linear }: Correction): { gains: number[]; offsets: number[] } {
  if (!flat) {
    const cells = Array<number>(GRID_COLUMNS * GRID_ROWS * 3);
    return { gains: [...cells].fill(1), offsets: cells.fill(0) };
  }
  const dark = flat.dark.map((value) => lightOf(value, linear));
  const gains = flat.white.map((value, at) => SHEET_REFLECTANCE / Math.max(1e-3, lightOf(value, linear) - dark[at]));
  return { gains, offsets: dark.map((light, at) => light * gains[at]) };
}

/** Shading changes too slowly to be worked out for every row of a large picture. */
const BANDS = 256;

/** Corrects the picture in place. It may be of any size, but must show what the flat field's frames showed. */
export function correct({ width, height, data }: Picture, correction: Correction): void {
  if (changesNothing(correction)) return;
  const light = Float32Array.from({ length: 256 }, (_, value) => lightOf(value, correction.linear));
  const { gains, offsets } = levelling(correction);
  const [gainRows, offsetRows] = [stretchRows(gains, width), stretchRows(offsets, width)];
  const matrix = Float64Array.from(correction.matrix, (weight) => weight * LIGHT_STEPS);
  const [gain, offset] = [new Float32Array(width * 3), new Float32Array(width * 3)];
  const band = Math.ceil(height / BANDS);
  for (let y = 0; y < height; y++) {
    if (y % band === 0) {
      blendRows(gainRows, (y + band / 2) / height, gain);
      blendRows(offsetRows, (y + band / 2) / height, offset);
    }
    correctRow(data.subarray(y * width * 3, (y + 1) * width * 3), light, gain, offset, matrix);
  }
}

function correctRow(
  pixels: Uint8Array,
  light: Float32Array,
  gain: Float32Array,
  offset: Float32Array,
  matrix: Float64Array,
): void {
  const [rr, rg, rb, gr, gg, gb, br, bg, bb] = matrix;
  const bytes = BYTE_OF_LIGHT;
  const top = bytes.length - 1;
  for (let at = 0; at < pixels.length; at += 3) {
    const red = light[pixels[at]] * gain[at] - offset[at];
    const green = light[pixels[at + 1]] * gain[at + 1] - offset[at + 1];
    const blue = light[pixels[at + 2]] * gain[at + 2] - offset[at + 2];
    pixels[at] = bytes[Math.max(0, Math.min(top, (rr * red + rg * green + rb * blue + 0.5) | 0))];
    pixels[at + 1] = bytes[Math.max(0, Math.min(top, (gr * red + gg * green + gb * blue + 0.5) | 0))];
    pixels[at + 2] = bytes[Math.max(0, Math.min(top, (br * red + bg * green + bb * blue + 0.5) | 0))];
  }
}
