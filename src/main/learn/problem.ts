import { balancingWeights, type Examples } from './examples.ts';
import { linearMap } from './linearMap.ts';
import { transpose } from './matrix.ts';
import { oneHot } from './probabilities.ts';
import { type Mapping, UNCHANGED } from './transform.ts';

/** Examples as a method meets them: `classCount` counts only the classes that occur, numbered without gaps. */
export interface Problem extends Examples {
  /** One for each sample, averaging 1. */
  readonly weights: Float64Array;
  readonly seed: number;
}

/** The problem to solve, and the way back from its outputs to the project's classes. */
export function frame(
  examples: Examples,
  { seed, balanced }: { seed: number; balanced: boolean },
): { problem: Problem; restore: Mapping } {
  const { rows, targets, classCount } = examples;
  const weights =
    balanced && classCount !== undefined ? balancingWeights(targets) : new Float64Array(rows.rows).fill(1);
  const present = [...new Set(targets)].sort((a, b) => a - b);
  if (classCount === undefined || classCount === present.length) {
    return { problem: { rows, targets, classCount, weights, seed }, restore: UNCHANGED };
  }
  return {
    problem: {
      rows,
      targets: targets.map((label) => present.indexOf(label)),
      classCount: present.length,
      weights,
      seed,
    },
    restore: linearMap(transpose(oneHot(present, classCount))),
  };
}
