import { type Matrix, matrix } from '../matrix.ts';
import { scratch, simd } from '../simd.ts';

/** How many numbers are handed to the SIMD loops at once: few enough to stay in the cache. */
const BLOCK = 16_384;

/** Shows `visit` the products or squared distances of a few rows of `a` at a time. It may use no other algebra. */
export function inBlocks(
  kind: 'products' | 'distances',
  a: Matrix,
  b: Matrix,
  visit: (block: Float64Array, firstRow: number) => void,
): void {
  const { columns } = a;
  const blockRows = 4 * Math.ceil(BLOCK / 4 / (columns + b.rows));
  const [right, left, out, own, lengths] = scratch(
    b.values.length,
    blockRows * columns,
    blockRows * b.rows,
    a.rows,
    b.rows,
  );
  right.set(b.values);
  if (kind === 'distances') {
    own.set(squaredLengths(a));
    lengths.set(squaredLengths(b));
  }
  for (let row = 0; row < a.rows; row += blockRows) {
    const count = Math.min(blockRows, a.rows - row);
    const [stride, block] = [8 * columns, out.subarray(0, count * b.rows).fill(0)];
    left.set(a.values.subarray(row * columns, (row + count) * columns));
    simd.addProducts(left.byteOffset, count, right.byteOffset, b.rows, stride, stride, out.byteOffset, 8 * b.rows, 1);
    if (kind === 'distances')
      simd.toDistances(out.byteOffset, count, b.rows, own.byteOffset + 8 * row, lengths.byteOffset);
    visit(block, row);
  }
}

/** a × bᵀ: the dot product of each row of `a` with each row of `b`. Quickest with the larger table as `a`. */
export function rowProducts(a: Matrix, b: Matrix, result = matrix(a.rows, b.rows)): Matrix {
  inBlocks('products', a, b, (block, row) => result.values.set(block, row * b.rows));
  return result;
}

/** The squared distance from each row of `a` to each row of `b`. */
export function squaredDistances(a: Matrix, b: Matrix, result = matrix(a.rows, b.rows)): Matrix {
  inBlocks('distances', a, b, (block, row) => result.values.set(block, row * b.rows));
  return result;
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
