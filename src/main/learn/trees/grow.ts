import { matrix } from '../matrix.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import { mean, range } from '../vector.ts';
import { Splitter } from './splitter.ts';
import type { Tree } from './tree.ts';

export interface TreeShape {
  /** The most splits on the way to a leaf. */
  depth: number;
  /** The fewest distinct samples in a leaf. */
  leaf: number;
  /** How many features, drawn at random, each node tries. */
  tried: number;
}

/** Grows a tree (CART) on each row as many times as `draws` says. */
export type Grower = (draws: Int32Array, random: Random) => Tree;

const PURE = 1e-12;

/** Sorts the features and makes room once, for any number of trees. */
export function treeGrower(problem: Problem, shape: TreeShape): Grower {
  const { rows, classCount } = problem;
  const splitter = new Splitter(problem);
  const { weights, amounts, totals, best } = splitter;
  // A numeric target is centred, so that squaring it loses no precision.
  const centre = classCount === undefined ? mean(problem.targets) : 0;
  const units = Float64Array.from(problem.targets, (target) => (classCount === undefined ? target - centre : 1));
  const room = 2 * rows.rows;
  const [children, features, samples] = range(3).map(() => new Int32Array(room));
  const [thresholds, impurities] = range(2).map(() => new Float32Array(room));
  const values = new Float64Array(room * totals.length);
  const members = new Int32Array(rows.rows);
  const deck = Int32Array.from(range(rows.columns));

  function findSplit(start: number, end: number, random: Random): void {
    for (let drawn = 0, tried = 0; drawn < deck.length && tried < shape.tried; drawn++) {
      const other = shape.tried < deck.length ? drawn + random.below(deck.length - drawn) : drawn;
      const feature = deck[other];
      deck[other] = deck[drawn];
      deck[drawn] = feature;
      if (splitter.consider(feature, members, start, end, shape.leaf)) tried++;
    }
  }

  /** Fills in the node as a leaf, and says whether it is mixed. */
  function describe(node: number, start: number, end: number): boolean {
    splitter.begin(members, start, end);
    let secondMoment = 0;
    for (let at = start; at < end; at++) secondMoment += amounts[members[at]] * units[members[at]];
    const impurity = (secondMoment - splitter.squares / splitter.weight) / splitter.weight;
    children[node] = 0;
    features[node] = 0;
    thresholds[node] = 0;
    samples[node] = end - start;
    impurities[node] = Math.max(0, impurity);
    for (let slot = 0; slot < totals.length; slot++) {
      values[node * totals.length + slot] = centre + totals[slot] / splitter.weight;
    }
    return impurity * splitter.weight > PURE * secondMoment;
  }

  return (draws, random) => {
    const gains = new Float64Array(rows.columns);
    let nodeCount = 1;
    let depth = 0;

    function grow(node: number, start: number, end: number, level: number): void {
      depth = Math.max(depth, level);
      if (!describe(node, start, end) || level >= shape.depth || end - start < 2 * shape.leaf) return;
      findSplit(start, end, random);
      if (best.feature < 0) return;
      const left = nodeCount;
      nodeCount += 2;
      children[node] = left;
      features[node] = best.feature;
      thresholds[node] = best.threshold;
      gains[best.feature] += best.merit - splitter.squares / splitter.weight;
      const middle = splitter.partition(members, start, end);
      grow(left, start, middle, level + 1);
      grow(left + 1, middle, end, level + 1);
    }

    let count = 0;
    for (let row = 0; row < rows.rows; row++) {
      weights[row] = draws[row] * problem.weights[row];
      amounts[row] = weights[row] * units[row];
      if (draws[row] > 0) members[count++] = row;
    }
    grow(0, 0, count, 0);
    return {
      depth,
      children: children.slice(0, nodeCount),
      features: features.slice(0, nodeCount),
      thresholds: thresholds.slice(0, nodeCount),
      samples: samples.slice(0, nodeCount),
      impurities: impurities.slice(0, nodeCount),
      values: matrix(nodeCount, totals.length, values.slice(0, nodeCount * totals.length)),
      gains,
    };
  };
}
