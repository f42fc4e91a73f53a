import { evenlySpaced } from '../../../shared/chunks.ts';
import { LabError } from '../../../shared/errors.ts';
import type { Task } from '../../../shared/task.ts';
import { text } from '../../../shared/text.ts';
import { areGrades, withinOneGrade } from '../../../shared/tobaccoGrades.ts';
import { argMax, mean, pick, range } from '../../../shared/vector.ts';
import type { Manifest } from '../../bundle/manifest.ts';
import type { Value } from '../../graph/graph.ts';
import type { FoldRunner } from '../../learn/evaluation/fold.ts';
import { FOLDS } from '../../learn/evaluation/splits.ts';
import { type Matrix, takeRows } from '../../learn/matrix.ts';
import type { Mapping } from '../../learn/transform.ts';
import type { Evaluation, FieldEvaluation, FieldRow, LearnedField } from '../../models/report.ts';
import type { Model, Samples } from '../../recipes/recipe.ts';
import { atMost, subsetOf } from '../../recipes/trainingSet.ts';
import type { Dataset } from '../dataset.ts';
import type { Evaluated, Study } from '../evaluate.ts';
import { answersOf, intervalsOf, scoresOf } from '../scores.ts';
import { fitHead, planWidening } from './heads.ts';
import { hasHead } from './labels.ts';

/** For each field and fit. A linear head gains little from more, and a network must describe every one. */
const MOST_SAMPLES = 2000;

/** The name of the output for the field at that place. Users' names change, and need not suit a runtime. */
const fieldOutput = (place: number): string => `field_${place + 1}`;

/** Every sample of a run, the others last, with its group and its labels. */
interface Labelled {
  fields: LearnedField[];
  rows: FieldRow[];
  groups: number[];
  seed: number;
}

const countOf = ({ kind, values }: LearnedField): number | undefined => (kind === 'number' ? undefined : values.length);

/** Describes each sample once, whichever fields want it. */
async function described(model: Model, samples: number[]): Promise<(some: readonly number[]) => Matrix> {
  if (!model.describe)
    throw new LabError('This recipe cannot learn fields. Choose another.', '此方案不能学习标注项。请改选其他方案。');
  const distinct = [...new Set(samples)].sort((a, b) => a - b);
  const [rows, places] = [await model.describe(distinct), new Map(distinct.map((sample, row) => [sample, row]))];
  return (some) =>
    takeRows(
      rows,
      some.map((sample) => places.get(sample) as number),
    );
}

/** A head for each of the fields at `places` that has labels outside the `held` groups, and its answers within them. */
async function fitHeads(
  model: Model,
  { fields, rows, groups, seed }: Labelled,
  places: number[],
  held: Set<number>,
  runFold: FoldRunner,
): Promise<{ place: number; head: Mapping; test: number[]; answers: number[] }[]> {
  const plans = places.flatMap((place) => {
    const labelled = range(rows.length).filter((sample) => rows[sample][place] !== null);
    const { true: test = [], false: train } = Object.groupBy(labelled, (sample) => String(held.has(groups[sample])));
    if (!train || (held.size > 0 && test.length === 0)) return [];
    const targets = rows.map((row) => row[place] as number);
    const whole = { samples: range(rows.length), targets, groups, seed, classCount: countOf(fields[place]) };
    return { place, trainingSet: atMost(MOST_SAMPLES, subsetOf(whole, train)), test: evenlySpaced(test, MOST_SAMPLES) };
  });
  if (plans.length === 0) return [];
  const featuresOf = await described(
    model,
    plans.flatMap(({ trainingSet, test }) => [...trainingSet.samples, ...test]),
  );
  return Promise.all(
    plans.map(async ({ place, trainingSet, test }) => {
      const head = await fitHead(featuresOf(trainingSet.samples), trainingSet, runFold);
      const answers = test.length > 0 ? answersOf(head.apply(featuresOf(test)), trainingSet.classCount) : [];
      return { place, head, test, answers };
    }),
  );
}

/** A class that says nothing of a field, as S1 of the position, is a wrong answer: one past the field's values. */
function evaluationOf({ fields, rows, groups }: Labelled, answers: FieldRow[], place: number): FieldEvaluation | null {
  const { kind, values, byClass } = fields[place];
  const scored = range(rows.length).filter((at) => rows[at][place] !== null && answers[at][place] !== null);
  if (scored.length === 0) return null;
  const [truth, calls] = [rows, answers].map((table) => scored.map((sample) => table[sample][place] as number));
  const count = countOf(fields[place]);
  const isNear = (call: number, at: number): boolean => Math.abs(values[call]?.level - values[truth[at]].level) <= 1;
  return {
    scored: scored.length,
    scores: scoresOf(truth, calls, count && count + Number(byClass?.includes(null) ?? 0)),
    intervals: intervalsOf(truth, calls, pick(groups, scored), count),
    ...(kind === 'ordered' && { withinOne: mean(calls.map((call, at) => Number(isNear(call, at)))) }),
  };
}

function gradeAgreement({ heldOut }: Evaluated, { classes, samples }: Dataset): Pick<Evaluation, 'withinOne'> {
  if (!areGrades(classes)) return {};
  const near = heldOut.flatMap((outputs, at) =>
    outputs ? Number(withinOneGrade(classes[argMax(outputs)], classes[samples[at].target])) : [],
  );
  return { withinOne: mean(near) };
}

/**
 * Gives the model an output for each further field, and scores every field. A trial's heads rest on that trial's own
 * features, since a network's final ones have been shaped by the held-out samples.
 */
export async function withFields(
  evaluated: Evaluated,
  dataset: Dataset,
  { grouping, seed }: Study,
  seen: Samples,
  task: Task,
): Promise<Evaluated> {
  const { trials, heldOut } = evaluated;
  const { fields, samples, others = [] } = dataset;
  const evaluation = { ...evaluated.evaluation, ...gradeAgreement(evaluated, dataset) };
  if (!fields) return { ...evaluated, evaluation };

  const rows = [...samples, ...others].map((sample) => sample.fields as FieldRow);
  const labelled = { fields, rows, groups: [...grouping.groups, ...grouping.ofOthers], seed };
  const answers = rows.map((_, sample): FieldRow => {
    const outputs = heldOut[sample];
    return fields.map((field) => {
      if (!outputs || hasHead(field, dataset)) return null;
      return field.byClass ? (field.byClass[argMax(outputs)] ?? field.values.length) : outputs[0];
    });
  });

  const places = range(fields.length).filter((place) => hasHead(fields[place], dataset));
  const widened = places.length > 0 ? await planWidening(evaluated.model, seen, task) : (same: Model) => same;
  const [model, { runFold }] = [widened(evaluated.model), seen];
  // Groups that only the others have were in no split, and are dealt round the folds.
  const undealt = [...new Set(grouping.ofOthers).difference(new Set(grouping.groups))];
  const folds = Math.min(FOLDS, grouping.count);
  for (const [fold, trial] of trials.entries()) {
    task.signal.throwIfAborted();
    if (places.length > 0)
      task.report({ stage: text('Learning the fields', '正在学习标注项'), done: fold, total: trials.length + 1 });
    const held = new Set([...pick(grouping.groups, trial.test), ...undealt.filter((_, at) => at % folds === fold)]);
    for (const { place, test, answers: given } of await fitHeads(widened(trial.model), labelled, places, held, runFold))
      for (const [at, sample] of test.entries()) answers[sample][place] = given[at];
  }
  const heads = await fitHeads(model, labelled, places, new Set(), runFold);

  return {
    ...evaluated,
    fieldAnswers: answers,
    evaluation: { ...evaluation, fields: fields.map((_, place) => evaluationOf(labelled, answers, place)) },
    model: {
      ...model,
      toGraph(graph, inputs) {
        const outputs = model.toGraph(graph, inputs);
        const extras = heads.map(({ place, head }) => [
          fieldOutput(place),
          { value: head.toGraph(graph, outputs.description as Value), shape: [countOf(fields[place]) ?? 1] },
        ]);
        return { ...outputs, extras: { ...outputs.extras, ...Object.fromEntries(extras) } };
      },
    },
  };
}

/** The share of a run's minutes that its heads take: about fifteen seconds of ten minutes for each. */
export function fieldsShare({ fields = [], field }: Dataset): number {
  return Math.min(0.2, 0.025 * fields.filter((one) => hasHead(one, { field })).length);
}

/** The fields as a manifest lists them. */
export function manifestFields(dataset: Dataset, evaluation: Evaluation): Manifest['fields'] {
  return dataset.fields?.map((field, place) => {
    const { name, kind, values, byClass } = field;
    const output = hasHead(field, dataset) ? fieldOutput(place) : byClass ? 'probabilities' : 'value';
    const { scored = 0, scores } = evaluation.fields?.[place] ?? {};
    const metrics =
      scores &&
      (scores.kind === 'number'
        ? { scored, rmse: scores.rmse }
        : { scored, balancedAccuracy: scores.balancedAccuracy });
    return { name, kind, values: values.map((value) => value.name), output, byClass, metrics };
  });
}
