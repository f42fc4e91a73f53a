import type { Evaluation, Scores } from '../../main/models/report.ts';
import type { RunSummary } from '../../main/models/runs.ts';
import { foundShare } from '../../shared/finding.ts';
import { percent } from '../../shared/percent.ts';
import { type Text, text } from '../../shared/text.ts';
import { significant } from '../i18n/format.ts';

export interface Figure {
  name: string;
  title: Text;
  write(value: number): string;
}

const decimal = (value: number): string => value.toFixed(3);

const OF_CLASSES: Figure[] = [
  { name: 'balancedAccuracy', title: text('Balanced accuracy', '平衡准确率'), write: percent },
  { name: 'accuracy', title: text('Accuracy', '准确率'), write: percent },
  { name: 'precision', title: text('Precision', '精确率'), write: percent },
  { name: 'f1', title: text('F1', 'F1'), write: percent },
  { name: 'kappa', title: text('Kappa', 'Kappa'), write: decimal },
];
const OF_GRADES: Figure = { name: 'weightedKappa', title: text('Weighted kappa', '加权 Kappa'), write: decimal };
const OF_NUMBERS: Figure[] = [
  { name: 'r2', title: text('R²', 'R²'), write: decimal },
  { name: 'rmse', title: text('RMSE', '均方根误差'), write: significant },
];

/** The first is the one that leads, and that searches and curves score by. */
export function figuresOf({ target, ordered }: { target: string | null; ordered: boolean }): Figure[] {
  if (target !== null) return OF_NUMBERS;
  return ordered ? [...OF_CLASSES, OF_GRADES] : OF_CLASSES;
}

export function figureIn(scores: Scores | undefined, { name }: Figure): number | undefined {
  return scores && Reflect.get(scores, name);
}

export function written(scores: Scores | undefined, figure: Figure): string {
  const value = figureIn(scores, figure);
  return value === undefined ? '–' : figure.write(value);
}

/** What finding leaves of a held-out figure. Accuracies are end to end, and the others are of the pieces that were found. */
function shareLeft({ finding }: Evaluation, { name }: Figure): number {
  return name === 'accuracy' || name === 'balancedAccuracy' ? foundShare(finding) : 1;
}

export function heldOutIn(evaluation: Evaluation, figure: Figure): string {
  const value = figureIn(evaluation.scores, figure);
  return value === undefined ? '–' : figure.write(value * shareLeft(evaluation, figure));
}

export function intervalIn(evaluation: Evaluation, figure: Figure): string | undefined {
  const interval = evaluation.intervals[figure.name as keyof Evaluation['intervals']];
  return (
    interval &&
    [interval.low, interval.high].map((end) => figure.write(end * shareLeft(evaluation, figure))).join(' – ')
  );
}

export const onlyFinds = ({ plan }: RunSummary): boolean => plan.recipe === 'finder';

/** The one figure that a run is known by. A finder that no finished picture has checked has the R² of its first part, or none. */
export function leadOf(run: RunSummary): string {
  const { finding, parts } = run.evaluation;
  if (!onlyFinds(run) || finding) return heldOutIn(run.evaluation, figuresOf(run.basis)[0]);
  const r2 = parts?.scores[0]?.r2;
  return typeof r2 === 'number' ? decimal(r2) : '–';
}
