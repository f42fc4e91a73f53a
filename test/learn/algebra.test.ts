import * as fc from 'fast-check';
import { Matrix as Reference } from 'ml-matrix';
import { expect, test } from 'vitest';
import { solveRidged } from '../../src/main/learn/algebra/cholesky.ts';
import { decay, rowProducts } from '../../src/main/learn/algebra/products.ts';
import { mapValues, matrix, toRows } from '../../src/main/learn/matrix.ts';
import { Random } from '../../src/main/learn/random.ts';
import { range } from '../../src/shared/vector.ts';
import { widestGap } from './samples.ts';

const random = new Random(3);
const noise = (rows, columns) => mapValues(matrix(rows, columns), () => random.normal());
const sizes = fc.integer({ min: 1, max: 40 });

test('products are right at every edge of a tile, and across blocks', () => {
  const property = fc.property(sizes, sizes, sizes, (aRows, bRows, columns) => {
    const [a, b] = [noise(aRows, columns), noise(bRows, columns)];
    const expected = new Reference(toRows(a)).mmul(new Reference(toRows(b)).transpose());
    expect(widestGap(rowProducts(a, b).values, expected.to1DArray())).toBeLessThan(1e-11);
  });
  fc.assert(property, { seed: 1, examples: [[301, 7, 333]] });
});

test('a ridged system is solved, also where the matrix alone is singular', () => {
  const property = fc.property(sizes, sizes, (size, rank) => {
    const [factor, sides] = [noise(size, rank), noise(3, size)];
    const [symmetric, ridge] = [rowProducts(factor, factor), new Float64Array(size).map(() => random.between(0.01, 1))];
    const system = new Reference(toRows(symmetric)).add(Reference.diag([...ridge]));
    const reached = new Reference(toRows(solveRidged(symmetric, ridge, sides))).mmul(system);
    expect(widestGap(reached.to1DArray(), sides.values)).toBeLessThan(1e-9);
  });
  fc.assert(property, { seed: 1 });
});

test('the SIMD exponential agrees with Math.exp', () => {
  const values = range(20_001).map((step) => step / 40);
  const ratios = decay(matrix(1, values.length, values), 0.5).values.map(
    (value, at) => value / Math.exp(-values[at] / 2),
  );
  expect(
    widestGap(
      ratios,
      values.map(() => 1),
    ),
  ).toBeLessThan(1e-12);
  expect(decay(matrix(1, 1, [1e300]), 1).values[0]).toBeCloseTo(0, 100);
});
