import { range } from '../../shared/vector.ts';
import type { Random } from '../learn/random.ts';

export interface PlannedCup {
  sample: number;
  replicate: number;
  code: string;
}

/**
 * Williams's design: over all its rows, each sample comes equally often in each place and straight after each other.
 * An odd number of samples needs the square's mirror image too.
 */
function williamsRows(samples: number): number[][] {
  const first = range(samples).map((place) => (place % 2 ? (place + 1) / 2 : samples - place / 2));
  const square = range(samples).map((shift) => first.map((sample) => (sample + shift) % samples));
  return samples % 2 ? [...square, ...square.map((row) => row.toReversed())] : square;
}

/** For each taster, their cups in serving order. A sample has another code in each replicate. */
export function servingPlan(
  size: Record<'tasters' | 'samples' | 'replicates', number>,
  random: Random,
): PlannedCup[][] {
  const rows = williamsRows(size.samples);
  const samples = random.shuffled(range(size.samples));
  const codes = random.shuffled(range(900)).map((code) => String(100 + code));
  // Rows are dealt in turn, so that a design that the tasters cannot complete is carried on by the next replicate.
  const rowOf = (taster: number, replicate: number): number[] => {
    const stride = size.tasters % rows.length || 1;
    return rows[(taster + replicate * stride) % rows.length];
  };
  return random.shuffled(range(size.tasters)).map((taster) =>
    range(size.replicates).flatMap((replicate) =>
      rowOf(taster, replicate).map((slot) => ({
        sample: samples[slot],
        replicate: replicate + 1,
        code: codes[replicate * size.samples + slot],
      })),
    ),
  );
}
