import pLimit from 'p-limit';
import type { Task } from '../../shared/task.ts';
import { FOLDS } from '../learn/evaluation/splits.ts';
import { together } from './blended.ts';
import type { CrossFit, Model, Trainer } from './recipe.ts';
import { subsetOf } from './trainingSet.ts';

type Fit = Trainer['fit'];

/** The folds train side by side. Each has its own seed and checkpoint, and the first reports. */
async function fitFolds(fit: Fit, ...[trainingSet, splits, task]: Parameters<CrossFit>): Promise<Model[]> {
  const quiet: Task = { ...task, report: () => {} };
  const fits = splits.map(({ train }, fold) => {
    const own = { seed: trainingSet.seed + fold, checkpoint: trainingSet.checkpoint.part(`fold ${fold}`) };
    return fit({ ...subsetOf(trainingSet, train), ...own }, fold === 0 ? task : quiet);
  });
  // After a cancel, each has its checkpoint to save before the process ends.
  await Promise.allSettled(fits);
  return Promise.all(fits);
}

/** For a cheap fit: the model learns afresh from every sample. */
export function refitted(fit: Fit): CrossFit {
  // Each fit holds its own copy of the features, and shares its work among the cores.
  const inTurn = pLimit(1);
  return async (trainingSet, splits, task) => ({
    trials: await fitFolds((...fold) => inTurn(fit, ...fold), trainingSet, splits, task),
    model: await fit(trainingSet, task),
  });
}

/** For a network: the folds' models answer together, so none of their training is lost, and none goes unscored. */
export const averaged =
  (fit: Fit): CrossFit =>
  async (trainingSet, splits, task) => {
    const trials = await fitFolds(fit, trainingSet, splits, task);
    return { trials, model: together(trials) };
  };

export function crossTrainer(crossFit: CrossFit): Trainer {
  return {
    crossFit,
    fit: async (trainingSet, task) => (await crossFit(trainingSet, trainingSet.splits(FOLDS), task)).model,
  };
}
