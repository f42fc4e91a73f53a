import { upperMedian } from '../../shared/percentiles.ts';
import { range } from '../../shared/vector.ts';
import { type Matrix, matrix } from './matrix.ts';

/** Neighbouring bands show nearly the same picture, unless noise drowns it. */
const LEAST_CORRELATION = 0.8;
/** Times the noise of the median band. */
const LOUD = 4;
/** Bands on each side that are judged along with one, so that a single narrow feature is not taken for noise. */
const REACH = 2;

/** With fewer, neighbours lie too far apart to be alike. */
const LEAST_BANDS = 16;

/**
 * A covariance of bands, with zeros for the stretches that hold mostly noise. Where the lamp or the sensor fades, at the
 * ends of a spectrum, correction magnifies noise until it would supply the loadings' strongest peaks.
 */
export function withoutNoisyBands(covariance: Matrix): Matrix {
  const { rows: bands, values } = covariance;
  if (bands < LEAST_BANDS) return covariance;
  const variance = (band: number): number => values[band * bands + band];
  const correlations = range(bands).map((band) => {
    const neighbours = [band - 1, band + 1].filter((other) => other >= 0 && other < bands);
    const each = neighbours.map(
      (other) => values[band * bands + other] / Math.sqrt(variance(band) * variance(other)) || 0,
    );
    return Math.max(0, ...each);
  });
  const noise = correlations.map((correlation, band) => variance(band) * (1 - correlation));
  const usual = upperMedian(noise);
  const noisy = correlations.map(
    (correlation, band) =>
      correlation < LEAST_CORRELATION &&
      upperMedian(noise.slice(Math.max(0, band - REACH), band + REACH + 1)) > LOUD * usual,
  );
  return matrix(
    bands,
    bands,
    values.map((value, at) => (noisy[Math.floor(at / bands)] || noisy[at % bands] ? 0 : value)),
  );
}
