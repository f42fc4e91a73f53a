import { z } from 'zod';
import { text } from '../../../shared/text.ts';
import { mean } from '../../../shared/vector.ts';
import { solveRidged } from '../algebra/cholesky.ts';
import { rowProducts } from '../algebra/products.ts';
import { defineLearner, type FittedLearner } from '../learner.ts';
import { linearMap } from '../linearMap.ts';
import { columnMeans, fromRows, transpose } from '../matrix.ts';
import type { Problem } from '../problem.ts';
import { cellsOf } from '../settings.ts';
import { scaling } from '../transforms/scaling.ts';

/** Minimises Σ error² + alpha ‖weights‖², with a free intercept. */
export const ridge = defineLearner({
  title: text('Ridge regression', '岭回归'),
  learns: ['number'],
  settings: z.object({ alpha: z.number().positive().default(1) }),
  grid: cellsOf({ alpha: [1000, 100, 10, 1, 0.1, 0.01] }),
  fit: (problem, cell) => fitEach(problem, [cell])[0],
  predictGrid: (problem, test, cells) => fitEach(problem, cells).map((model) => model.predict(test)),
});

function fitEach({ rows, targets }: Problem, cells: { alpha: number }[]): FittedLearner[] {
  const centring = scaling(columnMeans(rows));
  const byFeature = transpose(centring.apply(rows));
  const centre = mean(targets);
  const scatter = rowProducts(byFeature, byFeature);
  const covariances = rowProducts(fromRows([targets.map((target) => target - centre)]), byFeature);
  return cells.map(({ alpha }) => {
    const line = linearMap(solveRidged(scatter, new Float64Array(rows.columns).fill(alpha), covariances), [centre]);
    return {
      predict: (samples) => line.apply(centring.apply(samples)),
      toGraph: (graph, samples) => line.toGraph(graph, centring.toGraph(graph, samples)),
    };
  });
}
