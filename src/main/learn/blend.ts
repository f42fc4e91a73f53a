import { addScaled, dot, mean, sum } from '../../shared/vector.ts';
import type { Graph, Value } from '../graph/graph.ts';
import { minimise } from './algebra/minimise.ts';
import { FLOOR } from './calibration.ts';
import { balancingWeights, type Examples } from './examples.ts';
import { type Matrix, mapValues, matrix } from './matrix.ts';
import { softmax } from './probabilities.ts';

type Truth = Pick<Examples, 'targets' | 'classCount'>;

/** Several models' outputs as one. */
export interface Mixture {
  /** One for each model, none negative. */
  weights: number[];
  apply(outputs: readonly Matrix[]): Matrix;
  toGraph(graph: Graph, outputs: readonly Value[]): Value;
}

export interface Blend extends Mixture {
  /** On the rows that it was fitted to: the log loss with every class counting alike, or the share of variance left. */
  loss: number;
}

/** Draws the weights toward equal shares, as strongly as a few samples would. Few held-out rows then cannot mislead. */
const PRIOR = 2;

const logarithms = (probabilities: Matrix): Matrix => mapValues(probabilities, (value) => Math.log(value + FLOOR));

function weighted(tables: readonly Matrix[], weights: ArrayLike<number>): Matrix {
  const total = matrix(tables[0].rows, tables[0].columns);
  for (const [at, { values }] of tables.entries()) addScaled(total.values, weights[at], values);
  return total;
}

/** A product of powers of the probabilities. */
function productOf(weights: number[]): Mixture {
  return {
    weights,
    apply: (tables) => softmax(weighted(tables.map(logarithms), weights)),
    toGraph(graph, values) {
      const terms = values.map((value, at) => graph.mul(graph.op('Log', [graph.add(value, FLOOR)]), weights[at]));
      return graph.op('Softmax', [terms.reduce((total, term) => graph.add(total, term))], { axis: 1 });
    },
  };
}

/** For `count` classifiers that count alike. */
export const evenMixture = (count: number): Mixture => productOf(new Array<number>(count).fill(1 / count));

/** The powers also calibrate the product, as a temperature would. */
function blendClasses(outputs: readonly Matrix[], labels: readonly number[]): Blend {
  const logs = outputs.map(logarithms);
  const { rows, columns } = logs[0];
  const balance = balancingWeights(labels);
  const equal = 1 / logs.length;
  // The search is over the weights' roots, which keeps them from turning negative.
  const lossAt = (roots: Float64Array, gradient: Float64Array, prior = PRIOR): number => {
    const weights = roots.map((root) => root ** 2);
    const errors = softmax(weighted(logs, weights)).values;
    let loss = 0;
    labels.forEach((label, row) => {
      loss -= balance[row] * Math.log(errors[row * columns + label]);
      errors[row * columns + label] -= 1;
      for (let at = row * columns; at < (row + 1) * columns; at++) errors[at] *= balance[row];
    });
    weights.forEach((weight, at) => {
      loss += prior * (weight - equal) ** 2;
      gradient[at] = (2 * roots[at] * (dot(errors, logs[at].values) + 2 * prior * (weight - equal))) / rows;
    });
    return loss / rows;
  };
  const roots = minimise(lossAt, new Float64Array(logs.length).fill(Math.sqrt(equal)), 1e-5, 100);
  const weights = Array.from(roots, (root) => root ** 2);
  return { ...productOf(weights), loss: lossAt(roots, new Float64Array(roots.length), 0) };
}

function blendNumbers(outputs: readonly Matrix[], targets: readonly number[]): Blend {
  const weights = outputs.map(() => 1 / outputs.length);
  const squares = (guessOf: (row: number) => number): number =>
    sum(targets.map((target, row) => (target - guessOf(row)) ** 2));
  const [{ values }, centre] = [weighted(outputs, weights), mean(targets)];
  return {
    weights,
    loss: squares((row) => values[row]) / (squares(() => centre) || 1),
    apply: (tables) => weighted(tables, weights),
    toGraph: (graph, results) =>
      graph.div(
        results.reduce((total, result) => graph.add(total, result)),
        results.length,
      ),
  };
}

/** `outputs` are each model's, for the same held-out samples. */
export function fitBlend(outputs: readonly Matrix[], { targets, classCount }: Truth): Blend {
  return (classCount === undefined ? blendNumbers : blendClasses)(outputs, targets);
}
