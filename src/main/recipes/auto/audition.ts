import type { Task } from '../../../shared/task.ts';
import { pick, range } from '../../../shared/vector.ts';
import { scoreOutputs } from '../../learn/evaluation/search.ts';
import { type Split, stratifiedFolds } from '../../learn/evaluation/splits.ts';
import type { Examples } from '../../learn/examples.ts';
import { type Matrix, stackRows } from '../../learn/matrix.ts';
import { lessonWithin, strataOf } from '../lesson.ts';
import type { Lesson, Model } from '../recipe.ts';
import type { Contender, Fit, Round } from './contender.ts';

/** Samples that every contender is scored on without having learned from them. They are all the lesson's own. */
export interface Stage {
  lesson: Lesson;
  splits: Split[];
  /** Of the splits' test samples, one split after another. */
  truth: Pick<Examples, 'targets' | 'classCount'>;
}

/** A contender that has been heard. */
export interface Entry {
  contender: Contender;
  fit: Fit;
  /** Those that carry on if it wins. */
  models: Model[];
  /** In step with the stage's `truth`. */
  outputs: Matrix;
  milliseconds: number;
}

/** Two quarters of the groups where a fit is costly, one for each of two cores; else each third in turn. */
export function stageOf(lesson: Lesson, costly: boolean): Stage {
  const { targets, classCount, seed } = lesson;
  const count = Math.min(costly ? 4 : 3, targets.length);
  // Nothing can be told from a class that a split does not teach.
  const fair = (splits: Split[]): Split[] =>
    splits
      .map(({ train, test }) => {
        const taught = new Set(pick(targets, train));
        return { train, test: test.filter((at) => classCount === undefined || taught.has(targets[at])) };
      })
      .filter(({ test }) => test.length > 0);
  const grouped = fair(lesson.splits(count));
  const all = grouped.length > 0 || count < 2 ? grouped : fair(stratifiedFolds(strataOf(lesson), count, seed));
  const splits = costly ? all.slice(0, 2) : all;
  const tested = splits.flatMap(({ test }) => test);
  return { lesson, splits, truth: { targets: pick(targets, tested), classCount } };
}

/** One of a round's fits, which run side by side: each has its own seed and checkpoint, and the first reports. */
export function fitBeside(fit: Fit, lesson: Lesson, task: Task, round: Round, place: number): Promise<Model> {
  const own = { ...lesson, seed: lesson.seed + place, checkpoint: lesson.checkpoint.part(`${round} ${place}`) };
  return fit(own, place === 0 ? task : { ...task, report: () => {} }, round);
}

/** After a cancel, each of the fits has its checkpoint to save before the process ends. */
export async function allOf(fits: Promise<Model>[]): Promise<Model[]> {
  await Promise.allSettled(fits);
  return Promise.all(fits);
}

export async function audition(
  fit: Fit,
  { lesson, splits }: Stage,
  task: Task,
): Promise<Pick<Entry, 'models' | 'outputs'>> {
  const { checkpoint } = lesson;
  const models = await allOf(
    splits.map(({ train }, at) => fitBeside(fit, { ...lessonWithin(lesson, train), checkpoint }, task, 'audition', at)),
  );
  const outputs = await Promise.all(models.map((model, at) => model.predict(pick(lesson.samples, splits[at].test))));
  return { models, outputs: stackRows(outputs) };
}

/** Balanced accuracy, or R². */
export function scoreOn({ truth }: Stage, outputs: Matrix): number {
  return scoreOutputs({ ...truth, rows: outputs }, range(outputs.rows), outputs);
}
