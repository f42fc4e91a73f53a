import { z } from 'zod';
import { text } from '../../../shared/text.ts';
import { minimise, type Objective } from '../algebra/minimise.ts';
import { rowProducts } from '../algebra/products.ts';
import { defineLearner, type FittedLearner } from '../learner.ts';
import { biasedMap } from '../linearMap.ts';
import { type Matrix, matrix, transpose, withOnes } from '../matrix.ts';
import { softmax } from '../probabilities.ts';
import type { Problem } from '../problem.ts';
import { cellsOf } from '../settings.ts';

const settings = z.object({
  c: z.number().positive().default(10),
  /** The steepest slope of the mean loss at which the search stops. */
  tolerance: z.number().positive().default(1e-4),
  maxSteps: z.int().positive().default(300),
});

/** Softmax regression: minimises C Σ weight × cross-entropy + ½‖W‖² by L-BFGS. Biases are not penalised. */
export const logistic = defineLearner({
  title: text('Logistic regression', '逻辑回归'),
  learns: ['classes'],
  settings,
  grid: cellsOf({ c: [0.01, 0.1, 1, 10, 100] }),
  fit: (problem, cell) => fitInTurn(problem, [cell])[0],
  predictGrid: (problem, test, cells) => fitInTurn(problem, cells).map((model) => model.predict(test)),
});

/** Each fit starts where the last ended. */
function fitInTurn(problem: Problem, cells: z.output<typeof settings>[]): FittedLearner[] {
  const { rows, classCount = 0 } = problem;
  const design = withOnes(rows);
  const lossAt = crossEntropy(problem, design);
  let point: Float64Array = new Float64Array(classCount * design.columns);
  return cells.map(({ c, tolerance, maxSteps }) => {
    // Two classes have two opposite weight vectors here; doubling the penalty gives the usual one-vector model.
    point = minimise(lossAt((classCount === 2 ? 2 : 1) / (c * rows.rows)), point, tolerance, maxSteps);
    const scores = biasedMap(matrix(classCount, design.columns, point));
    return {
      predict: (samples) => softmax(scores.apply(samples)),
      toGraph: (graph, samples) => graph.op('Softmax', [scores.toGraph(graph, samples)], { axis: 1 }),
    };
  });
}

function crossEntropy({ targets, weights, classCount = 0 }: Problem, design: Matrix): (penalty: number) => Objective {
  const byFeature = transpose(design);
  const { rows, columns } = design;
  return (penalty) => (point, gradient) => {
    const errors = softmax(rowProducts(design, matrix(classCount, columns, point)));
    let loss = 0;
    for (let row = 0; row < rows; row++) {
      const [start, weight] = [row * classCount, weights[row] / rows];
      loss -= weight * Math.log(errors.values[start + targets[row]]);
      errors.values[start + targets[row]] -= 1;
      for (let label = 0; label < classCount; label++) errors.values[start + label] *= weight;
    }
    gradient.set(transpose(rowProducts(byFeature, transpose(errors))).values);
    for (let at = 0; at < point.length; at++) {
      if (at % columns === columns - 1) continue;
      loss += 0.5 * penalty * point[at] * point[at];
      gradient[at] += penalty * point[at];
    }
    return loss;
  };
}
