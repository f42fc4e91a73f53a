import type { RunSummary } from '../../main/training/runs.ts';
import { type Text, text } from '../../shared/text.ts';
import { percent } from '../i18n/format.ts';

export type { RunSummary };

export function runName(version: number): Text {
  return text(`Run ${version}`, `第 ${version} 次训练`);
}

export function runTitle({ version, plan, evaluation: { scores } }: RunSummary): Text {
  const figure = scores.kind === 'classes' ? percent(scores.balancedAccuracy) : `R² ${scores.r2.toFixed(2)}`;
  const { en, zh } = runName(version);
  return text(`${en} · ${plan.name} · ${figure}`, `${zh} · ${plan.name} · ${figure}`);
}
