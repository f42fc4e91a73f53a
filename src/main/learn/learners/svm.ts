import { z } from 'zod';
import { text } from '../../../shared/text.ts';
import { pick, range } from '../../../shared/vector.ts';
import { type Expansion, KERNEL_SETTINGS } from '../kernels/kernel.ts';
import { kernelMethod } from '../kernels/kernelMethod.ts';
import { solveAlongCosts } from '../kernels/smo.ts';
import { defineLearner } from '../learner.ts';
import { type Matrix, matrix } from '../matrix.ts';
import { softmax } from '../probabilities.ts';
import type { Problem } from '../problem.ts';
import { cellsOf } from '../settings.ts';
import type { Mapping } from '../transform.ts';

/** With two classes, a sample on the margin is 95% sure. */
const SLOPE = 1.5;

export const svm = defineLearner({
  title: text('Support vector machine', '支持向量机'),
  learns: ['classes'],
  settings: z.object(KERNEL_SETTINGS),
  grid: [
    ...cellsOf({ kernel: ['linear'], c: [0.1, 1, 10] }),
    ...cellsOf({ kernel: ['rbf'], relativeGamma: [0.03, 0.1, 0.3, 1, 3], c: [0.1, 1, 10, 100] }),
  ],
  sampleLimit: 3000,
  ...kernelMethod(solve, ({ classCount = 0 }) => worstDuel(classCount)),
});

function pairsOf(classCount: number): [number, number][] {
  return range(classCount).flatMap((a) => range(classCount - a - 1).map((gap): [number, number] => [a, a + gap + 1]));
}

/** One machine for each pair of classes, positive for the first. */
function solve({ targets, weights, classCount = 0 }: Problem, kernel: Matrix, costs: number[]): Expansion[] {
  const pairs = pairsOf(classCount);
  const classes = range(classCount).map((label) => range(kernel.rows).filter((sample) => targets[sample] === label));
  const expansions = costs.map(() => ({
    coefficients: matrix(pairs.length, kernel.rows),
    biases: new Float64Array(pairs.length),
  }));
  pairs.forEach(([a, b], pair) => {
    const members = [...classes[a], ...classes[b]];
    const signedWeights = pick(weights, members).map((weight, at) => (at < classes[a].length ? weight : -weight));
    solveAlongCosts(kernel, new Int32Array(members), signedWeights, costs).forEach(({ coefficients, bias }, cost) => {
      const { values } = expansions[cost].coefficients;
      for (let at = 0; at < members.length; at++) values[pair * kernel.rows + members[at]] = coefficients[at];
      expansions[cost].biases[pair] = bias;
    });
  });
  return expansions;
}

/**
 * Scores each class by its worst duel. A class that wins every duel comes first, as it does by votes; but unlike
 * votes the score is continuous, so it makes probabilities, and rounding cannot make it jump.
 */
function worstDuel(classCount: number): Mapping {
  const pairs = pairsOf(classCount);
  const duels = range(classCount).flatMap((label) =>
    pairs.flatMap((rivals, pair) =>
      rivals.includes(label) ? { pair, slope: rivals[0] === label ? SLOPE : -SLOPE } : [],
    ),
  );
  const [order, slopes] = [duels.map(({ pair }) => pair), duels.map(({ slope }) => slope)];
  return {
    apply({ rows, columns, values }) {
      const scores = new Float64Array(rows * classCount).fill(Infinity);
      for (let row = 0; row < rows; row++) {
        for (let duel = 0; duel < order.length; duel++) {
          const at = row * classCount + Math.floor(duel / (classCount - 1));
          scores[at] = Math.min(scores[at], slopes[duel] * values[row * columns + order[duel]]);
        }
      }
      return softmax(matrix(rows, classCount, scores));
    },
    toGraph(graph, margins) {
      const signed = graph.mul(graph.op('Gather', [margins, order], { axis: 1 }), graph.floats(slopes));
      const byClass = graph.reshape(signed, [0, classCount, classCount - 1]);
      return graph.op('Softmax', [graph.reduce('ReduceMin', byClass, [2], { keep: false })], { axis: 1 });
    },
  };
}
