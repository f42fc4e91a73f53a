import { z } from 'zod';
import type { Picture } from '../../vision/picture.ts';
import { cellAt, GRID_COLUMNS, GRID_ROWS, stretchRows } from './grid.ts';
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

const encode = (steps: number): number =>
  BYTE_OF_LIGHT[steps <= 0 ? 0 : steps >= LIGHT_STEPS ? LIGHT_STEPS : (steps + 0.5) | 0];

/** Corrects the picture in place. It may be of any size, but must show what the flat field's frames showed. */
export function correct({ width, height, data }: Picture, correction: Correction): void {
  if (changesNothing(correction)) return;
  const light = Float32Array.from({ length: 256 }, (_, value) => lightOf(value, correction.linear));
  const { gains, offsets } = levelling(correction);
  const [gainRows, offsetRows] = [stretchRows(gains, width), stretchRows(offsets, width)];
  const matrix = Float64Array.from(correction.matrix, (weight) => weight * LIGHT_STEPS);
  const row = new Float32Array(width * 3);
  for (let y = 0; y < height; y++) {
    const [cell, onward] = cellAt((y + 0.5) / height, GRID_ROWS);
    const pixels = data.subarray(y * width * 3, (y + 1) * width * 3);
    levelRow(pixels, light, gainRows.slice(cell, cell + 2), offsetRows.slice(cell, cell + 2), onward, row);
    mixRow(row, matrix, pixels);
  }
}

function levelRow(
  pixels: Uint8Array,
  light: Float32Array,
  gains: Float32Array[],
  offsets: Float32Array[],
  onward: number,
  out: Float32Array,
): void {
  const [[gain, nextGain], [offset, nextOffset]] = [gains, offsets];
  const back = 1 - onward;
  for (let at = 0; at < out.length; at++) {
    out[at] =
      light[pixels[at]] * (gain[at] * back + nextGain[at] * onward) - offset[at] * back - nextOffset[at] * onward;
  }
}

function mixRow(row: Float32Array, matrix: Float64Array, out: Uint8Array): void {
  const [rr, rg, rb, gr, gg, gb, br, bg, bb] = matrix;
  for (let at = 0; at < row.length; at += 3) {
    const red = row[at];
    const green = row[at + 1];
    const blue = row[at + 2];
    out[at] = encode(rr * red + rg * green + rb * blue);
    out[at + 1] = encode(gr * red + gg * green + gb * blue);
    out[at + 2] = encode(br * red + bg * green + bb * blue);
  }
}
