import { argMax } from '../../shared/vector.ts';
import type { Manifest } from './manifest.ts';

export type Policy = Pick<Manifest, 'ejection'> & { classes: readonly { eject: boolean }[] };

/** Whether a sorter blows out a piece with these probabilities. */
export function ejects({ classes, ejection }: Policy, probabilities: ArrayLike<number>, novelty?: number): boolean {
  if (ejection.novelty !== null && novelty !== undefined && novelty > ejection.novelty) return true;
  if (!classes.some(({ eject }) => eject)) return false;
  if (ejection.threshold === null) return classes[argMax(probabilities)].eject;
  return ejectShare(classes, probabilities) >= ejection.threshold;
}

/** The probability that a piece is of any class that is ejected. */
export function ejectShare(classes: Policy['classes'], probabilities: ArrayLike<number>): number {
  return classes.reduce((sum, { eject }, index) => sum + (eject ? probabilities[index] : 0), 0);
}
