import { z } from 'zod';
import { text } from '../../../shared/text.ts';
import { range, sum } from '../../../shared/vector.ts';
import { solveRidged } from '../algebra/cholesky.ts';
import { type Expansion, KERNEL_SETTINGS } from '../kernels/kernel.ts';
import { kernelMethod } from '../kernels/kernelMethod.ts';
import { defineLearner } from '../learner.ts';
import { fromRows, type Matrix, mapValues, matrix, rowOf, stackRows, transpose } from '../matrix.ts';
import { oneHot, softmax } from '../probabilities.ts';
import type { Problem } from '../problem.ts';
import { cellsOf } from '../settings.ts';
import { type Mapping, UNCHANGED } from '../transform.ts';

/** The outputs estimate class shares from 0 to 1. At this slope, a clean 1 against 0 is 99% sure. */
const SLOPE = 5;

export const SHARES_TO_PROBABILITIES: Mapping = {
  apply: (shares) => softmax(mapValues(shares, (share) => SLOPE * share)),
  toGraph: (graph, shares) => graph.op('Softmax', [graph.mul(shares, SLOPE)], { axis: 1 }),
};

export const lsSvm = defineLearner({
  title: text('Least-squares SVM', '最小二乘支持向量机'),
  learns: ['classes', 'number'],
  settings: z.object(KERNEL_SETTINGS),
  grid: cellsOf({ relativeGamma: [0.1, 0.3, 1, 3], c: [1, 10, 100] }),
  sampleLimit: 3000,
  ...kernelMethod(solve, ({ classCount }) => (classCount === undefined ? UNCHANGED : SHARES_TO_PROBABILITIES)),
});

/** With H = K + diag(1 / (C × weight)): b = Σ H⁻¹y / Σ H⁻¹1 and α = H⁻¹y − b H⁻¹1. */
function solve({ targets, classCount, weights }: Problem, kernel: Matrix, costs: number[]): Expansion[] {
  const wanted = classCount === undefined ? fromRows([targets]) : transpose(oneHot(targets, classCount));
  const sides = stackRows([wanted, matrix(1, kernel.rows, new Float64Array(kernel.rows).fill(1))]);
  return costs.map((cost) => {
    const ridge = weights.map((weight) => 1 / (cost * weight));
    const solved = solveRidged(kernel, ridge, sides);
    const ones = rowOf(solved, wanted.rows);
    const biases = range(wanted.rows).map((output) => sum(rowOf(solved, output)) / sum(ones));
    const rows = biases.map((bias, output) => rowOf(solved, output).map((value, at) => value - bias * ones[at]));
    return { coefficients: fromRows(rows), biases };
  });
}
