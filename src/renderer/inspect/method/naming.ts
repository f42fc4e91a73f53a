import type { InspectionMethod } from '../../../shared/inspection/result.ts';
import { runName } from '../../../shared/modelRoles.ts';
import { type Text, text } from '../../../shared/text.ts';

export function methodName({ version, run, role }: InspectionMethod): Text {
  const { en, zh } = runName(run, role);
  return text(`Method ${version} · ${en.toLowerCase()}`, `方法第 ${version} 版 · ${zh}`);
}
