// Means, shares and percentiles of a lot from its portions, with 95% intervals (Cochran, Sampling Techniques, ch. 9).
import type { Estimate, ShareEstimate } from '../../shared/inspection/result.ts';
import { sum } from '../../shared/vector.ts';

export interface Sampled {
  value: number;
  weight: number;
  /** Its portion. */
  group: number;
}

export interface SamplingOptions {
  /** The interval as it would be with so many times the portions, if they were like these. */
  times?: number;
}

const Z = 1.959964;
/** Degrees of freedom for the belief that portions are alike, without which two portions would say nothing. */
const PRIOR_FREEDOM = 2;

/** Student's 97.5% point, by Abramowitz and Stegun 26.7.5: within 1% from three degrees of freedom on. */
const student = (freedom: number): number => Z + 2.3723 / freedom + 2.8225 / freedom ** 2 + 2.5558 / freedom ** 3;

/** The weighted mean, half its interval, and Kish's effective number of observations. */
function spreadOf(observations: readonly Sampled[], times = 1): { mean: number; half: number; size: number } {
  const total = sum(observations.map(({ weight }) => weight));
  const mean = sum(observations.map(({ value, weight }) => value * weight)) / total;
  const gapOf = ({ value, weight }: Sampled): number => (weight * (value - mean)) / total;
  const varianceOf = (gaps: number[]): number =>
    (sum(gaps.map((gap) => gap ** 2)) * gaps.length) / Math.max(1, gaps.length - 1);
  const groups = [...Map.groupBy(observations, ({ group }) => group).values()];
  const within = varianceOf(observations.map(gapOf));
  const between = varianceOf(groups.map((group) => sum(group.map(gapOf))));
  const freedom = groups.length - 1;
  const variance = Math.max(within, (freedom * between + PRIOR_FREEDOM * within) / (freedom + PRIOR_FREEDOM));
  const point = freedom > 0 ? student(groups.length * times - 1 + PRIOR_FREEDOM) : Z;
  const size = (times * total ** 2) / sum(observations.map(({ weight }) => weight ** 2));
  return { mean, half: point * Math.sqrt(variance / times), size };
}

/**
 * @param options.bias The standard deviation of an error that all observations share, which no more portions lessen.
 * @param options.scatter The least that one portion is taken to differ from the next.
 */
export function meanOfLot(
  observations: readonly Sampled[],
  { times = 1, bias = 0, scatter = 0 }: SamplingOptions & { bias?: number; scatter?: number } = {},
): Estimate {
  const { mean, half } = spreadOf(observations, times);
  const portions = times * new Set(observations.map(({ group }) => group)).size;
  const reach = Math.hypot(Math.max(half, (Z * scatter) / Math.sqrt(portions)), Z * bias);
  return { value: mean, low: mean - reach, high: mean + reach };
}

/** The share of the weight whose value passes `test`: Wilson's interval, at the size that its variance stands for. */
export function shareOfLot(
  observations: readonly Sampled[],
  test: (value: number) => boolean,
  { times }: SamplingOptions = {},
): ShareEstimate {
  const marked = observations.map((one) => ({ ...one, value: Number(test(one.value)) }));
  const { mean: share, half, size } = spreadOf(marked, times);
  const room = half > 0 ? half ** 2 / (share * (1 - share)) : Z ** 2 / size;
  const reach = Math.sqrt(room * share * (1 - share) + room ** 2 / 4);
  const [low, high] = [-reach, reach].map((side) => (share + room / 2 + side) / (1 + room));
  return { share, low: Math.max(0, Math.min(share, low)), high: Math.min(1, Math.max(share, high)) };
}

/**
 * The least value with `share` of the weight at or below it, and Woodruff's (1952) interval. Under some 45 pieces that of
 * the 10th or 90th percentile passes the end of the sample, and goes on by a standard deviation for each tail's length.
 */
export function percentileOfLot(
  observations: readonly Sampled[],
  share: number,
  { times }: SamplingOptions = {},
): Estimate {
  const rising = observations.toSorted((a, b) => a.value - b.value);
  const total = sum(rising.map(({ weight }) => weight));
  const valueAt = (part: number): number => {
    let rest = part * total;
    for (const { value, weight } of rising) {
      rest -= weight;
      if (rest <= 0) return value;
    }
    return rising[rising.length - 1].value;
  };
  const value = valueAt(share);
  const { half: seen, size } = spreadOf(
    rising.map((one) => ({ ...one, value: Number(one.value <= value) })),
    times,
  );
  // Where the percentile is the largest value, the sample shows no spread about it. Half a piece is for continuity.
  const half = Math.max(seen, Z * Math.sqrt((share * (1 - share)) / size) + 0.5 / size);
  const { mean } = spreadOf(rising);
  const deviation = Math.sqrt(sum(rising.map((one) => one.weight * (one.value - mean) ** 2)) / total);
  const beyond = (tail: number): number => deviation * Math.max(0, half / tail - 1);
  return { value, low: valueAt(share - half) - beyond(share), high: valueAt(share + half) + beyond(1 - share) };
}
