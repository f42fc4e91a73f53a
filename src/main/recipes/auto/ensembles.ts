import { evenlySpaced } from '../../../shared/chunks.ts';
import { argMax, pick, range, sum } from '../../../shared/vector.ts';
import { type Blend, fitBlend } from '../../learn/blend.ts';
import { scoreOutputs } from '../../learn/evaluation/search.ts';
import type { Split } from '../../learn/evaluation/splits.ts';
import { type Matrix, stackRows, takeRows } from '../../learn/matrix.ts';
import { blended } from '../blended.ts';
import type { CrossFitted, Model, TrainingSet } from '../recipe.ts';

/** A method with its held-out answers, which blends are made of. */
export interface Member extends CrossFitted {
  /** For each of the `HeldOut`'s rows. */
  outputs: Matrix;
  milliseconds: number;
  /** Members on one backbone share its time. */
  backbone?: string;
  /** How many numbers its `describe` gives. */
  breadth: number;
}

/** One member, or several whose answers are blended. */
export interface Ensemble<Kind extends Member = Member> {
  members: Kind[];
  blend: Blend;
  score: number;
  milliseconds: number;
}

/** What each member must save in loss to earn its place. Chance alone saves about half of this, on a few dozen lots. */
const MEMBER_PENALTY = 0.005;
/** Enough to weigh a handful of members. */
const MOST_ROWS = 3000;

/** All but the empty one. */
function subsetsOf<Item>(items: readonly Item[]): Item[][] {
  return range(2 ** items.length - 1).map((subset) => items.filter((_, at) => (subset + 1) & (1 << at)));
}

/** Nearly all of a head's time is its backbone's, which runs once for all its heads. */
function timeOf(members: Member[]): number {
  const sharing = Map.groupBy(members, (member) => member.backbone ?? member);
  return sum([...sharing.values()].map((heads) => Math.max(...heads.map((head) => head.milliseconds))));
}

/** The samples that members are compared on, a row for each, and the choices that their answers support. */
export class HeldOut {
  readonly #trainingSet: TrainingSet;
  /** For each fold, by position in the training set. */
  readonly #tests: number[][];
  readonly #rows: { fold: number; target: number }[];

  constructor(trainingSet: TrainingSet, splits: readonly Split[]) {
    const { targets, classCount } = trainingSet;
    this.#trainingSet = trainingSet;
    this.#tests = splits.map(({ train, test }) => {
      // Nothing can be told from a class that a split does not teach.
      const taught = new Set(pick(targets, train));
      const fair = test.filter((at) => classCount === undefined || taught.has(targets[at]));
      return evenlySpaced(fair.length > 0 ? fair : test, MOST_ROWS / splits.length);
    });
    this.#rows = this.#tests.flatMap((test, fold) => test.map((at) => ({ fold, target: targets[at] })));
  }

  get count(): number {
    return this.#rows.length;
  }

  async memberOf({ trials, model }: CrossFitted, milliseconds = 0): Promise<Member> {
    const { samples } = this.#trainingSet;
    const outputs = await Promise.all(trials.map((trial, fold) => trial.predict(pick(samples, this.#tests[fold]))));
    const breadth = (await model.describe?.([samples[0]]))?.columns ?? 0;
    return { trials, model, outputs: stackRows(outputs), milliseconds, breadth };
  }

  /** Weighed and scored on every fold but `without`. */
  ensembleOf<Kind extends Member>(members: Kind[], without?: number): Ensemble<Kind> {
    const rows = range(this.count).filter((row) => this.#rows[row].fold !== without);
    const truth = { targets: rows.map((row) => this.#rows[row].target), classCount: this.#trainingSet.classCount };
    const outputs = members.map((member) => takeRows(member.outputs, rows));
    const blend = fitBlend(outputs, truth);
    const answers = blend.apply(outputs);
    const score = scoreOutputs({ ...truth, rows: answers }, range(rows.length), answers);
    return { members, blend, score, milliseconds: timeOf(members) };
  }

  /**
   * The ensemble with the least loss among those that keep to `milliseconds`, or else the quickest member.
   * Loss chooses, because on a few hundred samples it is far steadier than accuracy.
   */
  best<Kind extends Member>(members: readonly Kind[], milliseconds: number, without?: number): Ensemble<Kind> {
    const limit = Math.max(milliseconds, Math.min(...members.map((member) => member.milliseconds)));
    const ensembles = subsetsOf(members.toSorted((a, b) => b.breadth - a.breadth))
      .filter((some) => timeOf(some) <= limit)
      .map((some) => this.ensembleOf(some, without));
    return ensembles[argMax(ensembles.map(({ blend, members }) => -blend.loss - MEMBER_PENALTY * members.length))];
  }

  /** Each fold's model, chosen and weighed on the other folds alone, so that no answer scores a choice that it made. */
  trials(members: readonly Member[], milliseconds: number): Model[] {
    return this.#tests.map((_, fold) => modelOf(this.best(members, milliseconds, fold), fold));
  }
}

/** Of the members' final models, or of those of one `fold`. */
export function modelOf({ members, blend }: Ensemble, fold?: number): Model {
  const models = members.map(({ model, trials }) => (fold === undefined ? model : trials[fold]));
  return blended(models, blend);
}
