/** Counts of the levels 0 to 255. */
export function histogramOf(scores: Float32Array, levelOf: (score: number) => number): Uint32Array {
  const counts = new Uint32Array(256);
  for (let at = 0; at < scores.length; at++) counts[levelOf(scores[at])]++;
  return counts;
}

/** The median of the levels from `from` up to but not including `to`; `from` if there are none. */
function medianLevel(counts: Uint32Array, from = 0, to = 256): number {
  let remaining = counts.subarray(from, to).reduce((sum, count) => sum + count, 0) / 2;
  let level = from;
  while (remaining > counts[level]) remaining -= counts[level++];
  return level;
}

/** The highest level of the lower class, where the variance between the two is greatest (Otsu, 1979). */
export function otsuThreshold(counts: Uint32Array): number {
  const total = counts.reduce((sum, count) => sum + count, 0);
  const totalSum = counts.reduce((sum, count, level) => sum + count * level, 0);
  let [below, belowSum, greatest, threshold] = [0, 0, 0, 0];
  for (let level = 0; level < 255; level++) {
    below += counts[level];
    belowSum += counts[level] * level;
    const variance = (totalSum * below - belowSum * total) ** 2 / (below * (total - below));
    if (variance > greatest) [greatest, threshold] = [variance, level];
  }
  return threshold;
}

const LEAST_CONTRAST = 10;
/** Nothing that differs by more is background, however much more other pieces differ. */
const SURE_CONTRAST = 36;
const NOISE_FACTOR = 4;

/** The least contrast that the background's own noise does not reach. */
export function noiseFloor(counts: Uint32Array): number {
  return Math.max(LEAST_CONTRAST, NOISE_FACTOR * (medianLevel(counts, 0, 2 * LEAST_CONTRAST) + 0.5));
}

/**
 * Half the pieces' median contrast, which is where a blurred edge truly lies. Unlike Otsu's threshold it does not
 * depend on how many pieces there are, and it stays above the noise when there are none.
 */
export function contrastThreshold(counts: Uint32Array): number {
  const floor = noiseFloor(counts);
  let threshold = Math.max(floor, otsuThreshold(counts));
  for (let round = 0; round < 3; round++) {
    threshold = Math.max(floor, Math.min(SURE_CONTRAST, medianLevel(counts, Math.ceil(threshold)) / 2));
  }
  return threshold;
}
