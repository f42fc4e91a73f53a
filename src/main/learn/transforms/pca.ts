import { z } from 'zod';
import { text } from '../../../shared/text.ts';
import { dot, range, sharesOf, sum } from '../../../shared/vector.ts';
import { oriented, principalAxes } from '../algebra/eigen.ts';
import { rowProducts } from '../algebra/products.ts';
import { columnMeans, type Matrix, takeRows, transpose } from '../matrix.ts';
import { defineTransform } from '../transform.ts';
import { checkComponents, projection } from './components.ts';
import { scaling } from './scaling.ts';

/** A sweep asks for many counts of components from the same rows, and they share one decomposition. */
const decompositions = new WeakMap<Matrix, ReturnType<typeof principalAxes>>();

export const pca = defineTransform({
  title: text('Principal component analysis', '主成分分析'),
  settings: z.object({
    /** Fewer are kept where the rows span fewer. */
    components: z.int().positive().optional(),
    /** Without `components`: the share of the variance to reach. */
    variance: z.number().positive().max(1).default(0.95),
  }),
  fit({ rows }, { components, variance }) {
    checkComponents('PCA', components, rows.columns);
    const centring = scaling(columnMeans(rows));
    const bySample = centring.apply(rows);
    const byFeature = transpose(bySample);
    // XᵀX and XXᵀ have the same eigenvalues, so the smaller one is decomposed.
    const wide = rows.columns > rows.rows;
    const side = wide ? bySample : byFeature;
    const { values, vectors } = decompositions.get(rows) ?? principalAxes(rowProducts(side, side));
    decompositions.set(rows, { values, vectors });
    const explained = sharesOf(values);
    const needed = explained.filter((_, count) => sum(explained.slice(0, count)) < variance).length;
    const kept = takeRows(vectors, range(Math.min(components ?? needed, values.length)));
    const axes = oriented(wide ? rowProducts(kept, byFeature) : kept, (axis) => dot(axis, axis) ** -0.5);
    return projection(centring, axes, explained);
  },
});
