import { addScaled } from '../../../shared/vector.ts';
import { type Matrix, matrix, rowOf } from '../matrix.ts';
import { scratch, simd } from '../simd.ts';

/** Solves (symmetric + diag(ridge)) × x = side for each row of `sides`. `symmetric` has no negative eigenvalue. */
export function solveRidged(symmetric: Matrix, ridge: Float64Array, sides: Matrix): Matrix {
  const size = symmetric.rows;
  const [work] = scratch(size * (size + sides.rows));
  work.set(symmetric.values);
  work.set(sides.values, size * size);
  for (let i = 0; i < size; i++) work[i * (size + 1)] += ridge[i];
  simd.factorise(
    work.byteOffset,
    size,
    size + sides.rows,
    ridge.reduce((a, b) => Math.min(a, b)),
  );
  const result = matrix(sides.rows, size, work.slice(size * size));
  for (let i = size - 1; i >= 0; i--) {
    const lower = work.subarray(i * size, i * size + i);
    for (let side = 0; side < sides.rows; side++) {
      const x = rowOf(result, side);
      x[i] /= work[i * (size + 1)];
      addScaled(x, -x[i], lower);
    }
  }
  return result;
}
