import { Random } from '../random.ts';
import { positionsByValue } from '../vector.ts';
import type { Group } from './splits.ts';

export interface Interval {
  low: number;
  high: number;
}

const RESAMPLES = 1000;

/**
 * The 95% percentile bootstrap of `statistic`, which is given positions of samples. Whole groups are drawn,
 * because samples of one lot err together. One group says nothing of the next, so it has no interval.
 */
export function groupInterval(
  groups: readonly Group[],
  statistic: (samples: number[]) => number,
  seed = 0,
): Interval | undefined {
  const members = positionsByValue(groups);
  if (members.length < 2) return undefined;
  const random = new Random(seed);
  const figures = Float64Array.from({ length: RESAMPLES }, () => {
    const samples: number[] = [];
    for (const _ of members) for (const sample of members[random.below(members.length)]) samples.push(sample);
    return statistic(samples);
  }).sort();
  return { low: figures[RESAMPLES * 0.025], high: figures[RESAMPLES * 0.975 - 1] };
}
