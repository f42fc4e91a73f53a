import type { Point } from '../../shared/geometry/outline.ts';
import { loadKernel } from '../kernel.ts';
import { type Colour, colourAt } from './colour.ts';
import type { Picture } from './picture.ts';
import { type Region, regionOfRuns } from './region.ts';

/** A colour for each square cell of 2^shift pixels a side. */
export interface ColourGrid {
  shift: number;
  columns: number;
  rows: number;
  cells: Int32Array;
}

/**
 * A pixel's score is the weighted sum of its channels or, if all weights are zero, its squared contrast with the
 * ground. A `sign` of -1 counts only contrast that is darker, and 1 only that which is lighter.
 */
export type ContrastRule = [sign: number, red: number, green: number, blue: number];

export interface Scoring {
  picture: Picture;
  ground: ColourGrid;
  rule: ContrastRule;
}

export interface Cut {
  /** Pixels that score more belong to pieces. */
  limit: number;
  /** No pixel passes `limit` whose channels all differ from the ground by less than this. */
  quiet: number;
}

export interface Foreground extends Scoring, Cut {
  /** Marks on the background hover about `limit`; the body of a real piece scores more than this. */
  clearLimit: number;
  /** Lower cuts, just above the noise, and the sampled points that pass them but not `clearLimit`. */
  faint?: { edge: Cut; body: Cut; points: Point[] };
}

interface Kernel extends Record<'BAND_PIXELS' | 'PIXELS' | 'GROUND' | 'RUNS', WebAssembly.Global> {
  memory: WebAssembly.Memory;
  score(colour: Colour, ground: Colour, ...rule: ContrastRule): number;
  scorePixels(count: number, ...rule: ContrastRule): void;
  findRuns(
    width: number,
    top: number,
    rows: number,
    limit: number,
    quiet: number,
    isEven: boolean,
    ...rule: ContrastRule
  ): number;
}

const kernel = loadKernel<Kernel>(import.meta.url);
const { score, scorePixels, findRuns } = kernel;
const pixels = new Uint8Array(kernel.memory.buffer, kernel.PIXELS.value);
const groundRow = new Uint8Array(kernel.memory.buffer, kernel.GROUND.value);
const foundRuns = new Int32Array(kernel.memory.buffer, kernel.RUNS.value);
const foundScores = new Float32Array(kernel.memory.buffer, kernel.RUNS.value);

/** How much a colour differs from a ground, in grey levels, squared. Brightness counts for less than hue. */
export const squaredContrast = (colour: Colour, ground: Colour): number => score(colour, ground, 0, 0, 0, 0);

export function scoreAt({ picture, ground, rule }: Scoring, x: number, y: number): number {
  const cell = (y >> ground.shift) * ground.columns + (x >> ground.shift);
  return score(colourAt(picture, x, y), ground.cells[cell], rule[0], rule[1], rule[2], rule[3]);
}

function setColour(bytes: Uint8Array, pixel: number, colour: Colour): void {
  bytes[3 * pixel] = colour;
  bytes[3 * pixel + 1] = colour >> 8;
  bytes[3 * pixel + 2] = colour >> 16;
}

const SAMPLES = 8192;
const GOLDEN = (Math.sqrt(5) - 1) / 2;
const sampledPlaces = new Int32Array(kernel.BAND_PIXELS.value);

/** The scores of an even sample of the pixels. Valid until the next scoring. */
export function sampledScores({ picture, ground, rule }: Scoring): Float32Array {
  const { width, height } = picture;
  const { cells, columns, shift } = ground;
  const spacing = Math.ceil((width * height) / SAMPLES);
  let count = 0;
  // Gathering them all before scoring any lets the processor wait for many at once.
  for (let y = 0; y < height; y++) {
    // Each row starts a golden ratio further on, which spreads the sample most evenly.
    const turns = y * GOLDEN;
    for (let x = ((turns - Math.floor(turns)) * spacing) | 0; x < width; x += spacing, count++) {
      sampledPlaces[count] = y * width + x;
      setColour(pixels, count, colourAt(picture, x, y));
      setColour(groundRow, count, cells[(y >> shift) * columns + (x >> shift)]);
    }
  }
  scorePixels(count, ...rule);
  return foundScores.subarray(0, count);
}

/** Where those of the last `sampledScores` lie that are above `low` and not above `high`. */
export function sampledBetween(scores: Float32Array, low: number, high: number, width: number): Point[] {
  const points: Point[] = [];
  for (let at = 0; at < scores.length; at++) {
    if (scores[at] > low && scores[at] <= high)
      points.push({ x: sampledPlaces[at] % width, y: Math.floor(sampledPlaces[at] / width) });
  }
  return points;
}

function loadGround({ cells, columns, shift }: ColourGrid, y: number, width: number): void {
  const first = (y >> shift) * columns;
  for (let x = 0; x < width; x++) setColour(groundRow, x, cells[first + (x >> shift)]);
}

/** Every pixel that scores over the limit. */
export function pixelsOf({ picture, ground, rule, limit, quiet }: Foreground): Region {
  const { data, width, height } = picture;
  const side = 2 ** ground.shift;
  const bandRows = Math.max(1, Math.floor(kernel.BAND_PIXELS.value / width));
  let runs = new Int32Array(24 * height);
  let length = 0;
  for (let top = 0, rows = 0; top < height; top += rows) {
    if (top % side === 0) loadGround(ground, top, width);
    rows = Math.min(bandRows, height - top, side - (top % side));
    pixels.set(data.subarray(top * width * 3, (top + rows) * width * 3));
    const count = findRuns(width, top, rows, limit, Math.max(0, Math.min(255, quiet)), side >= 16, ...rule);
    if (length + count > runs.length) {
      const earlier = runs;
      runs = new Int32Array(2 * (length + count));
      runs.set(earlier);
    }
    runs.set(foundRuns.subarray(0, count), length);
    length += count;
  }
  return regionOfRuns(runs.subarray(0, length));
}
