import { positionsByValue, range } from '../../../shared/vector.ts';
import { Random } from '../random.ts';
import type { Group } from './splits.ts';

export interface Interval {
  low: number;
  high: number;
}

const RESAMPLES = 1000;
const TAIL = 0.025;

/**
 * The 95% percentile bootstrap of each figure of `statistics`, which is told how many times each sample counts. Whole
 * groups are drawn, because samples of one lot err together. One group says nothing of the next, so it has no intervals.
 */
export function groupIntervals(
  groups: readonly Group[],
  statistics: (times: Int32Array) => number[],
  seed = 0,
): Interval[] {
  const members = positionsByValue(groups);
  if (members.length < 2) return [];
  const random = new Random(seed);
  const [places, times, drawn] = [groups, groups, members].map(({ length }) => new Int32Array(length));
  for (const [place, samples] of members.entries()) for (const sample of samples) places[sample] = place;
  const draws = range(RESAMPLES).map(() => {
    drawn.fill(0);
    for (let count = members.length; count > 0; count--) drawn[random.below(members.length)]++;
    for (let sample = 0; sample < groups.length; sample++) times[sample] = drawn[places[sample]];
    return statistics(times);
  });
  return draws[0].map((_, place) => {
    const figures = Float64Array.from(draws, (draw) => draw[place]).sort();
    return { low: figures[RESAMPLES * TAIL], high: figures[RESAMPLES * (1 - TAIL) - 1] };
  });
}

/**
 * A bootstrap knows only the groups that were seen, so at a perfect score it has no width. But `count` groups can, one
 * time in 40, all miss a kind that makes up 1 − 0.025^(1/count) of groups (Clopper and Pearson's bound). This widens the
 * interval of a `rate` until it allows for such groups scoring as badly as `chance`, or perfectly.
 */
export function allowingForUnseen({ low, high }: Interval, rate: number, chance: number, count: number): Interval {
  const unseen = 1 - TAIL ** (1 / count);
  return {
    low: Math.min(low, rate - unseen * Math.max(0, rate - chance)),
    high: Math.max(high, rate + unseen * (1 - rate)),
  };
}
