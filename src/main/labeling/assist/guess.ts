import { setImmediate } from 'node:timers/promises';
import { argMax } from '../../../shared/vector.ts';
import { type Matrix, rowOf, stackRows } from '../../learn/matrix.ts';
import { oneHot } from '../../learn/probabilities.ts';
import { Random } from '../../learn/random.ts';
import { IdSet } from '../../store/catalogue/byId.ts';
import { sortByKey } from '../../store/catalogue/keys.ts';
import { fitFamiliarity } from './familiarity.ts';
import type { ObjectFeatures } from './featureTable.ts';
import { type Guesses, indexGuesses } from './guesses.ts';
import { Neighbourhood } from './neighbourhood.ts';
import { fitQuickModel } from './quickModel.ts';

export interface Predictions {
  guesses: Guesses;
  /** The labels that it learned from. */
  examples: number;
  /** The share of them that it gets right when they are held out. */
  agreement: number | null;
}

/** In place of a class id: labelled, but not to be learned from. */
export const UNTRUSTED = -1;

export const MOST_EXAMPLES = 1500;
/** Untaught pieces that are compared with each other, which costs the square of their number. */
export const MOST_COMPARED = 1500;
export const MOST_TELLING = 100;
const BATCH = 500;

export function batches(ids: number[]): number[][] {
  return Array.from({ length: Math.ceil(ids.length / BATCH) }, (_, at) => ids.slice(at * BATCH, (at + 1) * BATCH));
}

/** An even share of each class. */
function chooseExamples(ids: number[], labels: Int32Array): { classes: number[]; taught: number[] } {
  const byClass = Map.groupBy(
    ids.filter((id) => labels[id] > 0),
    (id) => labels[id],
  );
  const share = Math.ceil(MOST_EXAMPLES / byClass.size);
  const taught = [...byClass.values()].flatMap((members) => new Random(0).shuffled(members).slice(0, share));
  return { classes: [...byClass.keys()], taught };
}

/** Half the most doubtful, and half by chance, for what the model is wrongly sure of. */
function chooseCompared(ids: number[], confidences: Float32Array): number[] {
  if (ids.length <= MOST_COMPARED) return ids;
  const shuffled = new Random(0).shuffled(ids);
  const doubtful = new Int32Array(shuffled.slice(MOST_COMPARED / 2));
  const keys = new Float32Array(doubtful.length).map((_, at) => confidences[doubtful[at]]);
  sortByKey(doubtful, keys, false);
  return [...shuffled.slice(0, MOST_COMPARED / 2), ...doubtful.slice(0, MOST_COMPARED / 2)];
}

/** Learns from the labels among `ids`, and guesses at all of them. `labels` is indexed by object id. */
export async function guess(table: ObjectFeatures, ids: number[], labels: Int32Array): Promise<Predictions> {
  const [classIds, confidences] = [new Int32Array(labels.length), new Float32Array(labels.length)];
  if (ids.length < 2) return { guesses: indexGuesses(), examples: 0, agreement: null };
  const { classes, taught } = chooseExamples(ids, labels);
  const targets = taught.map((id) => classes.indexOf(labels[id]));
  const note = (batch: number[], probabilities: Matrix): void => {
    for (const [at, id] of batch.entries()) {
      const row = rowOf(probabilities, at);
      const best = argMax(row);
      classIds[id] = classes[best];
      confidences[id] = row[best];
    }
  };

  const model =
    classes.length > 1 ? fitQuickModel({ rows: table.rows(taught), targets, classCount: classes.length }) : undefined;
  const seen = new IdSet(taught);
  const untaught = ids.filter((id) => !seen.has(id));
  const familiarities = new Float32Array(labels.length);
  if (model) {
    const familiarityOf = fitFamiliarity(table.rows(taught), targets);
    for (const batch of batches(untaught)) {
      const rows = table.rows(batch);
      note(batch, model.predict(rows));
      for (const [at, familiarity] of familiarityOf(rows).entries()) familiarities[batch[at]] = familiarity;
      await setImmediate();
    }
  }

  const compared = chooseCompared(
    untaught.filter((id) => labels[id] <= 0),
    confidences,
  );
  const pool = [...taught, ...compared];
  const neighbourhood = new Neighbourhood(table.rows(pool), taught.length);
  if (model) {
    const [known, predicted] = [oneHot(targets, classes.length), model.predict(table.rows(compared))];
    note(pool, neighbourhood.blend(stackRows([model.heldOut ?? known, predicted]), stackRows([known, predicted])));
    if (!model.heldOut) for (const id of taught) [classIds[id], confidences[id]] = [0, 0];
  }
  const doubts = Float64Array.from(pool, (id) => (labels[id] === 0 ? 1.001 - confidences[id] : 0));
  const telling = neighbourhood.mostTelling(doubts, MOST_TELLING).map((at) => pool[at]);

  // A model that knows only corn and wheat is sure that a stone is one of them.
  const chance = 1 / classes.length;
  if (model) for (const id of untaught) confidences[id] = chance + (confidences[id] - chance) * familiarities[id];

  const agreed = taught.filter((id) => classIds[id] === labels[id]);
  return {
    guesses: indexGuesses(classIds, confidences, telling),
    examples: model ? taught.length : 0,
    agreement: model?.heldOut ? agreed.length / taught.length : null,
  };
}
