import { LabError } from '../../shared/errors.ts';
import { idSchema, ofProject } from '../../shared/schemas.ts';
import { text } from '../../shared/text.ts';
import { type LabelClass, listClasses } from '../workspace/classes.ts';
import { found } from '../workspace/found.ts';
import { type Label, labelColumns } from '../workspace/objects.ts';
import { aside, type Context, command } from '../workspace/operation.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { type Edit, type Heading, MOST_AT_ONCE, recordEdit } from './history/edit.ts';
import { idsSchema } from './schemas.ts';

/** Without a label, the object loses the one that it has. */
export interface Assignment {
  id: number;
  label?: Label;
}

interface Target {
  captureId: number;
  classId: number | null;
  source: Label['source'] | null;
  subject: string;
}

export function getClass(workspace: Workspace, projectId: number, classId: number): LabelClass {
  return found(
    listClasses(workspace, projectId).find(({ id }) => id === classId),
    text('class', '类别'),
  );
}

export function usableClass(workspace: Workspace, projectId: number, classId: number): LabelClass {
  const chosen = getClass(workspace, projectId, classId);
  if (!chosen.archived) return chosen;
  throw new LabError(
    `The class "${chosen.name}" is archived. Bring it back under Classes to use it.`,
    `类别“${chosen.name}”已归档。请先在“类别”中恢复。`,
  );
}

function findTarget(workspace: Workspace, projectId: number, id: number): Target | undefined {
  return workspace.get<Target>(
    `SELECT capture_id AS captureId, class_id AS classId, label_source AS source, subject
     FROM objects o JOIN projects p ON p.id = project_id WHERE o.id = ? AND p.id = ? AND o.deleted_at IS NULL`,
    id,
    projectId,
  );
}

/** A suggestion fills only an empty place, and giving the same label again changes nothing. */
function leavesAlone({ classId, source }: Target, label: Label | undefined): boolean {
  if (label?.source === 'suggestion') return classId !== null;
  return classId === (label?.classId ?? null) && source === (label?.source ?? null);
}

/** @returns How many objects changed. */
export function assignLabels(edit: Edit, projectId: number, assignments: readonly Assignment[]): number {
  for (const classId of new Set(assignments.map(({ label }) => label?.classId))) {
    if (classId) usableClass(edit.workspace, projectId, classId);
  }
  let changed = 0;
  for (const { id, label } of assignments) {
    const target = findTarget(edit.workspace, projectId, id);
    if (!target || leavesAlone(target, label)) continue;
    edit.set('objects', id, labelColumns(label));
    // Where the object is the picture's one sample, its label finishes the picture.
    const picture = label ? { class_id: label.classId, state: 'done' } : { class_id: null, state: 'open' };
    if (target.subject !== 'many') edit.set('captures', target.captureId, picture);
    changed++;
  }
  return changed;
}

/**
 * Labels objects as one step of the undo history, which `heading.words` describes.
 * @returns How many objects changed.
 */
export function labelObjects(context: Context, heading: Heading, assignments: readonly Assignment[]): number {
  return recordEdit(context, heading, (edit) => assignLabels(edit, heading.projectId, assignments));
}

export function personsLabel({ operatorId }: Context, classId: number): Label {
  return { classId, source: 'person', operatorId };
}

const ofSelection = ofProject.extend({ ids: idsSchema, captureId: idSchema.optional() });
const areMany = ({ ids }: { ids: number[] }): boolean => ids.length > MOST_AT_ONCE;

export const labelOperations = {
  'objects.label': aside(
    command(ofSelection.extend({ classId: idSchema.nullable() }), (context, { ids, classId, ...place }) => {
      const name = classId && getClass(context.workspace, place.projectId, classId).name;
      const words = name ? text(`Labelled as ${name}`, `标注为${name}`) : text('Removed labels', '清除标注');
      const label = classId ? personsLabel(context, classId) : undefined;
      return labelObjects(
        context,
        { ...place, words },
        ids.map((id) => ({ id, label })),
      );
    }),
    areMany,
  ),

  /** Takes labels out of the disputed queue, until they change. */
  'objects.confirm': aside(
    command(ofSelection, (context, { ids, ...place }) =>
      recordEdit(context, { ...place, words: text('Confirmed labels', '确认标注无误') }, (edit) => {
        for (const id of ids) {
          if (findTarget(edit.workspace, place.projectId, id)?.classId) edit.set('objects', id, { confirmed: 1 });
        }
      }),
    ),
    areMany,
  ),
};
