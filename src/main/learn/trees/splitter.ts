import { rowOf, transpose } from '../matrix.ts';
import type { Problem } from '../problem.ts';

/** One feature, sorted once for the whole forest. */
interface SortedFeature {
  /** Each row's place in the order. */
  places: Int32Array;
  /** The row, and its value, at each place. */
  rows: Int32Array;
  values: Float32Array;
}

/**
 * Just past the middle of the gap. A whole-numbered feature often falls exactly in the middle, where rounding
 * would send it left in one runtime and right in another.
 */
const THRESHOLD_PLACE = 0.500977;
/** A new split must win by more than rounding, or the order of the rows would decide between equal ones. */
const CLEAR_WIN = 1 + 1e-12;
const ROW_BITS = 2 ** 29 - 1;

/**
 * Finds a node's best split. Gini and variance are one criterion here: each row adds an amount to a slot (its
 * weight to its class, or its weighted target to slot 0), and the best split has the largest
 * Σ slot² / weight over its two sides.
 */
export class Splitter {
  /** The best split since `begin`; `feature` is −1 while there is none. */
  readonly best = { feature: -1, threshold: 0, lastLeftPlace: 0, merit: 0 };
  /** The node's total in each slot. */
  readonly totals: Float64Array;
  readonly weights: Float64Array;
  readonly amounts: Float64Array;
  readonly #slots: Int32Array;
  readonly #sorted: SortedFeature[];
  readonly #left: Float64Array;
  readonly #marks: Int32Array;
  readonly #places: Int32Array;
  /** The node's total weight, and the sum of its squared totals. */
  weight = 0;
  squares = 0;

  constructor({ rows, targets, classCount }: Problem) {
    const byFeature = transpose(rows);
    this.#sorted = Array.from({ length: rows.columns }, (_, feature) => sortFeature(rowOf(byFeature, feature)));
    this.#slots = classCount === undefined ? new Int32Array(rows.rows) : Int32Array.from(targets);
    this.weights = new Float64Array(rows.rows);
    this.amounts = new Float64Array(rows.rows);
    this.totals = new Float64Array(classCount ?? 1);
    this.#left = new Float64Array(classCount ?? 1);
    this.#marks = new Int32Array(Math.ceil(rows.rows / 32));
    this.#places = new Int32Array(rows.rows);
  }

  /** Turns to the node that holds members[start, end). */
  begin(members: Int32Array, start: number, end: number): void {
    const { totals, weights, amounts } = this;
    totals.fill(0);
    let weight = 0;
    for (let at = start; at < end; at++) {
      totals[this.#slots[members[at]]] += amounts[members[at]];
      weight += weights[members[at]];
    }
    this.weight = weight;
    this.squares = 0;
    for (const total of totals) this.squares += total * total;
    this.best.feature = -1;
    this.best.merit = -1;
  }

  /** Tries every threshold of one feature. False if the feature is constant in this node. */
  consider(feature: number, members: Int32Array, start: number, end: number, leastLeaf: number): boolean {
    const { rows, values } = this.#sorted[feature];
    const places = this.#order(feature, members, start, end);
    const count = end - start;
    if (values[places[0]] === values[places[count - 1]]) return false;
    const { totals, weights, amounts, weight } = this;
    const slots = this.#slots;
    const left = this.#left;
    for (let slot = 0; slot < left.length; slot++) left[slot] = 0;
    let leftWeight = 0;
    let leftSquares = 0;
    let rightSquares = this.squares;
    let toBeat = this.best.merit * CLEAR_WIN;
    let bestAt = -1;
    for (let at = 0; at < count - leastLeaf; at++) {
      const row = rows[places[at]];
      const slot = slots[row];
      const amount = amounts[row];
      leftSquares += amount * (2 * left[slot] + amount);
      rightSquares += amount * (amount - 2 * (totals[slot] - left[slot]));
      left[slot] += amount;
      leftWeight += weights[row];
      const rightWeight = weight - leftWeight;
      const better = leftSquares * rightWeight + rightSquares * leftWeight > toBeat * leftWeight * rightWeight;
      if (better && at + 1 >= leastLeaf && values[places[at]] < values[places[at + 1]]) {
        toBeat = (leftSquares / leftWeight + rightSquares / rightWeight) * CLEAR_WIN;
        bestAt = at;
      }
    }
    if (bestAt >= 0) this.#keep(feature, places[bestAt], places[bestAt + 1], toBeat / CLEAR_WIN);
    return true;
  }

  /** Moves the rows that go left to the front, and returns where the others begin. */
  partition(members: Int32Array, start: number, end: number): number {
    const { places } = this.#sorted[this.best.feature];
    let middle = start;
    for (let at = start; at < end; at++) {
      const row = members[at];
      members[at] = members[middle];
      members[middle] = row;
      middle += Number(places[row] <= this.best.lastLeftPlace);
    }
    return middle;
  }

  #keep(feature: number, lastLeftPlace: number, firstRightPlace: number, merit: number): void {
    const { values } = this.#sorted[feature];
    const low = values[lastLeftPlace];
    const threshold = Math.fround(low + THRESHOLD_PLACE * (values[firstRightPlace] - low));
    this.best.feature = feature;
    this.best.threshold = threshold < values[firstRightPlace] ? threshold : low;
    this.best.lastLeftPlace = lastLeftPlace;
    this.best.merit = merit;
  }

  /** The members' places, rising. Marking them in a bit set and reading it back sorts without comparing. */
  #order(feature: number, members: Int32Array, start: number, end: number): Int32Array {
    const { places } = this.#sorted[feature];
    const marks = this.#marks;
    const ordered = this.#places;
    // For a handful of rows, inserting each is quicker than reading the whole set.
    if ((end - start) ** 2 < 4 * marks.length) {
      for (let count = 0; count < end - start; count++) {
        const place = places[members[start + count]];
        let at = count;
        for (; at > 0 && ordered[at - 1] > place; at--) ordered[at] = ordered[at - 1];
        ordered[at] = place;
      }
      return ordered;
    }
    for (let at = start; at < end; at++) {
      const place = places[members[at]];
      marks[place >> 5] |= 1 << place;
    }
    for (let word = 0, count = 0; count < end - start; word++) {
      for (let bits = marks[word]; bits !== 0; bits &= bits - 1) {
        ordered[count++] = word * 32 + 31 - Math.clz32(bits & -bits);
      }
      marks[word] = 0;
    }
    return ordered;
  }
}

/** A float32 widened to float64 leaves its low 29 bits free. With the row there, a plain numeric sort does it all. */
function sortFeature(column: Float64Array): SortedFeature {
  const keys = new Float64Array(new Float32Array(column));
  const words = new Int32Array(keys.buffer);
  for (let row = 0; row < keys.length; row++) words[2 * row] |= row;
  keys.sort();
  const [places, rows] = [new Int32Array(keys.length), new Int32Array(keys.length)];
  for (let place = 0; place < keys.length; place++) {
    rows[place] = words[2 * place] & ROW_BITS;
    words[2 * place] &= ~ROW_BITS;
    places[rows[place]] = place;
  }
  return { places, rows, values: new Float32Array(keys) };
}
