import { z } from 'zod';
import { type Text, text } from './text.ts';

/** Which of a run's two models: the more accurate, or the one that a sorter has time for. A run's only model has no role. */
export const roleSchema = z.enum(['lab', 'line']);
export type ModelRole = z.infer<typeof roleSchema>;

export const ROLE_NAMES: Record<ModelRole, Text> = {
  lab: text('Lab model', '实验室模型'),
  line: text('Line model', '产线模型'),
};

/** The one name that people see for a run: "Model 3", or "Model 3 (line model)". */
export function runName(version: number, role?: ModelRole | null): Text {
  const which = role ? text(` (${ROLE_NAMES[role].en.toLowerCase()})`, `（${ROLE_NAMES[role].zh}）`) : text('', '');
  return text(`Model ${version}${which.en}`, `模型 ${version}${which.zh}`);
}

/** A method's own number is worded as a count of releases, so that nobody takes it for the model's. */
export function methodName({ version, run, role }: { version: number; run: number; role?: ModelRole | null }): Text {
  const { en, zh } = runName(run, role);
  return text(`${en} · release ${version}`, `${zh} · 第 ${version} 次发布`);
}

/** The run's model for that use, which is its only one if it has no other. */
export function modelFor<Model extends { forLine?: Model }>(run: Model, role: ModelRole = 'lab'): Model {
  return (role === 'line' && run.forLine) || run;
}
