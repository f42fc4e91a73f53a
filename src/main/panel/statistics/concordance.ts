import { mean, sum } from '../../../shared/vector.ts';
import { chiSquaredP } from './distributions.ts';
import { finite, type Means, remainder, sumOfSquares, transposed } from './grid.ts';

export interface Concordance {
  /** Shrout and Fleiss's ICC(2,1): one taster's absolute agreement. */
  icc: number | null;
  /** ICC(2,k): that of the panel's mean. */
  iccOfMean: number | null;
  /** ICC(3,1), which forgives a taster for scoring high or low throughout. */
  iccConsistency: number | null;
  kendallW: number | null;
  kendallP: number | null;
  /** The complete block that the figures rest on. */
  tasters: number;
  samples: number;
}

export function concordance(means: Means): Concordance | null {
  const block = completeBlock(means);
  const [tasters, samples] = [block.length, block[0]?.length ?? 0];
  if (tasters < 2 || samples < 2) return null;
  return { ...intraclass(block), ...kendall(block), tasters, samples };
}

/** Leaves out either the tasters or the samples that have gaps, whichever keeps more scores. */
function completeBlock(means: Means): number[][] {
  const isFull = (row: (number | null)[]): row is number[] => !row.includes(null);
  const isUsed = (row: (number | null)[]): boolean => row.some((value) => value !== null);
  const bySample = transposed(means.filter(isUsed)).filter(isUsed);
  const blocks = [transposed(bySample.filter(isFull)), transposed(bySample).filter(isFull)];
  const [first, second] = blocks.map((block) => (block.length > 1 && block[0].length > 1 ? block.flat().length : 0));
  return blocks[first >= second ? 0 : 1];
}

function intraclass(block: number[][]): Pick<Concordance, 'icc' | 'iccOfMean' | 'iccConsistency'> {
  const [k, n] = [block.length, block[0].length];
  const ofSamples = k * sumOfSquares(transposed(block).map(mean));
  const ofTasters = n * sumOfSquares(block.map(mean));
  const [samples, tasters] = [ofSamples / (n - 1), ofTasters / (k - 1)];
  const error = remainder(sumOfSquares(block.flat()), ofSamples + ofTasters) / ((n - 1) * (k - 1));
  // Where tasters contradict each other the variance of the mean is estimated below zero, and the ratio would be over 1.
  const ofMean = samples + (tasters - error) / n;
  return {
    icc: finite((samples - error) / (samples + (k - 1) * error + (k * (tasters - error)) / n)),
    iccOfMean: ofMean > 0 ? finite((samples - error) / ofMean) : null,
    iccConsistency: finite((samples - error) / (samples + (k - 1) * error)),
  };
}

/** Dividing by the spread that the ranks really have is the usual correction for ties. The test is Friedman's. */
function kendall(block: number[][]): Pick<Concordance, 'kendallW' | 'kendallP'> {
  const [k, df] = [block.length, block[0].length - 1];
  const ranks = block.map(midRanks);
  const w = finite(sumOfSquares(transposed(ranks).map(sum)) / (k * sum(ranks.map(sumOfSquares))));
  return { kendallW: w, kendallP: w === null ? null : chiSquaredP(k * df * w, df) };
}

function midRanks(values: number[]): number[] {
  // Equal means of different replicates can differ in their last bit.
  const rounded = values.map((value) => Number(value.toPrecision(12)));
  const places = Map.groupBy(rounded.toSorted((a, b) => a - b).entries(), ([, value]) => value);
  const ranks = new Map(places.entries().map(([value, tied]) => [value, tied[0][0] + (tied.length + 1) / 2]));
  return rounded.map((value) => ranks.get(value) as number);
}
