import type { Compilable } from 'kysely';
import { z } from 'zod';
import { FieldError, LabError } from '../../shared/errors.ts';
import { CLASS_FIELD, ofField } from '../../shared/fields.ts';
import { CLASS_KEYS } from '../../shared/labeling.ts';
import { findByName } from '../../shared/names.ts';
import { idSchema, nameSchema, ofProject } from '../../shared/schemas.ts';
import { text } from '../../shared/text.ts';
import { areGrades } from '../../shared/tobaccoGrades.ts';
import { type Columns, type Edit, recordEdit } from '../store/history/edit.ts';
import { assignLabels } from '../store/labels.ts';
import { objectsOf } from '../store/live.ts';
import { labelColumns } from '../store/objects.ts';
import { db } from '../store/query.ts';
import {
  addClass,
  fieldOfClass,
  freeKey,
  getClass,
  type LabelClass,
  listClasses,
  usableClass,
} from '../workspace/classes.ts';
import { getField, labelledField } from '../workspace/fields.ts';
import { command, inWorker, query } from '../workspace/operation.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { clashOf, type LeafRange, listRanges } from './leafNumbers.ts';

const ofClass = ofProject.extend({ classId: idSchema });
const ofMerge = ofClass.extend({ intoId: idSchema });

const ARCHIVED = { archived: true, key: null };

/** The row stays, under a name that nobody can type, so that its own is free again. */
const deleted = ({ id, name }: LabelClass): Columns => ({ ...ARCHIVED, name: `\n${id}`, deletedName: name });

/** The field that a class or value is in. A number field has none that can be changed. */
function fieldOf(workspace: Workspace, projectId: number, classId: number): number {
  const fieldId = fieldOfClass(workspace, classId);
  if (fieldId !== CLASS_FIELD && getField(workspace, projectId, fieldId).kind === 'number') throw noValues();
  return fieldId;
}

function noValues(): LabError {
  return new LabError('A number field has no list of values.', '数值型标注项没有可选值。');
}

function nameTaken({ name }: LabelClass): FieldError {
  return new FieldError(
    'name',
    `A class is already called "${name}". Choose another name, or merge the two.`,
    `已有类别名为“${name}”。请换一个名称，或将两者合并。`,
  );
}

/** An archived class gives up its name for one with a number. */
function freeName(edit: Edit, classes: LabelClass[], holder: LabelClass): void {
  if (!holder.archived) throw nameTaken(holder);
  let number = 1;
  while (findByName(classes, `${holder.name} (${number})`)) number++;
  edit.set('classes', holder.id, { name: `${holder.name} (${number})` });
}

function bringBack(edit: Edit, projectId: number, { id, key }: LabelClass): number {
  const classes = listClasses(edit.workspace, projectId, fieldOfClass(edit.workspace, id));
  edit.set('classes', id, { archived: false, key: key ?? (areGrades(classes) ? null : freeKey(classes)) });
  return id;
}

/** Deletes a class, and hands whatever still names it to another class or to none. */
function remove(edit: Edit, projectId: number, entry: LabelClass, heirId: number | null): void {
  const idsOf = (query: Compilable<{ id: number }>): number[] => edit.workspace.all(query).map(({ id }) => id);
  const objects = objectsOf(projectId).select('id');
  for (const column of ['classId', 'suggestedClassId'] as const)
    edit.set('objects', idsOf(objects.where(column, '=', entry.id)), { [column]: heirId });
  // The bin's pictures are included, since they may be restored.
  edit.set('captures', idsOf(db.selectFrom('captures').select('id').where('classId', '=', entry.id)), {
    classId: heirId,
  });
  const overrules = edit.workspace.all<{ id: number }>('SELECT id FROM overrules WHERE class_id = ?', entry.id);
  edit.set(
    'overrules',
    overrules.map(({ id }) => id),
    { classId: heirId },
  );
  const labels = edit.workspace.all<{ id: number }>(
    'SELECT l.id FROM field_labels l JOIN objects o ON o.id = object_id WHERE l.class_id = ? AND deleted_at IS NULL',
    entry.id,
  );
  edit.set(
    'field_labels',
    labels.map(({ id }) => id),
    heirId ? { classId: heirId } : labelColumns(undefined),
  );
  edit.set('classes', entry.id, deleted(entry));
}

/** The leaf numbers of a merged class: from the first of either to the last, unless a third class lies between. */
function mergedRange(
  workspace: Workspace,
  { projectId, classId, intoId }: z.infer<typeof ofMerge>,
): Record<'range' | 'lost', LeafRange | null> {
  const ranges = listRanges(workspace, projectId);
  const [from, into] = [classId, intoId].map((id) => ranges.find((range) => range.classId === id) ?? null);
  if (!from) return { range: into, lost: null };
  const { first, last } = into ?? from;
  const span = { classId: intoId, first: Math.min(first, from.first), last: Math.max(last, from.last) };
  const others = ranges.filter((range) => range !== from);
  return clashOf(others, span) ? { range: into, lost: from } : { range: span, lost: null };
}

export const classOperations = {
  /** The name of an archived class brings that class back. */
  'classes.add': command('staff', ofField.extend({ name: nameSchema }), (context, { projectId, fieldId, name }) =>
    recordEdit(context, { projectId, words: text(`Added the class ${name}`, `新增类别${name}`) }, (edit) => {
      if (labelledField(edit.workspace, projectId, fieldId)?.kind === 'number') throw noValues();
      const existing = findByName(listClasses(edit.workspace, projectId, fieldId), name);
      if (existing?.archived) return bringBack(edit, projectId, existing);
      if (existing) throw nameTaken(existing);
      const added = getClass(
        edit.workspace,
        projectId,
        addClass(edit.workspace, projectId, { name, fieldId }),
        fieldId,
      );
      edit.remember('classes', added.id, deleted(added), { archived: false, key: added.key, name, deletedName: null });
      return added.id;
    }),
  ),

  'classes.rename': command('staff', ofClass.extend({ name: nameSchema }), (context, { projectId, classId, name }) => {
    const fieldId = fieldOf(context.workspace, projectId, classId);
    const old = getClass(context.workspace, projectId, classId, fieldId).name;
    recordEdit(context, { projectId, words: text(`Renamed ${old} to ${name}`, `将${old}改名为${name}`) }, (edit) => {
      const classes = listClasses(edit.workspace, projectId, fieldId);
      const others = classes.filter(({ id }) => id !== classId);
      const holder = findByName(others, name);
      if (holder) freeName(edit, classes, holder);
      edit.set('classes', classId, { name });
    });
  }),

  /** A key that another class holds is swapped with it. */
  'classes.update': command(
    'staff',
    ofClass.extend({
      colour: z
        .string()
        .regex(/^#[0-9a-f]{6}$/i)
        .optional(),
      key: z.enum(CLASS_KEYS).nullable().optional(),
      eject: z.boolean().optional(),
    }),
    (context, { projectId, classId, ...change }) => {
      const fieldId = fieldOf(context.workspace, projectId, classId);
      const old = usableClass(context.workspace, projectId, classId, fieldId);
      const { name, colour, key, eject } = { ...old, ...change };
      recordEdit(context, { projectId, words: text(`Changed the class ${name}`, `修改类别${name}`) }, (edit) => {
        const holder = listClasses(edit.workspace, projectId, fieldId).find((other) => key && other.key === key);
        if (holder) edit.set('classes', holder.id, { key: old.key });
        edit.set('classes', classId, { colour, key, eject });
      });
    },
  ),

  'classes.swap': command('staff', ofClass.extend({ otherId: idSchema }), (context, { projectId, classId, otherId }) =>
    recordEdit(context, { projectId, words: text('Reordered the classes', '调整类别顺序') }, (edit) => {
      const fieldId = fieldOf(edit.workspace, projectId, classId);
      const order = listClasses(edit.workspace, projectId, fieldId).map(({ id }) => id);
      const [one, other] = [classId, otherId].map((id) =>
        order.indexOf(getClass(edit.workspace, projectId, id, fieldId).id),
      );
      [order[one], order[other]] = [otherId, classId];
      for (const [position, id] of order.entries()) edit.set('classes', id, { position });
    }),
  ),

  'classes.archive': command(
    'staff',
    ofClass.extend({ archived: z.boolean() }),
    (context, { projectId, classId, archived }) => {
      const entry = getClass(context.workspace, projectId, classId, fieldOf(context.workspace, projectId, classId));
      const { name } = entry;
      const words = archived ? text(`Archived ${name}`, `归档${name}`) : text(`Brought back ${name}`, `恢复${name}`);
      recordEdit(context, { projectId, words }, (edit) => {
        if (archived) edit.set('classes', classId, ARCHIVED);
        else bringBack(edit, projectId, entry);
      });
    },
  ),

  /** Its pieces stay, without a label. */
  'classes.delete': inWorker(
    command('staff', ofClass, (context, { projectId, classId }) => {
      const entry = getClass(context.workspace, projectId, classId, fieldOf(context.workspace, projectId, classId));
      const words = text(`Deleted the class ${entry.name}`, `删除类别${entry.name}`);
      recordEdit(context, { projectId, words }, (edit) => {
        const labelled = edit.workspace.all(objectsOf(projectId).select('id').where('classId', '=', classId));
        assignLabels(edit, projectId, labelled);
        remove(edit, projectId, entry, null);
      });
    }),
  ),

  'classes.mergedRange': query('staff', ofMerge, ({ workspace }, merge) => mergedRange(workspace, merge)),

  /** Labels move, and keep who gave them and when. Unless told, the merged class is ejected if either was. */
  'classes.merge': inWorker(
    command('staff', ofMerge.extend({ eject: z.boolean().optional() }), (context, merge) => {
      const { projectId, classId, intoId } = merge;
      if (classId === intoId) return;
      const fieldId = fieldOf(context.workspace, projectId, classId);
      const from = getClass(context.workspace, projectId, classId, fieldId);
      labelledField(context.workspace, projectId, fieldId);
      const into = usableClass(context.workspace, projectId, intoId, fieldId);
      const words = text(`Merged ${from.name} into ${into.name}`, `将${from.name}并入${into.name}`);
      recordEdit(context, { projectId, words }, (edit) => {
        const { range } = mergedRange(edit.workspace, merge);
        if (range) edit.set('leaf_ranges', intoId, { first: range.first, last: range.last });
        // Runs that were trained before the merge still read the flag of both.
        edit.set('classes', [classId, intoId], { eject: merge.eject ?? (from.eject || into.eject) });
        remove(edit, projectId, from, intoId);
      });
    }),
  ),
};
