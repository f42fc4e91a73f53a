import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { groupIntervals } from '../../src/main/learn/evaluation/interval.ts';
import { kennardStone } from '../../src/main/learn/evaluation/kennardStone.ts';
import {
  bandsOf,
  groupHoldOut,
  leaveOneOut,
  stratifiedFolds,
  stratifiedGroupFolds,
} from '../../src/main/learn/evaluation/splits.ts';
import { fromRows } from '../../src/main/learn/matrix.ts';
import { intervalsOf } from '../../src/main/training/scores.ts';
import { mean, pick, range } from '../../src/shared/vector.ts';

const samples = fc.array(fc.record({ label: fc.nat(3), lot: fc.nat(12) }), {
  minLength: 6,
  maxLength: 80,
  size: 'max',
});
const foldCounts = fc.integer({ min: 2, max: 6 });
const holds = (property) => fc.assert(property, { seed: 1, numRuns: 200 });
const rising = (positions) => positions.toSorted((a, b) => a - b);
const spread = (counts) => Math.max(...counts) - Math.min(...counts);

function expectPartition({ train, test }, count) {
  expect(rising([...train, ...test])).toEqual(range(count));
  expect(Math.min(train.length, test.length)).toBeGreaterThan(0);
}

function expectFolds(splits, count) {
  for (const split of splits) expectPartition(split, count);
  expect(rising(splits.flatMap(({ test }) => test))).toEqual(range(count));
}

function expectLotsWhole({ train, test }, lots) {
  expect(new Set(pick(lots, train)).isDisjointFrom(new Set(pick(lots, test)))).toBe(true);
}

test('stratified folds test each sample once, and differ by at most one in size and in each class', () => {
  holds(
    fc.property(samples, foldCounts, fc.nat(), (rows, foldCount, seed) => {
      const labels = rows.map(({ label }) => label);
      const splits = stratifiedFolds(labels, foldCount, seed);
      expectFolds(splits, rows.length);
      expect(spread(splits.map(({ test }) => test.length))).toBeLessThan(2);
      for (const label of range(4)) {
        expect(spread(splits.map(({ test }) => test.filter((row) => labels[row] === label).length))).toBeLessThan(2);
      }
    }),
  );
});

test('group folds and the hold-out never part a lot and leave no side empty', () => {
  holds(
    fc.property(samples, foldCounts, fc.nat(), (rows, foldCount, seed) => {
      const [labels, lots] = [rows.map(({ label }) => label), rows.map(({ lot }) => `lot ${lot}`)];
      fc.pre(new Set(lots).size >= foldCount);
      const splits = stratifiedGroupFolds(labels, lots, foldCount, seed);
      expect(stratifiedGroupFolds(labels, lots, foldCount, seed)).toEqual(splits);
      expectFolds(splits, rows.length);
      const holdOut = groupHoldOut(labels, lots, 1 / foldCount, seed);
      expectPartition(holdOut, rows.length);
      for (const split of [...splits, holdOut]) expectLotsWhole(split, lots);
    }),
  );
});

test('where lots are of one class, a class with enough lots reaches every fold', () => {
  holds(
    fc.property(samples, foldCounts, (rows, foldCount) => {
      const [labels, lots] = [rows.map(({ label }) => label), rows.map(({ label, lot }) => `${label}/${lot}`)];
      fc.pre(new Set(lots).size >= foldCount);
      const splits = stratifiedGroupFolds(labels, lots, foldCount);
      for (const label of new Set(labels)) {
        const lotCount = new Set(lots.filter((_, row) => labels[row] === label)).size;
        const reached = splits.filter(({ test }) => pick(labels, test).includes(label)).length;
        expect(reached).toBe(Math.min(foldCount, lotCount));
      }
    }),
  );
});

test('a hold-out takes its share of each class, and another seed takes other lots', () => {
  const lots = range(200).map((row) => row >> 1);
  const labels = lots.map((lot) => Number(lot < 20));
  const { test: held } = groupHoldOut(labels, lots, 0.2);
  expect([held.length, pick(labels, held).filter(Boolean).length]).toEqual([40, 8]);
  expect(groupHoldOut(labels, lots, 0.2, 1).test).not.toEqual(held);
});

test('leave-one-out', () => {
  expect(leaveOneOut(3).map(({ test }) => test)).toEqual([[0], [1], [2]]);
  expectFolds(leaveOneOut(3), 3);
});

test('Kennard-Stone trains on the extremes of each class', () => {
  const rows = fromRows([[0], [1], [5], [10], [11], [15]]);
  expect(kennardStone(rows, 1 / 3, [0, 0, 0, 1, 1, 1])).toEqual({ train: [0, 2, 3, 5], test: [1, 4] });
  expectPartition(kennardStone(fromRows([[1], [1], [1], [1]]), 0.5), 4);
});

test('a numeric target is banded by its quartiles', () => {
  expect(bandsOf([90, 61, 75, 60, 82, 99, 70, 85])).toEqual([3, 0, 1, 0, 2, 3, 1, 2]);
});

test('an impossible split gives both numbers', () => {
  expect(() => stratifiedGroupFolds([0, 1, 0], ['a', 'b', 'a'], 5)).toThrow('at least 5 lots, but there are 2');
  expect(() => stratifiedFolds([0, 1, 0], 10)).toThrow('at least 10 samples, but there are 3');
  expect(() => stratifiedFolds([0, 1, 0], 1)).toThrow('2 parts or more, not 1');
  expect(() => groupHoldOut([0, 1], [1, 2], 20)).toThrow('between 0 and 1, but is 20');
  expect(() => leaveOneOut(1)).toThrow('at least 2 samples, but there are 1');
});

test('the interval follows the number of lots, not of samples', () => {
  const hits = range(400).map((row) => Number(row < 200));
  const accuracy = (times) => [mean(hits.map((hit, row) => hit * times[row]))];
  // The binomial's central 95%: of 400 draws, 0.5 ± 0.049; of 10, from 2 to 8.
  expect(groupIntervals(range(400), accuracy)).toEqual([
    { low: expect.closeTo(0.451, 2), high: expect.closeTo(0.549, 2) },
  ]);
  expect(
    groupIntervals(
      range(400).map((row) => Math.floor(row / 40)),
      accuracy,
    ),
  ).toEqual([{ low: 0.2, high: 0.8 }]);
  expect(groupIntervals(['a', 'a'], accuracy)).toEqual([]);
});

test('a perfect score has an interval, which narrows with more lots', () => {
  const lowFrom = (lots: number) => {
    const truth = range(200).map((row) => row % 2);
    const groups = range(200).map((row) => Math.floor((row * lots) / 200));
    return intervalsOf(truth, truth, groups, 2).balancedAccuracy?.low;
  };
  // Halfway from chance to scipy's binomtest(n, n).proportion_ci().low, which is 0.4782 and 0.9119.
  expect([lowFrom(5), lowFrom(40)]).toEqual([expect.closeTo(0.7391, 3), expect.closeTo(0.956, 3)]);
});
