import { range } from '../learn/vector.ts';
import { type Lattice, latticeOver, sizeOfLattice, stripsOf } from '../vision/cube.ts';
import { type Header, isFloat } from './header.ts';
import type { Raster } from './raster.ts';

/** Glints pass 1. Beyond this, and under 0, lies only the noise of bands that the lamp does not light. */
const MOST_REFLECTANCE = 2;
/** Larger values are markers for missing data, such as −3.4e38. */
const ABSURD = 1e6;

/** value = (stored − dark) × gain, held between `least` and `most`. Both arrays are [bands, width]. */
export interface Correction {
  width: number;
  dark: Float32Array;
  gain: Float32Array;
  least: number;
  most: number;
}

/** A line camera sees every line through the same sensor cells, so a reference's lines are repeats, and are averaged. */
async function meanLine(reference: Raster, width: number): Promise<Float32Array> {
  const { bands, width: own, height } = reference.header;
  const sums = new Float64Array(bands * own);
  for await (const strip of stripsOf(reference, range(bands), latticeOver(reference.header))) {
    const rows = strip.length / sums.length;
    for (let row = 0, at = 0; row < bands * rows; row++) {
      const start = Math.floor(row / rows) * own;
      for (let x = 0; x < own; x++) sums[start + x] += strip[at++];
    }
  }
  // A reference that is one spectrum serves every column.
  return new Float32Array(bands * width).map((_, at) => sums[Math.floor((at * own) / width)] / height);
}

export function fullScaleOf(header: Header): number {
  return header.scaleFactor ?? (isFloat(header) ? 1 : header.dataType === 1 ? 255 : 65_535);
}

/** Where white is no brighter than dark, nothing was measured, and the reflectance is 0. */
export async function correctionOf(scene: Header, white?: Raster, black?: Raster): Promise<Correction> {
  const { width, bands } = scene;
  const dark = black ? await meanLine(black, width) : new Float32Array(bands * width);
  if (!white) {
    return {
      width,
      dark,
      gain: new Float32Array(dark.length).fill(1 / fullScaleOf(scene)),
      least: -ABSURD,
      most: ABSURD,
    };
  }
  const gain = (await meanLine(white, width)).map((level, at) => (level > dark[at] ? 1 / (level - dark[at]) : 0));
  return { width, dark, gain, least: 0, most: MOST_REFLECTANCE };
}

/** Corrects stored values in place. What is missing, infinite or not a number becomes 0. */
export function correct(
  planes: Float32Array,
  bands: readonly number[],
  lattice: Lattice,
  { dark, gain, least, most, width: stride }: Correction,
  ignored = Number.NaN,
): Float32Array {
  const { width, height } = sizeOfLattice(lattice);
  const { x, step } = lattice;
  const marker = Math.fround(ignored);
  for (let row = 0; row < bands.length * height; row++) {
    let cell = bands[Math.floor(row / height)] * stride + x;
    for (let at = row * width, end = at + width; at < end; at++, cell += step) {
      const stored = planes[at];
      const value = (stored - dark[cell]) * gain[cell];
      if (value > least && value < most && stored !== marker) planes[at] = value;
      else planes[at] = stored !== marker && Math.abs(value) < ABSURD ? Math.min(most, Math.max(least, value)) : 0;
    }
  }
  return planes;
}
