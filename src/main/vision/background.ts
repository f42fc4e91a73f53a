import type { Picture } from './picture.ts';

/** The background's colour, also where pieces hide it, in square cells of 2^shift pixels. */
export interface Background {
  shift: number;
  columns: number;
  /** Four numbers a cell: red, green, blue, and the inverse of the length of that colour lifted by `LIFT`. */
  cells: Float32Array;
}

const MAX_CELLS_A_SIDE = 50;
/** Added to each channel of the background, so that black has a hue too: grey. */
const LIFT = 16;
/** Shadows and glare change brightness alone, so it counts for less than a change of colour. */
const DARKER_WEIGHT = 0.2;
const LIGHTER_WEIGHT = 0.4;
/** A cell's weight on its neighbour when the background is smoothed, round by round. */
const REACHES = [0.8, 0.6, 0.5];
/** Samples with less contrast than this, or than `SPREADS` times the median, are background. */
const TOLERANCE = 6;
const SPREADS = 2.5;

/** The squared contrast of a colour with the background of the cell at offset `cell`. */
export function squaredContrast(cells: Float32Array, cell: number, red: number, green: number, blue: number): number {
  const dr = red - cells[cell];
  const dg = green - cells[cell + 1];
  const db = blue - cells[cell + 2];
  const lighter =
    (dr * (cells[cell] + LIFT) + dg * (cells[cell + 1] + LIFT) + db * (cells[cell + 2] + LIFT)) * cells[cell + 3];
  const discount = lighter < 0 ? 1 - DARKER_WEIGHT ** 2 : 1 - LIGHTER_WEIGHT ** 2;
  return dr * dr + dg * dg + db * db - discount * lighter * lighter;
}

/** The mean of the four pixels at the centre of each cell, four numbers a cell. */
function sampleCells({ data, width, height }: Picture, side: number, columns: number, rows: number): Float32Array {
  const samples = new Float32Array(columns * rows * 4);
  for (let row = 0, cell = 0; row < rows; row++) {
    const y = (row * side + Math.min(height, (row + 1) * side) - 1) >> 1;
    const below = y + 1 < height ? width * 3 : 0;
    for (let column = 0; column < columns; column++, cell += 4) {
      const x = (column * side + Math.min(width, (column + 1) * side) - 1) >> 1;
      const right = x + 1 < width ? 3 : 0;
      for (let channel = 0, at = (y * width + x) * 3; channel < 3; channel++, at++) {
        samples[cell + channel] = (data[at] + data[at + right] + data[at + below] + data[at + below + right]) / 4;
      }
    }
  }
  return samples;
}

export const medianOf = (values: Float32Array): number => values.sort()[values.length >> 1];

function finishCell(cells: Float32Array, cell: number): void {
  cells[cell + 3] =
    1 / Math.sqrt((cells[cell] + LIFT) ** 2 + (cells[cell + 1] + LIFT) ** 2 + (cells[cell + 2] + LIFT) ** 2);
}

/** The first guess: one colour everywhere, the median of the cells along the border. */
function borderColour(samples: Float32Array, columns: number, rows: number): Float32Array {
  const border: number[] = [];
  for (let column = 0; column < columns; column++) border.push(column, (rows - 1) * columns + column);
  for (let row = 0; row < rows; row++) border.push(row * columns, (row + 1) * columns - 1);
  const cells = new Float32Array(samples.length);
  for (let channel = 0; channel < 3; channel++) {
    cells[channel] = medianOf(new Float32Array(border.map((cell) => samples[cell * 4 + channel])));
  }
  finishCell(cells, 0);
  for (let i = 4; i < cells.length; i++) cells[i] = cells[i - 4];
  return cells;
}

/** Exponential smoothing there and back along one line of cells. */
function smoothLine(sums: Float32Array, first: number, stride: number, count: number, reach: number): void {
  const last = first + (count - 1) * stride;
  for (let cell = first + stride; cell <= last; cell += stride) {
    for (let i = cell; i < cell + 4; i++) sums[i] += reach * sums[i - stride];
  }
  for (let i = last; i < last + 4; i++) sums[i] /= 1 - reach * reach;
  for (let cell = last - stride; cell >= first; cell -= stride) {
    for (let i = cell; i < cell + 4; i++) sums[i] += reach * sums[i + stride];
  }
}

/** Replaces each cell by the mean of the samples that look like background, the nearer weighing more. */
function refine(cells: Float32Array, samples: Float32Array, columns: number, reach: number): void {
  const rows = cells.length / 4 / columns;
  const contrasts = new Float32Array(rows * columns);
  for (let i = 0, cell = 0; i < contrasts.length; i++, cell += 4) {
    contrasts[i] = squaredContrast(cells, cell, samples[cell], samples[cell + 1], samples[cell + 2]);
  }
  // The best-fitting fifth, since one leaf may cover most of the picture.
  const limit = Math.max(TOLERANCE ** 2, SPREADS ** 2 * contrasts.toSorted()[Math.floor(contrasts.length / 5)]);
  for (let i = 0, cell = 0; i < contrasts.length; i++, cell += 4) {
    const weight = contrasts[i] <= limit ? 1 : 0;
    for (let channel = 0; channel < 3; channel++) cells[cell + channel] = weight * samples[cell + channel];
    cells[cell + 3] = weight;
  }
  for (let row = 0; row < rows; row++) smoothLine(cells, row * columns * 4, 4, columns, reach);
  for (let column = 0; column < columns; column++) smoothLine(cells, column * 4, columns * 4, rows, reach);
  for (let cell = 0; cell < cells.length; cell += 4) {
    for (let channel = 0; channel < 3; channel++) cells[cell + channel] /= cells[cell + 3];
    finishCell(cells, cell);
  }
}

export function backgroundOf(picture: Picture): Background {
  const shift = Math.max(0, Math.ceil(Math.log2(Math.max(picture.width, picture.height) / MAX_CELLS_A_SIDE)));
  const side = 1 << shift;
  const [columns, rows] = [Math.ceil(picture.width / side), Math.ceil(picture.height / side)];
  const samples = sampleCells(picture, side, columns, rows);
  const cells = borderColour(samples, columns, rows);
  for (const reach of REACHES) refine(cells, samples, columns, reach);
  return { shift, columns, cells };
}
