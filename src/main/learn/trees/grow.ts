import { mean, range } from '../../../shared/vector.ts';
import { matrix } from '../matrix.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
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

const PURE = 1e-12;

/**
 * Sorts the features and makes room once, for any number of trees. It is a class because V8 would compile
 * closures afresh for each forest, which costs as much as growing it.
 */
export class TreeGrower {
  readonly #problem: Problem;
  readonly #shape: TreeShape;
  readonly #splitter: Splitter;
  /** A numeric target is centred, so that squaring it loses no precision. */
  readonly #centre: number;
  readonly #units: Float64Array;
  readonly #members: Int32Array;
  readonly #deck: Int32Array;
  /** The tree in the making, with room for every node that it can have. */
  readonly #tree: { -readonly [Part in keyof Tree]: Tree[Part] };
  #nodeCount = 0;

  constructor(problem: Problem, shape: TreeShape) {
    const { rows, targets, classCount } = problem;
    const room = 2 * rows.rows;
    this.#problem = problem;
    this.#shape = shape;
    this.#splitter = new Splitter(problem);
    this.#centre = classCount === undefined ? mean(targets) : 0;
    this.#units = Float64Array.from(targets, (target) => (classCount === undefined ? target - this.#centre : 1));
    this.#members = new Int32Array(rows.rows);
    this.#deck = Int32Array.from(range(rows.columns));
    this.#tree = {
      depth: 0,
      children: new Int32Array(room),
      features: new Int32Array(room),
      thresholds: new Float32Array(room),
      samples: new Int32Array(room),
      impurities: new Float32Array(room),
      values: matrix(room, classCount ?? 1),
      gains: new Float64Array(rows.columns),
    };
  }

  /** Grows a tree (CART) on each row as many times as `draws` says. */
  grow(draws: Int32Array, random: Random): Tree {
    const tree = this.#tree;
    tree.depth = 0;
    tree.gains.fill(0);
    this.#nodeCount = 1;
    this.#branch(0, 0, this.#enrol(draws), 0, random);
    const count = this.#nodeCount;
    return {
      depth: tree.depth,
      children: tree.children.slice(0, count),
      features: tree.features.slice(0, count),
      thresholds: tree.thresholds.slice(0, count),
      samples: tree.samples.slice(0, count),
      impurities: tree.impurities.slice(0, count),
      values: matrix(count, tree.values.columns, tree.values.values.slice(0, count * tree.values.columns)),
      gains: tree.gains.slice(),
    };
  }

  /** Weighs the rows, and gives the number of those that were drawn. */
  #enrol(draws: Int32Array): number {
    const { weights, amounts } = this.#splitter;
    let count = 0;
    for (let row = 0; row < draws.length; row++) {
      weights[row] = draws[row] * this.#problem.weights[row];
      amounts[row] = weights[row] * this.#units[row];
      if (draws[row] > 0) this.#members[count++] = row;
    }
    return count;
  }

  #branch(node: number, start: number, end: number, level: number, random: Random): void {
    const tree = this.#tree;
    const splitter = this.#splitter;
    const { best } = splitter;
    tree.depth = Math.max(tree.depth, level);
    if (!this.#describe(node, start, end) || level >= this.#shape.depth || end - start < 2 * this.#shape.leaf) return;
    this.#findSplit(start, end, random);
    if (best.feature < 0) return;
    const left = this.#nodeCount;
    this.#nodeCount += 2;
    tree.children[node] = left;
    tree.features[node] = best.feature;
    tree.thresholds[node] = best.threshold;
    tree.gains[best.feature] += best.merit - splitter.squares / splitter.weight;
    const middle = splitter.partition(this.#members, start, end);
    this.#branch(left, start, middle, level + 1, random);
    this.#branch(left + 1, middle, end, level + 1, random);
  }

  #findSplit(start: number, end: number, random: Random): void {
    const deck = this.#deck;
    const shape = this.#shape;
    for (let drawn = 0, tried = 0; drawn < deck.length && tried < shape.tried; drawn++) {
      const other = shape.tried < deck.length ? drawn + random.below(deck.length - drawn) : drawn;
      const feature = deck[other];
      deck[other] = deck[drawn];
      deck[drawn] = feature;
      if (this.#splitter.consider(feature, this.#members, start, end, shape.leaf)) tried++;
    }
  }

  /** Fills in the node as a leaf, and says whether it is mixed. */
  #describe(node: number, start: number, end: number): boolean {
    const tree = this.#tree;
    const splitter = this.#splitter;
    const members = this.#members;
    const { amounts, totals } = splitter;
    splitter.begin(members, start, end);
    let secondMoment = 0;
    for (let at = start; at < end; at++) secondMoment += amounts[members[at]] * this.#units[members[at]];
    const impurity = (secondMoment - splitter.squares / splitter.weight) / splitter.weight;
    tree.children[node] = 0;
    tree.features[node] = 0;
    tree.thresholds[node] = 0;
    tree.samples[node] = end - start;
    tree.impurities[node] = Math.max(0, impurity);
    for (let slot = 0; slot < totals.length; slot++) {
      tree.values.values[node * totals.length + slot] = this.#centre + totals[slot] / splitter.weight;
    }
    return impurity * splitter.weight > PURE * secondMoment;
  }
}
