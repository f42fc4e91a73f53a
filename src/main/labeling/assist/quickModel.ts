import { fitTemperature, tempering } from '../../learn/calibration.ts';
import { stratifiedFolds } from '../../learn/evaluation/splits.ts';
import { type Examples, takeExamples } from '../../learn/examples.ts';
import { logistic } from '../../learn/learners/logistic.ts';
import { type Matrix, matrix, rowOf, takeRows } from '../../learn/matrix.ts';
import { fitWeighing, weigh } from './weighing.ts';

export interface QuickModel {
  /** For each row, the probability of each class. */
  predict(rows: Matrix): Matrix;
  /** The same for the examples, each from a model that did not see it. Absent while they are too few. */
  heldOut?: Matrix;
}

const FOLDS = 4;
const LEAST_TO_HOLD_OUT = 20;

function learn(examples: Examples): QuickModel['predict'] {
  const weighing = fitWeighing(examples.rows);
  const { predict } = logistic.fit({ ...examples, rows: weigh(examples.rows, weighing) }, { c: 10, maxSteps: 100 });
  return (rows) => predict(weigh(rows, weighing));
}

/** Its confidence is softened as far as held-out examples show it to be too high. */
export function fitQuickModel(examples: Required<Examples>): QuickModel {
  const predict = learn(examples);
  if (examples.targets.length < LEAST_TO_HOLD_OUT) return { predict };
  const heldOut = matrix(examples.targets.length, examples.classCount);
  for (const { train, test } of stratifiedFolds(examples.targets, FOLDS)) {
    const answers = learn(takeExamples(examples, train))(takeRows(examples.rows, test));
    for (const [at, row] of test.entries()) rowOf(heldOut, row).set(rowOf(answers, at));
  }
  const soften = tempering(Math.max(1, fitTemperature(heldOut, examples.targets))).apply;
  return { predict: (rows) => soften(predict(rows)), heldOut: soften(heldOut) };
}
