import { type Matrix, matrix, rowOf } from '../matrix.ts';
import { addScaled, dot } from '../vector.ts';

/** Solves (symmetric + diag(ridge)) × x = side for each row of `sides`. The sum must be positive definite. */
export function solveRidged(symmetric: Matrix, ridge: Float64Array, sides: Matrix): Matrix {
  const size = symmetric.rows;
  const lower = matrix(size, size, symmetric.values.slice());
  for (let i = 0; i < size; i++) {
    const row = rowOf(lower, i);
    for (let j = 0; j < i; j++)
      row[j] = (row[j] - dot(row.subarray(0, j), rowOf(lower, j))) / lower.values[j * size + j];
    row[i] = Math.sqrt(Math.max(ridge[i], row[i] + ridge[i] - dot(row.subarray(0, i), row)));
  }
  const result = matrix(sides.rows, size, sides.values.slice());
  for (let side = 0; side < sides.rows; side++) {
    const x = rowOf(result, side);
    for (let i = 0; i < size; i++) x[i] = (x[i] - dot(x.subarray(0, i), rowOf(lower, i))) / lower.values[i * size + i];
    for (let i = size - 1; i >= 0; i--) {
      x[i] /= lower.values[i * size + i];
      addScaled(x.subarray(0, i), -x[i], rowOf(lower, i));
    }
  }
  return result;
}
