import { LabError } from '../../shared/errors.ts';
import { pick } from '../../shared/vector.ts';
import { type Matrix, takeRows } from './matrix.ts';

/** What is learned from: a row of features and a target for each sample. */
export interface Examples {
  readonly rows: Matrix;
  /** Class numbers from 0, or the values of a numeric target. */
  readonly targets: readonly number[];
  /** How many classes the project has, whether or not all occur here. Absent for a numeric target. */
  readonly classCount?: number;
}

export function takeExamples({ rows, targets, classCount }: Examples, positions: readonly number[]): Examples {
  return { rows: takeRows(rows, positions), targets: pick(targets, positions), classCount };
}

/** Refuses rows of another width, and rows with NaN or an infinity. */
export function checkRows({ columns, values }: Matrix, expectedColumns: number): void {
  if (columns !== expectedColumns) {
    throw new LabError(
      `The model was trained on ${expectedColumns} features, but was given ${columns}.`,
      `模型训练时有 ${expectedColumns} 个特征，但现在给出了 ${columns} 个。`,
    );
  }
  for (let at = 0, { length } = values; at < length; at++) {
    if (Number.isFinite(values[at])) continue;
    const [sample, feature] = [Math.floor(at / columns) + 1, (at % columns) + 1];
    throw new LabError(
      `Feature ${feature} of sample ${sample} is ${values[at]}, not a number to learn from.`,
      `第 ${sample} 个样本的第 ${feature} 个特征为 ${values[at]}，不是有效数值。`,
    );
  }
}

export function checkExamples({ rows, targets, classCount }: Examples): void {
  if (rows.rows === 0 || rows.columns === 0) {
    throw new LabError(
      `Learning needs at least 1 sample and 1 feature, but there are ${rows.rows} and ${rows.columns}.`,
      `训练至少需要 1 个样本和 1 个特征，但现在分别为 ${rows.rows} 个和 ${rows.columns} 个。`,
    );
  }
  if (targets.length !== rows.rows) {
    throw new LabError(
      `There are ${rows.rows} samples but ${targets.length} targets.`,
      `样本有 ${rows.rows} 个，目标值却有 ${targets.length} 个。`,
    );
  }
  checkRows(rows, rows.columns);
  for (const [index, target] of targets.entries()) {
    if (!Number.isFinite(target)) {
      throw new LabError(
        `The target of sample ${index + 1} is ${target}.`,
        `第 ${index + 1} 个样本的目标值为 ${target}。`,
      );
    }
    if (classCount !== undefined && !(Number.isInteger(target) && target >= 0 && target < classCount)) {
      throw new LabError(
        `Sample ${index + 1} has class number ${target}, but there are ${classCount} classes, numbered from 0.`,
        `第 ${index + 1} 个样本的类别号为 ${target}，但共有 ${classCount} 个类别（从 0 起编号）。`,
      );
    }
  }
}

/** For each sample, the weight that gives every class present the same total. The weights average 1. */
export function balancingWeights(labels: readonly number[]): Float64Array {
  const counts = new Map<number, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return Float64Array.from(labels, (label) => labels.length / (counts.size * (counts.get(label) as number)));
}
