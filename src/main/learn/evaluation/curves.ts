import { mean, positionsByValue, range } from '../../../shared/vector.ts';
import type { Examples } from '../examples.ts';
import { stackRows, takeRows } from '../matrix.ts';
import type { Pipeline } from '../pipeline.ts';
import { Random } from '../random.ts';
import { type FoldRunner, runFold } from './fold.ts';
import { scoreOutputs } from './search.ts';
import type { Split } from './splits.ts';

/** Balanced accuracy or R², on samples trained on and on samples held out. A wide gap means overfitting. */
export interface CurvePoint {
  training: number;
  validation: number;
}

/** Enough training samples to score in each fold; scoring all would cost more than the fits. */
const TRAINING_SAMPLE = 500;

/** A point for each candidate; make them with `acrossGrid` over one setting. */
export async function validationCurve(
  candidates: readonly Pipeline[],
  examples: Examples,
  splits: readonly Split[],
  run: FoldRunner = runFold,
): Promise<CurvePoint[]> {
  const seen = splits.map(({ train }) => thin(examples, train, TRAINING_SAMPLE / train.length));
  const folds = await Promise.all(
    splits.map(({ train, test }, fold) =>
      run({ candidates, examples, split: { train, test: [...seen[fold], ...test] } }),
    ),
  );
  return candidates.map((_, candidate) => {
    const score = (sides: (readonly number[])[], start: (fold: number) => number): number => {
      const parts = sides.map((side, fold) =>
        takeRows(
          folds[fold][candidate],
          range(side.length).map((row) => start(fold) + row),
        ),
      );
      return scoreOutputs(examples, sides.flat(), stackRows(parts));
    };
    const held = splits.map(({ test }) => test);
    return { training: score(seen, () => 0), validation: score(held, (fold) => seen[fold].length) };
  });
}

/** A point for each share of the training rows; `samples` is how many a fold then trained on, on average. */
export function learningCurve(
  pipeline: Pipeline,
  examples: Examples,
  splits: readonly Split[],
  run: FoldRunner = runFold,
  shares: readonly number[] = [0.1, 0.25, 0.5, 0.75, 1],
): Promise<(CurvePoint & { samples: number })[]> {
  return Promise.all(
    shares.map(async (share) => {
      const smaller = splits.map(({ train, test }) => ({ train: thin(examples, train, share), test }));
      const [point] = await validationCurve([pipeline], examples, smaller, run);
      return { samples: Math.round(mean(smaller.map(({ train }) => train.length))), ...point };
    }),
  );
}

/** A share of each class. A smaller share is part of a larger one. */
function thin({ targets, classCount }: Examples, samples: readonly number[], share: number): number[] {
  const random = new Random(0);
  return positionsByValue(samples.map((sample) => (classCount === undefined ? 0 : targets[sample])))
    .flatMap((members) => random.shuffled(members).slice(0, Math.ceil(share * members.length)))
    .map((place) => samples[place])
    .sort((a, b) => a - b);
}
