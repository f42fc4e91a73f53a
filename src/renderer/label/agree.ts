import type { ObjectFacts } from '../../main/labeling/objectFacts.ts';
import { text } from '../../shared/text.ts';
import { save } from './saves.ts';

export const AGREE = text('Accept the suggestion, or keep a disputed label', '采纳建议，或确认存疑标注无误');

/** Says that what is shown is right: suggestions become labels, and disputed labels stand. */
export async function agreeWith(
  place: { projectId: number; fieldId: number; captureId?: number },
  objects: ObjectFacts[],
): Promise<void> {
  const suggestions = objects.flatMap(({ id, classId, guess }) => (guess && classId === null ? { id, ...guess } : []));
  const ids = objects.filter(({ classId, guess }) => guess && classId !== null).map(({ id }) => id);
  if (suggestions.length > 0) await save('assistant.accept', { ...place, suggestions });
  if (ids.length > 0) await save('objects.confirm', { ...place, ids });
}
