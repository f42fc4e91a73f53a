// What turns a run's answers into honest figures. A release freezes it.
import { Matrix, pseudoInverse } from 'ml-matrix';
import { areaOf } from '../../shared/geometry/polygon.ts';
import { argMax, mean, sum } from '../../shared/vector.ts';
import { type CallTally, type Density, errorsOf } from '../learn/quantification.ts';
import { type HeldOutSample, heldOutFor, heldOutSamples, type Run } from '../models/runs.ts';
import { capturesOf } from '../store/live.ts';
import { listObjects } from '../store/objects.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { areaScale, GRAMS, kindOf } from './portions.ts';

/** How a model erred in one of its answers, on lots that it never saw. */
export interface Errors {
  byCount: CallTally[];
  byArea: CallTally[];
  /** For a number: the root mean square of its error in a lot's mean. */
  lotError: number;
}

export interface ModelCorrection extends Errors {
  densities: Density[] | null;
  /** In step with the run's fields. Null for one that was not scored, or that the class decides. */
  fields?: (Errors | null)[];
}

/** Portions that are so alike in their make-up that an error of weighing grows by more than this say nothing of a class. */
const MOST_AMPLIFIED = 3;
/** How far a portion's mass is taken to stray from its area's, where there are too few portions to tell. */
const LEAST_ERROR = 0.05;

/** Least squares of each weighed and wholly labelled portion's mass on its classes' areas. Null unless every class has a weight. */
function densitiesOf(workspace: Workspace, run: Run): Density[] | null {
  const { classes } = run.basis;
  const weighed = capturesOf(run.projectId).select(['id', 'mmPerPixel', GRAMS.as('grams')]);
  const rows = workspace
    .all(weighed.where(GRAMS, '>', 0).where('kind', '=', kindOf(run)))
    .flatMap(({ id, mmPerPixel, grams }) => {
      const objects = listObjects(workspace, id);
      if (objects.length === 0 || objects.some(({ classId }) => !classes.some((one) => one.id === classId))) return [];
      const areas = classes.map((one) =>
        sum(objects.map(({ classId, measurements }) => (classId === one.id ? measurements.area : 0))),
      );
      const total = sum(areas);
      return {
        shares: areas.map((area) => area / total),
        density: Number(grams) / (total * areaScale(mmPerPixel, run)),
      };
    });
  if (classes.length < 2 || rows.length < classes.length) return null;

  const shares = new Matrix(rows.map((row) => row.shares));
  const inverse = pseudoInverse(shares, 0);
  const values = inverse.mmul(Matrix.columnVector(rows.map(({ density }) => density)));
  const misses = rows.map(({ density }, at) => density - shares.getRowVector(at).dot(values));
  const scatter = Math.sqrt(sum(misses.map((miss) => miss ** 2)) / Math.max(1, rows.length - classes.length));
  const gains = classes.map((_, at) => inverse.getRowVector(at).norm());
  if (!gains.every((gain, at) => gain > 0 && gain <= MOST_AMPLIFIED && values.get(at, 0) > 0)) return null;
  return values.to1DArray().map((value, at) => ({ value, error: gains[at] * Math.max(LEAST_ERROR, scatter / value) }));
}

/** @param choices How many there are to choose from; none for a number. */
function errorsIn(
  run: Run,
  heldOut: HeldOutSample[],
  choices: number,
  answerOf: (sample: HeldOutSample) => number,
): Errors {
  const groups = [...Map.groupBy(heldOut, ({ lot, picture }) => lot ?? picture).values()];
  if (choices === 0) {
    const misses = groups.map((samples) => mean(samples.map((sample) => answerOf(sample) - sample.target)));
    return { byCount: [], byArea: [], lotError: Math.sqrt(mean(misses.map((miss) => miss ** 2))) };
  }
  const errorsBy = (weightOf: (sample: HeldOutSample) => number): CallTally[] => {
    const calls = groups.flatMap((samples, group) =>
      samples.map((sample) => ({ called: answerOf(sample), actual: sample.target, weight: weightOf(sample), group })),
    );
    return errorsOf(calls, choices);
  };
  return {
    byCount: errorsBy(() => 1),
    byArea: errorsBy(({ outline, mmPerPixel }) => areaOf(JSON.parse(outline)) * areaScale(mmPerPixel, run)),
    lotError: 0,
  };
}

/**
 * A bundle says how often its model errs, but not which class it takes for which. So each call is taken at its word, on
 * as few pieces as make the half piece of `quantify`'s prior that share of errors.
 * @param sizes How many samples each choice had.
 */
function statedErrors(metrics: Partial<Record<string, number>>, sizes: number[]): Errors {
  const right = metrics.balancedAccuracy ?? 1;
  const rows = sizes.map((samples, actual) => ({
    shares: sizes.map((_, called) => Number(called === actual)),
    size: Math.min(samples, (0.5 * right) / (1 - right)),
    chiSquare: 0,
    freedom: 0,
  }));
  return { byCount: rows, byArea: rows, lotError: metrics.rmse ?? 0 };
}

export function correctionOf(workspace: Workspace, run: Run): ModelCorrection {
  const { classes, target, subject, fields } = run.basis;
  const first = ({ outputs }: HeldOutSample): number => outputs[0];
  const answerOf = target === null ? ({ outputs }: HeldOutSample) => argMax(outputs) : first;
  const { lotError, ...calls } = run.basis.isBundleAlone
    ? statedErrors(
        run.manifest.metrics,
        run.manifest.classes.map(({ samples }) => samples),
      )
    : errorsIn(run, heldOutSamples(workspace, run.id), classes.length, answerOf);
  return {
    ...calls,
    densities: subject === 'whole' ? null : densitiesOf(workspace, run),
    lotError,
    fields: fields?.map(({ values, byClass }, place) => {
      if (byClass) return null;
      if (run.evaluation.fields?.[place])
        return errorsIn(run, heldOutFor(workspace, run.id, place), values.length, first);
      const stated = run.manifest.fields?.[place].metrics;
      return stated
        ? statedErrors(
            stated,
            values.map(() => stated.scored / values.length),
          )
        : null;
    }),
  };
}
