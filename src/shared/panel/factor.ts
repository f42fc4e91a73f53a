import { type Text, text } from '../text.ts';

/** One thing that a taster scores. */
export interface Factor {
  name: string;
  min: number;
  max: number;
  /** 0 for totals from a file, which can have any value on the scale. */
  step: number;
  /** The points that a full score adds to the total. */
  weight: number;
  terms: string[];
}

export function isOnStep(value: number, { min, step }: Pick<Factor, 'min' | 'step'>): boolean {
  const steps = (value - min) / step;
  return step === 0 || Math.abs(steps - Math.round(steps)) < 1e-6;
}

/** Why a score cannot be given, if it cannot. */
export function scoreFault(factor: Omit<Factor, 'weight'>, value: number): Text | undefined {
  const { name, min, max, step } = factor;
  if (value >= min && value <= max && isOnStep(value, factor)) return undefined;
  if (step === 0) return text(`${name} takes ${min} to ${max}.`, `${name}的分值为 ${min} 至 ${max}。`);
  return text(
    `${name} takes ${min} to ${max}, in steps of ${step}.`,
    `${name}的分值为 ${min} 至 ${max}，最小单位 ${step}。`,
  );
}
