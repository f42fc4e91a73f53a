import { z } from 'zod';
import { LabError } from '../../../shared/errors.ts';
import { text } from '../../../shared/text.ts';
import { dot, positionsByValue, range, sharesOf, sum } from '../../../shared/vector.ts';
import { solveRidged } from '../algebra/cholesky.ts';
import { oriented, principalAxes } from '../algebra/eigen.ts';
import { rowProducts, squaredLengths } from '../algebra/products.ts';
import { columnMeans, fromRows, type Matrix, mapValues, stackRows, takeRows, transpose } from '../matrix.ts';
import { defineTransform } from '../transform.ts';
import { checkComponents, projection } from './components.ts';
import { standardise } from './scaling.ts';

/** Keeps collinear features from magnifying float32 rounding in the exported graph. */
const LEAST_RIDGE = 1e-5;

export const lda = defineTransform({
  title: text('Linear discriminant analysis', '线性判别分析'),
  settings: z.object({
    /** By default all: one fewer than the classes. */
    components: z.int().positive().optional(),
    /** How far the scatter within classes is drawn towards a sphere; by default Ledoit and Wolf's estimate. */
    shrinkage: z.number().min(0).max(1).optional(),
  }),
  fit(examples, { components, shrinkage }) {
    const { targets, classCount, rows } = examples;
    if (classCount === undefined) {
      throw new LabError('LDA needs classes. For a numeric target use PCA.', 'LDA 需要类别。数值目标请改用 PCA。');
    }
    checkComponents('LDA', components, Math.min(classCount - 1, rows.columns));
    const scaled = standardise.fit(examples);
    const { within, between } = scatterFactors(scaled.apply(rows), targets);
    const byFeature = transpose(within);
    const scatter = mapValues(rowProducts(byFeature, byFeature), (value) => value / rows.rows);
    const meanVariance = sum(squaredLengths(within)) / within.values.length;
    const share = shrinkage ?? ledoitWolf(within, scatter, meanVariance);
    const ridge = new Float64Array(rows.columns).fill(Math.max(LEAST_RIDGE, share * meanVariance));
    const shrunk = mapValues(scatter, (value) => (1 - share) * value);
    // The discriminants lie in the span of S⁻¹ × the class means, so the eigenproblem is only classes × classes.
    const spanning = solveRidged(shrunk, ridge, between);
    const { values, vectors } = principalAxes(rowProducts(spanning, between));
    const kept = takeRows(vectors, range(Math.min(components ?? Math.max(1, between.rows - 1), values.length)));
    const axes = oriented(rowProducts(kept, transpose(spanning)), (_, axis) => values[axis] ** -0.5);
    return projection(scaled, axes, sharesOf(values));
  },
});

/** Each sample less its class's mean; and each class's mean times the root of its share. The rows are centred. */
function scatterFactors(rows: Matrix, labels: readonly number[]): { within: Matrix; between: Matrix } {
  const classes = positionsByValue(labels).map((members) => takeRows(rows, members));
  const means = classes.map(columnMeans);
  return {
    within: stackRows(classes.map((table, label) => mapValues(table, (value, at) => value - means[label][at]))),
    between: fromRows(
      means.map((mean, label) => mean.map((value) => value * Math.sqrt(classes[label].rows / rows.rows))),
    ),
  };
}

/** The shrinkage with the least expected error. */
function ledoitWolf(centred: Matrix, scatter: Matrix, meanVariance: number): number {
  const lengths = squaredLengths(centred);
  const size = dot(scatter.values, scatter.values);
  const noise = (dot(lengths, lengths) / centred.rows - size) / centred.rows;
  const fromSphere = size - centred.columns * meanVariance ** 2;
  return fromSphere > noise && noise > 0 ? noise / fromSphere : 1;
}
