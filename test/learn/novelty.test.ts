import { expect, test } from 'vitest';
import { stratifiedGroupFolds } from '../../src/main/learn/evaluation/splits.ts';
import { fromRows, type Matrix, takeRows, toRows } from '../../src/main/learn/matrix.ts';
import { fitNovelty } from '../../src/main/learn/novelty.ts';
import { Random } from '../../src/main/learn/random.ts';
import { mean, range } from '../../src/shared/vector.ts';

const COLUMNS = 6;
const LOT = 50;
const random = new Random(0);
const axes = range(COLUMNS).map((row) => range(COLUMNS).map((column) => 0.01 * Number(row === column)));

/** Two classes in turn. Each lot lies a little to one side, and now and then a sample far out. */
function lots(count: number, shift = (_column: number) => 0) {
  return fromRows(
    range(count).flatMap(() => {
      const own = range(COLUMNS).map((column) => random.normal() + shift(column));
      return range(LOT).map((row) => own.map((at) => at + 8 * (row % 2) + random.normal() * (row % 13 ? 1 : 3)));
    }),
  );
}

function shareFlagged(allowances: number[][]) {
  const rows = lots(30);
  const [strata, groups] = [
    range(rows.rows).map((row) => row % 2),
    range(rows.rows).map((row) => Math.floor(row / LOT)),
  ];
  const { apply } = fitNovelty(rows, strata, stratifiedGroupFolds(strata, groups, 5, 0), fromRows(allowances));
  return (samples: Matrix) => mean(toRows(apply(samples)).map(([novelty]) => Number(novelty > 1)));
}

test('novelty passes about 98.5% of new lots, though their tails are long, and catches samples from elsewhere', () => {
  const flagged = shareFlagged(axes);
  expect(Math.abs(flagged(lots(100)) - 0.015)).toBeLessThan(0.008);
  expect(flagged(lots(10, (column) => 12 * (column % 2)))).toBeGreaterThan(0.95);
});

test('a change that is allowed for raises no alarm, and any other still does', () => {
  const along = (axis: number) => (column: number) => 25 * Number(column === axis);
  const flagged = shareFlagged([...axes, range(COLUMNS).map(along(0))]);
  expect(flagged(lots(40, along(0)))).toBeLessThan(0.03);
  expect(flagged(lots(10, along(1)))).toBeGreaterThan(0.95);
});

test('ten samples of one lot call few more of that lot unknown than many would', () => {
  const shares = range(60).map(() => {
    const lot = fromRows(range(210).map(() => range(COLUMNS).map(() => random.normal())));
    const [strata, groups] = [range(10).map(() => 0), range(10)];
    const splits = stratifiedGroupFolds(strata, groups, 5, 0);
    const noise = fromRows(axes.map((axis) => axis.map((length) => 50 * length)));
    const { values } = fitNovelty(takeRows(lot, groups), strata, splits, noise).apply(lot);
    return mean([...values.subarray(10)].map((novelty) => Number(novelty > 1)));
  });
  expect(mean(shares)).toBeLessThan(0.02);
});
