import { type Matrix, matrix, rowOf } from '../matrix.ts';
import { scratch, simd } from '../simd.ts';

/** How many numbers are handed to the SIMD loops at once: few enough to stay in the cache. */
const BLOCK = 16_384;

/** a × bᵀ: the dot product of each row of `a` with each row of `b`. Quickest with the larger table as `a`. */
export function rowProducts(a: Matrix, b: Matrix, result = matrix(a.rows, b.rows)): Matrix {
  const { columns } = a;
  const blockRows = 4 * Math.ceil(BLOCK / 4 / (columns + b.rows));
  const [right, left, out] = scratch(b.values.length, blockRows * columns, blockRows * b.rows);
  right.set(b.values);
  for (let row = 0; row < a.rows; row += blockRows) {
    const count = Math.min(blockRows, a.rows - row);
    const [stride, products] = [8 * columns, out.subarray(0, count * b.rows).fill(0)];
    left.set(a.values.subarray(row * columns, (row + count) * columns));
    simd.addProducts(left.byteOffset, count, right.byteOffset, b.rows, stride, stride, out.byteOffset, 8 * b.rows, 1);
    result.values.set(products, row * b.rows);
  }
  return result;
}

/** The squared distance from each row of `a` to each row of `b`. */
export function squaredDistances(a: Matrix, b: Matrix, result = matrix(a.rows, b.rows)): Matrix {
  rowProducts(a, b, result);
  const [left, right] = [squaredLengths(a), squaredLengths(b)];
  for (let row = 0; row < a.rows; row++) productsToDistances(rowOf(result, row), left[row], right);
  return result;
}

function productsToDistances(values: Float64Array, ownLength: number, lengths: Float64Array): void {
  for (let at = 0; at < values.length; at++) values[at] = Math.abs(ownLength + lengths[at] - 2 * values[at]);
}

export function squaredLengths({ rows, columns, values }: Matrix): Float64Array {
  const lengths = new Float64Array(rows);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, at++) lengths[row] += values[at] * values[at];
  }
  return lengths;
}

/** exp(−rate × value) of each value, none of which is negative. */
export function decay({ rows, columns, values }: Matrix, rate: number, result = matrix(rows, columns)): Matrix {
  const [block] = scratch(BLOCK);
  for (let start = 0; start < values.length; start += BLOCK) {
    const part = values.subarray(start, start + BLOCK);
    block.set(part);
    simd.decay(block.byteOffset, part.length, rate);
    result.values.set(block.subarray(0, part.length), start);
  }
  return result;
}
