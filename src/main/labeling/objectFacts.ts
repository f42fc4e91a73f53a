import type { LabelSource } from '../../shared/labeling.ts';
import type { EngineContext } from '../workspace/operation.ts';
import { assistantOf, type Guess } from './assist/assistant.ts';

/** What can change about an object. Its outline cannot, so a window asks for that only once. */
export interface ObjectFacts {
  id: number;
  classId: number | null;
  source: LabelSource | null;
  detail: string | null;
  operator: string | null;
  labelledAt: string | null;
  /** A suggestion for an unlabelled object, or what disputes a label. */
  guess: Guess | null;
}

type Row = Omit<ObjectFacts, 'guess'> & { confirmed: number; sortersClassId: number | null; confidence: number | null };

/** The objects that meet an SQL condition on `o`, in the order that they were added. */
export function readFacts(context: EngineContext, projectId: number, condition: string, value: unknown): ObjectFacts[] {
  const assistant = assistantOf(context, projectId);
  return context.workspace
    .all<Row>(
      `SELECT o.id, class_id AS classId, label_source AS source, label_detail AS detail, operators.name AS operator,
              labelled_at AS labelledAt, confirmed, suggested_class_id AS sortersClassId, confidence
       FROM objects o LEFT JOIN operators ON operators.id = labelled_by
       WHERE ${condition} AND deleted_at IS NULL ORDER BY o.id`,
      value,
    )
    .map(({ confirmed, sortersClassId, confidence, ...facts }) => {
      const { id, classId } = facts;
      if (classId !== null)
        return { ...facts, guess: !confirmed && assistant.disputes(id, classId) ? assistant.guess(id) : null };
      if (sortersClassId === null) return { ...facts, guess: assistant.guess(id) };
      return { ...facts, guess: { classId: sortersClassId, confidence: confidence ?? 0, by: 'sorter' } };
    });
}
