import { evenlySpaced } from '../../shared/chunks.ts';
import { LabError } from '../../shared/errors.ts';
import { awaitedLater, type Task } from '../../shared/task.ts';
import { type Text, text } from '../../shared/text.ts';
import { pick, range } from '../../shared/vector.ts';
import { kennardStone } from '../learn/evaluation/kennardStone.ts';
import { FOLDS, groupHoldOut, type Split } from '../learn/evaluation/splits.ts';
import { type Matrix, stackRows, takeRows, toRows } from '../learn/matrix.ts';
import type { Checkpoint } from '../learn/network/train.ts';
import type { FieldRow, Report } from '../models/report.ts';
import type { CrossFit, Model, Protocol, Trainer, TrainingSet } from '../recipes/recipe.ts';
import { groupSplits, strataOf, subsetOf } from '../recipes/trainingSet.ts';
import type { Grouping } from './grouping.ts';
import { answersOf, intervalsOf, scoresOf } from './scores.ts';

const TRAINING_SCORED = 2000;

export interface Study extends Pick<TrainingSet, 'targets' | 'classCount' | 'seed'> {
  trainer: Trainer;
  grouping: Grouping;
  protocol?: Protocol;
  checkpointOf(fit: string): Checkpoint;
}

export interface Evaluated extends Pick<Report, 'evaluation' | 'training' | 'paper'> {
  /** Still being worked out, with the model. */
  findings: Promise<Report['findings']>;
  /** Fitted on every sample. Its owner closes it, and the trials' models. */
  model: Model;
  trials: Trial[];
  /** For each sample, its outputs when it was held out. */
  heldOut: (number[] | null)[];
  fieldAnswers?: FieldRow[];
}

interface Trial extends Split {
  model: Model;
}

type FinalFit = Pick<Evaluated, 'model' | 'findings' | 'training'>;

type Fits = [finals: FinalFit[], trials: Trial[], paper: Trial | undefined];

const modelsOf = (model: Model): Model[] => (model.forLine ? [model, model.forLine] : [model]);

function paperSplit({ trainer, ...study }: Study, { split, testShare }: Protocol): Split {
  const strata = strataOf(study);
  if (split === 'random') return groupHoldOut(strata, range(strata.length), testShare, study.seed);
  const { space } = trainer;
  if (space) return kennardStone(takeRows(space, range(strata.length)), testShare, strata);
  throw new LabError(
    'A Kennard-Stone split needs a recipe with a table of features. Choose another protocol.',
    'Kennard-Stone 划分需要基于特征表的方案。请改选其他评估方式。',
  );
}

/**
 * Scores a trainer on groups that it never saw, then fits it on everything. Each fit makes its own choices from its
 * own rows, so the figure is that of the whole procedure, tuning included.
 * @returns The most accurate model, and then any quicker one for the line.
 */
export async function evaluate(study: Study, task: Task): Promise<Evaluated[]> {
  const { trainer, grouping, protocol, targets, classCount, seed } = study;
  const whole = { samples: range(targets.length), groups: grouping.groups, targets, classCount, seed };
  const splits = groupSplits(whole, FOLDS).slice(0, trainer.costly ? 1 : FOLDS);
  const progress = { done: 0, total: splits.length + (protocol ? 2 : 1) };
  task.report({ stage: text('Training', '正在训练'), ...progress });

  async function fit(name: string, stage: Text, trainingSet: TrainingSet): Promise<Model> {
    task.signal.throwIfAborted();
    const report: Task['report'] = (inner) =>
      trainer.costly && task.report({ ...inner, stage: joined(stage, inner.stage) });
    const model = await trainer.fit({ ...trainingSet, checkpoint: study.checkpointOf(name) }, { ...task, report });
    progress.done++;
    task.report({ stage: text('Training', '正在训练'), ...progress });
    return model;
  }

  async function trial(name: string, stage: Text, split: Split, groups = whole.groups): Promise<Trial> {
    return { ...split, model: await fit(name, stage, subsetOf({ ...whole, groups }, split.train)) };
  }

  const score = (samples: readonly number[], outputs: Matrix): Report['training'] =>
    scoresOf(pick(targets, samples), answersOf(outputs, classCount), classCount);

  async function heldOutBy(trials: Trial[]): Promise<Pick<Evaluated, 'evaluation' | 'heldOut' | 'trials'>> {
    const tested = trials.flatMap(({ test }) => test);
    const outputs = stackRows(await Promise.all(trials.map(({ model, test }) => model.predict(test))));
    const heldOut: Evaluated['heldOut'] = targets.map(() => null);
    for (const [row, values] of toRows(outputs).entries()) heldOut[tested[row]] = values;
    const evaluation = {
      unit: grouping.unit,
      groups: grouping.count,
      byLot: grouping.byLot,
      folds: splits.length,
      scored: tested.length,
      scores: score(tested, outputs),
      intervals: intervalsOf(
        pick(targets, tested),
        answersOf(outputs, classCount),
        pick(grouping.groups, tested),
        classCount,
      ),
    };
    return { evaluation, heldOut, trials };
  }

  async function finalFit(model: Model): Promise<FinalFit> {
    const findings = awaitedLater(model.findings(task));
    if (trainer.costly) await findings;
    const seen = evenlySpaced(whole.samples, TRAINING_SCORED);
    return { model, findings, training: score(seen, await model.predict(seen)) };
  }

  async function onAll(head?: Model): Promise<FinalFit[]> {
    const trainingSet = subsetOf(whole, whole.samples);
    const model = await fit('final', text('Final model', '最终模型'), { ...trainingSet, purpose: 'final', head });
    return Promise.all(modelsOf(model).map(finalFit));
  }

  const byGroups = (): Promise<Trial[]> =>
    Promise.all(splits.map((split, fold) => trial(`fold ${fold}`, text('Trial', '试训'), split)));

  const byPaper = async (): Promise<Trial | undefined> =>
    protocol && trial('paper', protocol.title, paperSplit(study, protocol), whole.samples);

  async function inOneGo(crossFit: CrossFit): Promise<Fits> {
    const all = { ...subsetOf(whole, whole.samples), purpose: 'final' as const, checkpoint: study.checkpointOf('all') };
    const { model, trials } = await crossFit(all, splits, task);
    const tried = splits.map((split, fold) => ({ ...split, model: trials[fold] }));
    return [await Promise.all(modelsOf(model).map(finalFit)), tried, await byPaper()];
  }

  // A costly trainer uses every core by itself. Other trainers' fits share the pool, the one with most to follow first.
  async function oneByOne(): Promise<Fits> {
    if (!trainer.costly) return Promise.all([onAll(), byGroups(), byPaper()]);
    const first = await byGroups();
    return [await onAll(first[0].model), first, await byPaper()];
  }

  const [finals, trials, paper] = await (trainer.crossFit ? inOneGo(trainer.crossFit) : oneByOne());
  const evaluated: Evaluated[] = [];
  for (const [place, final] of finals.entries()) {
    const own = ({ model }: Trial): Model => modelsOf(model)[place] ?? model;
    evaluated.push({
      ...final,
      ...(await heldOutBy(trials.map((one) => ({ ...one, model: own(one) })))),
      paper: protocol &&
        paper && { title: protocol.title, scores: score(paper.test, await own(paper).predict(paper.test)) },
    });
  }
  return evaluated;
}

const joined = (outer: Text, inner: Text): Text => text(`${outer.en}: ${inner.en}`, `${outer.zh}：${inner.zh}`);
