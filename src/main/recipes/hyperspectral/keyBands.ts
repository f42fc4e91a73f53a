import { mean, range, sum } from '../../../shared/vector.ts';
import type { BandComponents } from '../../learn/bandComponents.ts';
import { rowOf, takeRows } from '../../learn/matrix.ts';

const VARIANCE = 0.95;
/** The first component is mostly brightness, and can reach that share alone. */
const LEAST_COMPONENTS = 2;
/** As a share of the bands: 20 nm for a camera of 400 to 1000 nm. Nearer neighbours show the same picture. */
const APART = 1 / 30;

/** The components that together reach 95% of the variance. */
export function leading({ explained, loadings }: BandComponents): BandComponents {
  const kept = range(explained.length).filter((at) => at < LEAST_COMPONENTS || sum(explained.slice(0, at)) < VARIANCE);
  return { explained: explained.slice(0, kept.length), loadings: takeRows(loadings, kept) };
}

/** A moving mean over about a fiftieth of the bands, so that one band's noise is no peak. */
function smoothed(loadings: Float64Array): Float64Array {
  const reach = Math.floor(loadings.length / 100);
  return loadings.map((_, band) => mean(loadings.subarray(Math.max(0, band - reach), band + reach + 1)));
}

/** How far one must descend from a point before reaching higher ground or an end; 0 unless it is a peak. */
function prominenceOf(heights: Float64Array, peak: number): number {
  const valley = (step: number): number => {
    let lowest = heights[peak];
    for (let at = peak; heights[at] <= heights[peak]; at += step) lowest = Math.min(lowest, heights[at]);
    return lowest;
  };
  return heights[peak] - Math.max(valley(-1), valley(1));
}

/**
 * The bands at the strongest peaks and troughs of the loadings, kept apart, in order. Strength is prominence times the
 * component's deviation, so ripples on a plateau count for little. Where extremes run out, large loadings follow.
 */
export function keyBands({ explained, loadings }: BandComponents, count: number): number[] {
  const candidates = explained.flatMap((share, component) => {
    const heights = smoothed(rowOf(loadings, component)).map((loading) => Math.abs(loading) * Math.sqrt(share));
    return Array.from(heights, (height, band) => ({ band, height, strength: prominenceOf(heights, band) }));
  });
  const chosen: number[] = [];
  for (const { band } of candidates.sort((a, b) => b.strength - a.strength || b.height - a.height)) {
    if (chosen.length < count && chosen.every((other) => Math.abs(other - band) > APART * loadings.columns))
      chosen.push(band);
  }
  return chosen.sort((a, b) => a - b);
}
