import { type Matrix, matrix, rowOf } from '../matrix.ts';
import { dot } from '../vector.ts';

/** a × bᵀ: the dot product of each row of `a` with each row of `b`. */
export function rowProducts(a: Matrix, b: Matrix): Matrix {
  const result = matrix(a.rows, b.rows);
  for (let i = 0; i < a.rows; i++) {
    const row = rowOf(a, i);
    for (let j = 0; j < b.rows; j++) result.values[i * b.rows + j] = dot(row, rowOf(b, j));
  }
  return result;
}

/** The squared distance from each row of `a` to each row of `b`. */
export function squaredDistances(a: Matrix, b: Matrix): Matrix {
  const result = rowProducts(a, b);
  const [left, right] = [squaredLengths(a), squaredLengths(b)];
  const { values } = result;
  for (let i = 0, at = 0; i < a.rows; i++) {
    for (let j = 0; j < b.rows; j++, at++) values[at] = Math.max(0, left[i] + right[j] - 2 * values[at]);
  }
  return result;
}

export function squaredLengths(table: Matrix): Float64Array {
  return Float64Array.from({ length: table.rows }, (_, row) => dot(rowOf(table, row), rowOf(table, row)));
}

/** exp(−rate × value) of each value, none of which is negative. */
export function decay({ rows, columns, values }: Matrix, rate: number): Matrix {
  return matrix(
    rows,
    columns,
    values.map((value) => Math.exp(-rate * value)),
  );
}
