import { sum } from '../../shared/vector.ts';
import { type GrowingKernel, loadKernel, memoryFor } from '../kernel.ts';
import { type Matrix, matrix } from './matrix.ts';

/** Totals over pixels, as plain data. Those of several threads add up. */
export interface BandMoments {
  pixels: number;
  sums: Float64Array;
  /** Of each band with itself and those before it. */
  products: Matrix;
}

/** Blocks of float32 [bands, pixels]. */
type Spectra = Iterable<Float32Array> | AsyncIterable<Float32Array>;

/** What assembly/moments.ts exports and documents. */
interface Loops extends GrowingKernel, Record<'packBand' | 'addBandProducts', (...args: number[]) => void> {
  BLOCK_PIXELS: WebAssembly.Global;
  PACKED_BYTES: WebAssembly.Global;
}

/** Of any number of pixels, in constant memory. */
export async function momentsOf(blocks: Spectra, bands: number): Promise<BandMoments> {
  // The totals stay in the loops' memory while other work runs between blocks, so it is not the shared one.
  const loops = loadKernel<Loops>(import.meta.url);
  const [most, packedBytes]: number[] = [loops.BLOCK_PIXELS.value, loops.PACKED_BYTES.value];
  const side = 4 * Math.ceil(bands / 4);
  const sizes = [loops.FREE_MEMORY.value, 4 * (most + 8), side * packedBytes, 16 * side, 8 * side ** 2];
  const [valuesAt, packed, scalings, products, end] = sizes.map((_, at) => sum(sizes.slice(0, at + 1)));
  const memory = memoryFor(loops, end);
  const [values, means] = [new Float32Array(memory, valuesAt), new Float64Array(memory, scalings)];
  const sums = new Float64Array(bands);

  function add(block: Float32Array, start: number, count: number): void {
    for (let band = 0, at = start; band < bands; band++, at += block.length / bands) {
      values.set(block.subarray(at, at + count));
      loops.packBand(valuesAt, count, packed + band * packedBytes, scalings + 16 * band);
      sums[band] += count * means[2 * band];
    }
    loops.addBandProducts(packed, scalings, side, count, products);
  }

  let pixels = 0;
  for await (const block of blocks) {
    const count = block.length / bands;
    for (let start = 0; start < count; start += most) add(block, start, Math.min(most, count - start));
    pixels += count;
  }
  return { pixels, sums, products: matrix(side, side, new Float64Array(memory.slice(products, end))) };
}

export function covarianceOf(parts: readonly BandMoments[]): Matrix {
  const pixels = sum(parts.map((part) => part.pixels));
  const means = parts[0].sums.map((_, band) => sum(parts.map(({ sums }) => sums[band])) / pixels);
  const bands = means.length;
  const covariance = matrix(bands, bands);
  for (let i = 0; i < bands; i++) {
    for (let j = 0; j <= i; j++) {
      let total = 0;
      for (const { products } of parts) total += products.values[i * products.columns + j];
      covariance.values[i * bands + j] = covariance.values[j * bands + i] = total / pixels - means[i] * means[j];
    }
  }
  return covariance;
}
