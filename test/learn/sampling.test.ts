// Every lot here is simulated.
import { expect, test } from 'vitest';
import { Random } from '../../src/main/learn/random.ts';
import { meanOfLot, percentileOfLot, shareOfLot } from '../../src/main/learn/sampling.ts';
import { mean, range } from '../../src/shared/vector.ts';

const oneTray = (values: number[]) => values.map((value) => ({ value, weight: 1, group: 0 }));

test('a share within one portion has Wilson’s interval', () => {
  const pieces = oneTray(range(1000));
  // (p + z²/2n ± z √(p(1 − p)/n + z²/4n²)) / (1 + z²/n), for p = 0.2 and p = 0
  expect(shareOfLot(pieces, (value) => value < 200)).toEqual({
    share: 0.2,
    low: expect.closeTo(0.1764, 3),
    high: expect.closeTo(0.2259, 3),
  });
  expect(shareOfLot(pieces, () => false).high).toBeCloseTo(0.003827, 5);
});

test.each([0, 0.15])('intervals cover the truth, with portions that differ by %d', (spread) => {
  const random = new Random(2);
  const trials = range(200).map(() => {
    const pieces = range(6).flatMap((group) => {
      const shift = spread * random.normal();
      return range(60).map(() => ({ value: shift + random.normal(), weight: random.between(0.2, 2), group }));
    });
    const { low, high } = shareOfLot(pieces, (value) => value < 0);
    return [meanOfLot(pieces), percentileOfLot(pieces, 0.5), { low: low - 0.5, high: high - 0.5 }];
  });
  for (const figure of range(3)) {
    const held = mean(trials.map((trial) => Number(trial[figure].low <= 0 && trial[figure].high >= 0)));
    expect(held).toBeGreaterThan(0.9);
    expect(held).toBeLessThan(1);
  }
});

test.each([8, 20, 100])('the intervals of the 10th and 90th percentiles cover the truth with %d pieces', (count) => {
  const random = new Random(3);
  const lots = range(400).map(() => oneTray(range(count).map(() => random.normal())));
  for (const [share, truth] of [
    [0.1, -1.2816],
    [0.9, 1.2816],
  ]) {
    const intervals = lots.map((pieces) => percentileOfLot(pieces, share));
    const held = mean(intervals.map(({ low, high }) => Number(low <= truth && high >= truth)));
    expect(held).toBeGreaterThan(0.9);
    expect(held).toBeLessThan(0.995);
  }
});
