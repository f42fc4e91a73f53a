import { range } from '../../shared/vector.ts';
import { loadKernel } from '../kernel.ts';
import { type Lattice, latticeOver, sizeOfLattice, stripsOf } from '../vision/cube.ts';
import { type Header, isFloat } from './header.ts';
import { gather, type Raster } from './raster.ts';

/** Glints pass 1. Beyond this, and under 0, lies only the noise of bands that the lamp does not light. */
const MOST_REFLECTANCE = 2;

/** The exports of assembly/index.ts. */
interface Kernel extends Record<'ROW_VALUES' | 'VALUES' | 'DARK' | 'GAIN', WebAssembly.Global> {
  memory: WebAssembly.Memory;
  correctRow(count: number, least: number, most: number, ignored: number): void;
}

const kernel = loadKernel<Kernel>(import.meta.url);
const [valuesRow, darkRow, gainRow] = [kernel.VALUES, kernel.DARK, kernel.GAIN].map(
  (start) => new Float32Array(kernel.memory.buffer, start.value, kernel.ROW_VALUES.value),
);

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
      least: -Infinity,
      most: Infinity,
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
  const row = valuesRow.subarray(0, width);
  bands.forEach((band, plane) => {
    gather(dark, band * stride + x, step, darkRow.subarray(0, width));
    gather(gain, band * stride + x, step, gainRow.subarray(0, width));
    for (let at = plane * height * width; at < (plane + 1) * height * width; at += width) {
      row.set(planes.subarray(at, at + width));
      kernel.correctRow(width, least, most, ignored);
      planes.set(row, at);
    }
  });
  return planes;
}
