import { range, sharesOf } from '../../shared/vector.ts';
import { Graph } from '../graph/graph.ts';
import { openSession, type SessionOptions } from '../graph/session.ts';
import { oriented, principalAxes } from './algebra/eigen.ts';
import { type Matrix, matrix, takeRows } from './matrix.ts';
import { withoutNoisyBands } from './noisyBands.ts';

/** Covariance is symmetric, so each of these groups of bands need meet only itself and those before it. */
const GROUPS = 4;

/** The first principal components of spectra. */
export interface BandComponents {
  /** Each one's share of the variance. */
  explained: number[];
  /** A unit vector a row, with its largest loading positive. */
  loadings: Matrix;
}

type Span = [start: number, end: number];

function momentsModel(bands: number, groups: Span[]): Uint8Array {
  const graph = new Graph('moments');
  const spectra = graph.input('spectra', 'float32', [bands, 'pixels']);
  graph.output('sums', graph.reduce('ReduceSum', spectra, [1]), [bands, 1]);
  for (const [start, end] of groups) {
    const pair = [graph.slice(spectra, 0, start, end), end === bands ? spectra : graph.slice(spectra, 0, 0, end)];
    graph.output(`from${start}`, graph.op('Gemm', pair, { transB: 1 }), [end - start, end]);
  }
  return graph.toBytes();
}

function accumulate(totals: Float64Array, part: Float32Array): void {
  for (let at = 0; at < totals.length; at++) totals[at] += part[at];
}

/** Blocks are multiplied in float32 and added up in float64, so rounding does not grow with their number. */
async function covarianceOf(blocks: Spectra, bands: number, options: SessionOptions): Promise<Matrix> {
  const size = Math.ceil(bands / GROUPS);
  const groups = range(Math.ceil(bands / size)).map((at): Span => [at * size, Math.min(bands, (at + 1) * size)]);
  const products = groups.map(([start, end]) => new Float64Array((end - start) * end));
  const sums = new Float64Array(bands);
  let count = 0;
  const session = await openSession(momentsModel(bands, groups), options);
  try {
    for await (const data of blocks) {
      const results = await session.run({ spectra: { data, dims: [bands, data.length / bands] } });
      accumulate(sums, results.sums.data);
      for (const [at, [start]] of groups.entries()) accumulate(products[at], results[`from${start}`].data);
      count += data.length / bands;
    }
  } finally {
    await session.close();
  }
  const covariance = matrix(bands, bands);
  for (let i = 0; i < bands; i++) {
    const group = Math.floor(i / size);
    const [start, end] = groups[group];
    for (let j = 0; j <= i; j++) {
      const value = products[group][(i - start) * end + j] / count - (sums[i] * sums[j]) / count ** 2;
      covariance.values[i * bands + j] = covariance.values[j * bands + i] = value;
    }
  }
  return covariance;
}

/** Blocks of float32 [bands, pixels]. */
type Spectra = Iterable<Float32Array> | AsyncIterable<Float32Array>;

/** PCA over bands, of any number of pixels in constant memory. It gives `most` components, or all that there are. */
export async function bandComponents(
  blocks: Spectra,
  bands: number,
  most: number,
  options: SessionOptions = {},
): Promise<BandComponents> {
  const { values, vectors } = principalAxes(withoutNoisyBands(await covarianceOf(blocks, bands, options)));
  const kept = range(Math.min(most, values.length));
  return { explained: sharesOf(values).slice(0, kept.length), loadings: oriented(takeRows(vectors, kept), () => 1) };
}
