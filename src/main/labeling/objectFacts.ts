import { CLASS_FIELD, type FieldValue } from '../../shared/fields.ts';
import type { LabelSource } from '../../shared/labeling.ts';
import type { LiveQuery } from '../store/live.ts';
import { listFields } from '../workspace/fields.ts';
import type { EngineContext } from '../workspace/operation.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { assistantOf, type Guess, type ProjectField } from './assist/assistant.ts';

/** What can change about an object. Its outline cannot, so a window asks for that only once. */
export interface ObjectFacts {
  id: number;
  /** This and what follows are of its label in the field that was asked for. */
  classId: number | null;
  number?: number | null;
  source: LabelSource | null;
  detail: string | null;
  operator: string | null;
  labelledAt: string | null;
  /** A suggestion for an unlabelled object, or what disputes a label. */
  guess: Guess | null;
  /** In a project with fields: its class and its labels in all of them. */
  values?: FieldValue[];
}

type LabelFacts = Omit<ObjectFacts, 'guess' | 'values'> & { confirmed: boolean };

const NO_LABEL = { classId: null, source: null, detail: null, operator: null, labelledAt: null, confirmed: false };

/** By object id. */
function readFieldLabels(
  workspace: Workspace,
  ids: number[],
): Map<number, (LabelFacts & FieldValue & { fieldId: number })[]> {
  const rows = workspace.all<LabelFacts & FieldValue & { fieldId: number }>(
    `SELECT object_id AS id, field_id AS fieldId, class_id AS classId, number, label_source AS source, label_detail AS detail,
            name AS operator, labelled_at AS labelledAt, confirmed
     FROM field_labels LEFT JOIN operators ON operators.id = labelled_by
     WHERE object_id IN (SELECT value FROM json_each(?)) AND +class_id IS NOT NULL`,
    JSON.stringify(ids),
  );
  return Map.groupBy(rows, ({ id }) => id);
}

/** Some objects, in the order that they were added. */
export function readFacts(context: EngineContext, place: ProjectField, objects: LiveQuery<'objects'>): ObjectFacts[] {
  const { workspace } = context;
  const assistant = assistantOf(context, place);
  const query = objects
    .leftJoin('operators', 'operators.id', 'labelledBy')
    .select(['objects.id', 'classId', 'labelSource as source', 'labelDetail as detail', 'name as operator'])
    .select(['labelledAt', 'confirmed', 'suggestedClassId as sortersClassId', 'confidence']);
  const rows = workspace.all(query.orderBy('objects.id'));
  const hasFields = listFields(workspace, place.projectId).length > 0;
  const fieldLabels =
    hasFields &&
    readFieldLabels(
      workspace,
      rows.map(({ id }) => id),
    );
  const isClass = place.fieldId === CLASS_FIELD;

  return rows.map(({ sortersClassId, confidence, ...own }) => {
    const { id } = own;
    const labels = fieldLabels ? (fieldLabels.get(id) ?? []) : [];
    const { confirmed, ...label }: LabelFacts = isClass
      ? own
      : (labels.find(({ fieldId }) => fieldId === place.fieldId) ?? { id, ...NO_LABEL });
    const values = [
      ...(own.classId ? [{ classId: own.classId }] : []),
      ...labels.map(({ classId, number }) => ({ classId, number })),
    ];
    const facts = fieldLabels ? { ...label, values } : label;
    if (label.classId !== null)
      return { ...facts, guess: !confirmed && assistant.disputes(id, label.classId) ? assistant.guess(id) : null };
    if (sortersClassId === null || !isClass) return { ...facts, guess: assistant.guess(id) };
    return { ...facts, guess: { classId: sortersClassId, confidence: confidence ?? 0, by: 'sorter' } };
  });
}
