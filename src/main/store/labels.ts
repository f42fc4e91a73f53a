import { LabError } from '../../shared/errors.ts';
import { CLASS_FIELD, type Field } from '../../shared/fields.ts';
import { type LabelSource, piecesGoneError } from '../../shared/labeling.ts';
import { sum } from '../../shared/vector.ts';
import { usableClass } from '../workspace/classes.ts';
import { labelledField } from '../workspace/fields.ts';
import type { Context } from '../workspace/operation.ts';
import { getProject, type Project } from '../workspace/projects.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { labelsIn } from './fieldLabels.ts';
import { type Edit, type Heading, outdatedError, recordEdit } from './history/edit.ts';
import { type Label, labelColumns } from './objects.ts';
import { among, db, indexedBy } from './query.ts';

/** Without a label, the object loses the one that it has. */
export interface Assignment {
  id: number;
  label?: Label;
}

/** Without a field, the class is meant. */
interface Place {
  projectId: number;
  fieldId?: number;
}

/** What a person chose on screen may have been reshaped or deleted in another window. */
export function requirePresent(workspace: Workspace, ids: number[]): void {
  const chosen = db.selectFrom(indexedBy('objects', 'objects_in_brief')).select('id').where('id', 'in', among(ids));
  if (workspace.get(chosen.where('deletedAt', 'is not', null))) throw piecesGoneError();
}

/** The row that holds an object's label in one field. */
interface LabelRow {
  id: number;
  captureId: number;
  classId: number | null;
  number: number | null;
  source: LabelSource | null;
}

/** For those of `ids` that are in the project and not deleted. An object that has no row in the field gains an empty one. */
export function labelRows(
  workspace: Workspace,
  { projectId, fieldId = CLASS_FIELD }: Place,
  ids: readonly number[],
): LabelRow[] {
  const { join, label, number } = labelsIn(fieldId);
  const chosen = `FROM objects o INDEXED BY objects_in_brief ${join}
    WHERE o.id IN (SELECT value FROM json_each(:ids)) AND project_id = :projectId AND deleted_at IS NULL`;
  const values = { projectId, fieldId, ids: JSON.stringify(ids) };
  if (fieldId !== CLASS_FIELD) {
    const missing = `SELECT o.id, o.capture_id, :fieldId ${chosen} AND l.id IS NULL`;
    workspace.run(`INSERT INTO field_labels (object_id, capture_id, field_id) ${missing}`, values);
  }
  return workspace.all(
    `SELECT ${label}.id, o.capture_id AS captureId, ${label}.class_id AS classId, ${number} AS number,
            ${label}.label_source AS source ${chosen}`,
    values,
  );
}

/** A suggestion fills only an empty place, and giving the same label again changes nothing. */
function isOpenTo({ classId, number, source }: LabelRow, label: Label | undefined): boolean {
  if (!label) return classId !== null;
  if (label.source === 'suggestion') return classId === null;
  return classId !== label.classId || source !== label.source || number !== (label.number ?? null);
}

function giveLabel(edit: Edit, project: Project, field: Field | undefined, chosen: number[], label?: Label): number {
  const fieldId = field?.id ?? CLASS_FIELD;
  if (label) usableClass(edit.workspace, project.id, label.classId, fieldId);
  if (label && (field?.kind === 'number') !== (typeof label.number === 'number'))
    throw new LabError('A number field takes a number, and no other does.', '只有数值型标注项可以且必须填写数值。');
  const { table } = labelsIn(fieldId);
  const rows = labelRows(edit.workspace, { projectId: project.id, fieldId }, chosen);
  const newer = edit.editedSince(
    table,
    rows.map(({ id }) => id),
  );
  if (newer.size > 0 && newer.size === rows.length) throw outdatedError();
  const targets = rows.filter((row) => !newer.has(row.id) && isOpenTo(row, label));
  const [ids, captureIds] = [targets.map(({ id }) => id), targets.map(({ captureId }) => captureId)];
  edit.set(table, ids, { ...labelColumns(label), ...(field && { number: label?.number ?? null }) });
  // Where the object is the picture's one sample, its class finishes the picture.
  if (!field && project.subject !== 'many')
    edit.set('captures', captureIds, { classId: label?.classId ?? null, state: label ? 'done' : 'open' });
  return ids.length;
}

/** @returns How many objects changed. */
export function assignLabels(
  edit: Edit,
  projectId: number,
  assignments: readonly Assignment[],
  fieldId = CLASS_FIELD,
): number {
  const project = getProject(edit.workspace, projectId);
  const field = labelledField(edit.workspace, projectId, fieldId);
  const alike = Map.groupBy(assignments, ({ label }) => JSON.stringify(label));
  return sum(
    Array.from(alike.values(), (group) =>
      giveLabel(
        edit,
        project,
        field,
        group.map(({ id }) => id),
        group[0].label,
      ),
    ),
  );
}

/**
 * Labels objects as one step of the undo history, which `heading.words` describes.
 * @returns How many objects changed.
 */
export function labelObjects(context: Context, heading: Heading & Place, assignments: readonly Assignment[]): number {
  return recordEdit(context, heading, (edit) => assignLabels(edit, heading.projectId, assignments, heading.fieldId));
}

export function personsLabel({ operatorId }: Context, classId: number): Label {
  return { classId, source: 'person', operatorId };
}
