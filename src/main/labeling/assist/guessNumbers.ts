import { setImmediate } from 'node:timers/promises';
import { argMax, mean, pick, range } from '../../../shared/vector.ts';
import { ridge } from '../../learn/learners/ridge.ts';
import { Random } from '../../learn/random.ts';
import { IdSet } from '../../store/catalogue/byId.ts';
import type { ObjectFeatures } from './featureTable.ts';
import { batches, MOST_COMPARED, MOST_EXAMPLES, MOST_TELLING, type Predictions } from './guess.ts';
import { indexGuesses } from './guesses.ts';
import { Neighbourhood } from './neighbourhood.ts';
import { fitWeighing, weigh } from './weighing.ts';

const LEAST_EXAMPLES = 8;
const FOLDS = 4;
const ALPHAS = [100, 10, 1, 0.1];
/** A guess agrees with a label that lies within this share of the labels' spread, from their 5th to 95th percentile. */
const NEAR = 0.1;
/** A label is disputed when it does not agree, and lies this many median errors from its guess. */
const FAR = 6;

const percentile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))];

function fit(
  table: ObjectFeatures,
  ids: number[],
  numbers: Float32Array,
  alpha: number,
): (ids: number[]) => Float64Array {
  const rows = table.rows(ids);
  const weighing = fitWeighing(rows);
  const { predict } = ridge.fit({ rows: weigh(rows, weighing), targets: ids.map((id) => numbers[id]) }, { alpha });
  return (others) => predict(weigh(table.rows(others), weighing)).values;
}

interface Validated {
  alpha: number;
  /** Each example's guess by a model that did not see it, and how far off that is. */
  answers: number[];
  errors: number[];
}

/** Cross-validates each alpha and gives the best. Nothing is learned from `slips`. */
function validate(table: ObjectFeatures, taught: number[], numbers: Float32Array, slips = new IdSet()): Validated {
  const tidy = likeLabels(taught.map((id) => numbers[id]));
  const trials = ALPHAS.map((alpha) => {
    const folds = range(FOLDS).map((fold) => {
      const train = taught.filter((id, at) => at % FOLDS !== fold && !slips.has(id));
      return fit(table, train, numbers, alpha)(taught.filter((_, at) => at % FOLDS === fold));
    });
    const answers = taught.map((_, at) => tidy(folds[at % FOLDS][Math.floor(at / FOLDS)]));
    return { alpha, answers, errors: answers.map((answer, at) => Math.abs(Math.fround(answer) - numbers[taught[at]])) };
  });
  return trials[argMax(trials.map(({ errors }) => -mean(errors.filter((_, at) => !slips.has(taught[at])))))];
}

/** Within the labels' range, and with as many decimals as they have, up to three. */
function likeLabels(labels: number[]): (guess: number) => number {
  const rounded = (value: number, decimals: number): number => Math.round(value * 10 ** decimals) / 10 ** decimals;
  const decimals = range(3).find((count) => labels.every((label) => Math.fround(rounded(label, count)) === label)) ?? 3;
  const [least, most] = [Math.min(...labels), Math.max(...labels)];
  return (guess) => rounded(Math.min(most, Math.max(least, guess)), decimals);
}

/** As `guess`, for a number field. Every guess's confidence is the share of held-out labels that agree with theirs. */
export async function guessNumbers(
  table: ObjectFeatures,
  ids: number[],
  labels: Int32Array,
  numbers: Float32Array,
): Promise<Predictions> {
  const shuffled = new Random(0).shuffled(ids);
  const taught = shuffled.filter((id) => labels[id] > 0).slice(0, MOST_EXAMPLES);
  if (taught.length < LEAST_EXAMPLES) return { guesses: indexGuesses(), examples: 0, agreement: null };
  const targets = taught.map((id) => numbers[id]);
  const tidy = likeLabels(targets);
  const near = NEAR * (percentile(targets, 0.95) - percentile(targets, 0.05));
  const farIn = ({ errors }: Validated): number => Math.max(near, FAR * percentile(errors, 0.5));
  // One misplaced decimal point would spoil every guess, so it learns again without what it disputes.
  const first = validate(table, taught, numbers);
  const suspect = farIn(first);
  const slips = new IdSet(taught.filter((_, at) => first.errors[at] > suspect));
  const best = slips.isEmpty() ? first : validate(table, taught, numbers, slips);
  const agreement = best.errors.filter((error) => error <= near).length / taught.length;

  const guessed = new Float64Array(labels.length);
  const predict = fit(
    table,
    taught.filter((id) => !slips.has(id)),
    numbers,
    best.alpha,
  );
  for (const batch of batches(ids)) {
    for (const [at, answer] of predict(batch).entries()) guessed[batch[at]] = tidy(answer);
    await setImmediate();
  }
  for (const [at, id] of taught.entries()) guessed[id] = best.answers[at];

  const [classIds, confidences] = [new Int32Array(labels.length), new Float32Array(labels.length)];
  for (const id of ids) [classIds[id], confidences[id]] = [labels[taught[0]], agreement];
  const pool = [...taught, ...shuffled.filter((id) => labels[id] === 0).slice(0, MOST_COMPARED)];
  const doubts = Float64Array.from(pool, (id) => Number(labels[id] === 0));
  const telling = pick(pool, new Neighbourhood(table.rows(pool), taught.length).mostTelling(doubts, MOST_TELLING));
  const far = farIn(best);
  const sure = new IdSet(
    ids.filter((id) => labels[id] !== 0 && Math.abs(Math.fround(guessed[id]) - numbers[id]) > far),
  );
  return {
    guesses: { ...indexGuesses(classIds, confidences, telling), numbers: guessed, sure },
    examples: taught.length,
    agreement,
  };
}
