import { CLASS_FIELD, type Field, type FieldValue } from '../../shared/fields.ts';
import type { LabelSource } from '../../shared/labeling.ts';
import { now, type Workspace } from '../workspace/workspace.ts';
import type { EditedTable } from './history/edit.ts';
import type { Label } from './objects.ts';

/**
 * Joins the objects `o` to their labels in one field. `label` is then the alias that has `class_id`, `label_source`,
 * `labelled_by` and the other columns of a label, wherever they are stored.
 */
export function labelsIn(fieldId: number): Record<'join' | 'label' | 'number', string> & { table: EditedTable } {
  if (fieldId === CLASS_FIELD) return { table: 'objects', join: '', label: 'o', number: 'NULL' };
  const join = `LEFT JOIN field_labels l ON l.object_id = o.id AND l.field_id = ${fieldId}`;
  return { table: 'field_labels', join, label: 'l', number: 'l.number' };
}

export interface StoredValue extends FieldValue {
  number: number | null;
  source: LabelSource;
  /** A person has looked at it and agrees. */
  confirmed: boolean;
}

/** The values that some objects have in a field, by object id. Those without one are left out. */
export function readValues(workspace: Workspace, field: Field, ids: readonly number[]): Map<number, StoredValue> {
  const { join, label, number } = labelsIn(field.byClass ? CLASS_FIELD : field.id);
  const rows = workspace.all<StoredValue & { id: number }>(
    `SELECT o.id, ${label}.class_id AS classId, ${number} AS number, ${label}.label_source AS source, ${label}.confirmed
     FROM objects o INDEXED BY objects_in_brief ${join}
     WHERE o.id IN (SELECT value FROM json_each(?)) AND ${label}.class_id IS NOT NULL`,
    JSON.stringify(ids),
  );
  const values = new Map<number, StoredValue>();
  for (const { id, ...row } of rows) {
    const classId = field.byClass ? field.byClass[row.classId] : row.classId;
    if (classId) values.set(id, { ...row, classId, confirmed: Boolean(row.confirmed) });
  }
  return values;
}

/** For an outline that replaces others: in each field, the label that the labelled ones agree on, as the first has it. */
export function sharedFieldLabels(workspace: Workspace, ids: readonly number[]): Label[] {
  return workspace.all(
    `SELECT class_id AS classId, number, label_source AS source, label_detail AS detail, labelled_by AS operatorId,
            labelled_at AS at, confirmed
     FROM field_labels WHERE id IN (
       SELECT min(id) FROM field_labels WHERE object_id IN (SELECT value FROM json_each(?)) AND class_id IS NOT NULL
       GROUP BY field_id HAVING min(class_id) = max(class_id) AND min(number) IS max(number))`,
    JSON.stringify(ids),
  );
}

/** A picture's labels in all fields beside the class, by object id. Objects without any are left out. */
export function fieldLabelsIn(workspace: Workspace, captureId: number): Map<number, Label[]> {
  const rows = workspace.all<Label & { id: number }>(
    `SELECT o.id, l.class_id AS classId, number, l.label_source AS source
     FROM objects o CROSS JOIN field_labels l ON l.object_id = o.id CROSS JOIN fields f ON f.id = field_id
     WHERE o.capture_id = ? AND o.deleted_at IS NULL AND f.deleted_at IS NULL AND l.class_id IS NOT NULL`,
    captureId,
  );
  return Map.groupBy(rows, ({ id }) => id);
}

/** Outside the history, as an import writes. A label that is there stays. */
export function fillFieldLabel(
  workspace: Workspace,
  place: Record<'objectId' | 'captureId' | 'fieldId', number>,
  label: Label,
): 'filled' | 'same' | 'differs' {
  const values = { number: null, detail: null, operatorId: null, ...place, ...label, at: now() };
  const filled = workspace.run(
    `INSERT INTO field_labels (object_id, capture_id, field_id, class_id, number, label_source, label_detail, labelled_by, labelled_at)
     VALUES (:objectId, :captureId, :fieldId, :classId, :number, :source, :detail, :operatorId, :at)
     ON CONFLICT (object_id, field_id) DO UPDATE SET (class_id, number, label_source, label_detail, labelled_by, labelled_at) =
       (:classId, :number, :source, :detail, :operatorId, :at) WHERE class_id IS NULL`,
    values,
  );
  if (filled) return 'filled';
  const same =
    'SELECT 1 FROM field_labels WHERE object_id = :objectId AND field_id = :fieldId AND +class_id = :classId AND number IS :number';
  return workspace.get(same, values) ? 'same' : 'differs';
}
