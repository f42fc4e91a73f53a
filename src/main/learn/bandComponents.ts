import { addScaled, dot, range, sum } from '../../shared/vector.ts';
import { oriented, principalAxes } from './algebra/eigen.ts';
import { rowProducts } from './algebra/products.ts';
import { type BandMoments, covarianceOf } from './bandMoments.ts';
import { fromRows, type Matrix, matrix, rowOf, takeRows, transpose } from './matrix.ts';
import { withoutNoisyBands } from './noisyBands.ts';
import { Random } from './random.ts';

/** The first principal components of spectra. */
export interface BandComponents {
  /** Each one's share of the variance. */
  explained: number[];
  /** A unit vector a row, with its largest loading positive. */
  loadings: Matrix;
}

/** Lanczos's method finds a few components of spectra to rounding in this many steps, however many bands there are. */
const STEPS = 48;
/** A direction that has lost all but this share of its length to the earlier ones is rounding. */
const EXHAUSTED = 1e-10;

const lengthOf = (vector: Float64Array): number => Math.sqrt(dot(vector, vector));

/** Orthogonal unit rows that span C·v, C²·v and so on, and so the leading components. Of a flat cube, one of zeros. */
function krylovBasis(covariance: Matrix): Matrix {
  const random = new Random(0);
  const start = Float64Array.from({ length: covariance.rows }, () => random.next() - 0.5);
  const basis: Float64Array[] = [];
  while (basis.length < Math.min(STEPS, covariance.rows)) {
    const { values } = rowProducts(covariance, matrix(1, covariance.rows, basis.at(-1) ?? start));
    const whole = lengthOf(values);
    // The second pass removes what rounding left of the first.
    for (const unit of [...basis, ...basis]) addScaled(values, -dot(values, unit), unit);
    const rest = lengthOf(values);
    if (rest <= EXHAUSTED * whole) break;
    basis.push(values.map((value) => value / rest));
  }
  return basis.length > 0 ? fromRows(basis) : matrix(1, covariance.rows);
}

/** PCA over bands. It gives `most` components, or all that there are. */
export function bandComponents(parts: readonly BandMoments[], most: number): BandComponents {
  const covariance = withoutNoisyBands(covarianceOf(parts));
  const basis = krylovBasis(covariance);
  const { values, vectors } = principalAxes(rowProducts(rowProducts(basis, covariance), basis));
  const variance = sum(range(covariance.rows).map((band) => rowOf(covariance, band)[band]));
  const kept = range(Math.min(most, values.length));
  return {
    explained: kept.map((axis) => (variance > 0 ? values[axis] / variance : 0)),
    loadings: oriented(rowProducts(takeRows(vectors, kept), transpose(basis)), () => 1),
  };
}
