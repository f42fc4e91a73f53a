import { evenlySpaced } from '../../../shared/chunks.ts';
import { positionsByValue } from '../../../shared/vector.ts';
import type { FoldRunner } from '../../learn/evaluation/fold.ts';
import type { Matrix } from '../../learn/matrix.ts';
import type { Method } from '../composed/composition.ts';
import { tableTrainer } from '../composed/trainer.ts';
import { lessonWithin, strataOf } from '../lesson.ts';
import type { Trainer } from '../recipe.ts';
import type { Embedder } from './embedder.ts';

/** All that the learner would draw. Drawing them first spares each fold a copy of the rest. */
const MOST_SAMPLES = 3000;

/** Kernel ridge regression: a point or more above a linear head, as quick to fit, and it learns numbers too. */
const LEARNERS: Method['learners'] = [0.25, 0.5].flatMap((relativeGamma) =>
  [10, 30].map((c) => ({ name: 'ls-svm', settings: { c, relativeGamma } })),
);

/** Trains a head on embeddings that are at hand: `rows` has one for each sample. */
export function headTrainer({ inputs, toGraph }: Embedder, rows: Matrix, runFold: FoldRunner): Trainer {
  const method: Method = { projection: 'none', components: null, learners: LEARNERS, folds: 3, studies: [] };
  const { fit } = tableTrainer({ inputs, toGraph, rows, features: [], patches: 1 }, method, runFold);
  return {
    fit(lesson, task) {
      if (lesson.samples.length <= MOST_SAMPLES) return fit(lesson, task);
      const strata = positionsByValue(strataOf(lesson));
      const drawn = strata.flatMap((members) => evenlySpaced(members, Math.ceil(MOST_SAMPLES / strata.length)));
      return fit(lessonWithin(lesson, drawn), task);
    },
  };
}
