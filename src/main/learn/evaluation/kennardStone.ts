import { argMax, pick, positionsByValue, range } from '../../../shared/vector.ts';
import { type Matrix, rowOf, takeRows } from '../matrix.ts';
import { checkFolds, checkTestShare, type Split, splitOff } from './splits.ts';

/** Time is quadratic, so a larger class is dealt into parts of at most this size, and each is spanned by itself. */
const MOST_ROWS = 1000;

/**
 * Trains on the samples that span the feature space: the two furthest apart, then always the one furthest from
 * those chosen. With `labels`, within each class. Scale the rows first.
 */
export function kennardStone(rows: Matrix, testShare: number, labels?: readonly number[]): Split {
  checkTestShare(testShare);
  const classes = labels ? positionsByValue(labels) : [range(rows.rows)];
  checkFolds(2, Math.max(0, ...classes.map((members) => members.length)), 'samples of one class', '同类样本');
  const chosen = classes.flatMap(dealt).flatMap((members) => {
    const count = Math.max(1, Math.min(members.length - 1, Math.round(members.length * (1 - testShare))));
    return pick(members, spanningRows(takeRows(rows, members), count));
  });
  const { train, test } = splitOff(chosen, rows.rows);
  return { train: test, test: train };
}

function dealt(members: number[]): number[][] {
  const parts = Math.ceil(members.length / MOST_ROWS);
  return [...Map.groupBy(members, (_, place) => place % parts).values()];
}

function spanningRows(table: Matrix, count: number): number[] {
  const rows = range(table.rows).map((row) => rowOf(table, row));
  const gaps = new Float64Array(rows.length).fill(Infinity);
  const chosen: number[] = [];
  for (let next = endOfWidestPair(rows); chosen.length < count; next = argMax(gaps)) {
    chosen.push(next);
    gaps[next] = -1;
    for (const [index, row] of rows.entries()) gaps[index] = Math.min(gaps[index], squaredDistance(row, rows[next]));
  }
  return chosen;
}

function endOfWidestPair(rows: readonly Float64Array[]): number {
  const widest = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) {
    for (let j = i + 1; j < rows.length; j++) widest[i] = Math.max(widest[i], squaredDistance(rows[i], rows[j]));
  }
  return argMax(widest);
}

function squaredDistance(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let index = 0; index < a.length; index++) total += (a[index] - b[index]) * (a[index] - b[index]);
  return total;
}
