import { z } from 'zod';
import { FIELD_KINDS, MOST_VALUES } from '../../shared/fields.ts';
import { nameKey } from '../../shared/names.ts';
import { idSchema, nameSchema, ofProject } from '../../shared/schemas.ts';
import { LANGUAGES, text } from '../../shared/text.ts';
import { type Edit, recordEdit } from '../store/history/edit.ts';
import {
  addField,
  assertFieldNameFree,
  getField,
  listFields,
  missingGradeFields,
  type NewField,
} from '../workspace/fields.ts';
import { command, query } from '../workspace/operation.ts';
import { getProject } from '../workspace/projects.ts';
import { now } from '../workspace/workspace.ts';

const ofOneField = ofProject.extend({ fieldId: idSchema });

function add(edit: Edit, projectId: number, field: NewField): number {
  const id = addField(edit.workspace, projectId, field);
  edit.remember('fields', id, { deletedAt: now() }, { deletedAt: null });
  return id;
}

/** A field's values are changed as classes are. */
export const fieldOperations = {
  'fields.add': command(
    'staff',
    ofProject.extend({
      name: nameSchema,
      kind: z.enum(FIELD_KINDS),
      values: z.array(nameSchema).max(MOST_VALUES).default([]),
    }),
    (context, { projectId, name, kind, values: names }) => {
      const values = Array.from(Map.groupBy(names, nameKey).values(), ([first]) => ({ name: first }));
      const words = text(`Added the field ${name}`, `新增标注项${name}`);
      return recordEdit(context, { projectId, words }, (edit) => add(edit, projectId, { name, kind, values }));
    },
  ),

  'fields.update': command(
    'staff',
    ofOneField.extend({ name: nameSchema.optional(), ordered: z.boolean().optional() }),
    (context, { projectId, fieldId, name, ordered }) => {
      const old = getField(context.workspace, projectId, fieldId);
      const words = name
        ? text(`Renamed ${old.name} to ${name}`, `将${old.name}改名为${name}`)
        : text(`Changed the field ${old.name}`, `修改标注项${old.name}`);
      recordEdit(context, { projectId, words }, (edit) => {
        if (name) assertFieldNameFree(edit.workspace, projectId, name, fieldId);
        if (name) edit.set('fields', fieldId, { name });
        if (ordered !== undefined && old.kind !== 'number')
          edit.set('fields', fieldId, { kind: ordered ? 'ordered' : 'choice' });
      });
    },
  ),

  'fields.swap': command(
    'staff',
    ofOneField.extend({ otherId: idSchema }),
    (context, { projectId, fieldId, otherId }) =>
      recordEdit(context, { projectId, words: text('Reordered the fields', '调整标注项顺序') }, (edit) => {
        const order = listFields(edit.workspace, projectId).map(({ id }) => id);
        const [one, other] = [fieldId, otherId].map((id) => order.indexOf(getField(edit.workspace, projectId, id).id));
        [order[one], order[other]] = [otherId, fieldId];
        for (const [position, id] of order.entries()) edit.set('fields', id, { position });
      }),
  ),

  /** Its labels stay in the database, so that undo brings them back. */
  'fields.delete': command('staff', ofOneField, (context, { projectId, fieldId }) => {
    const { name } = getField(context.workspace, projectId, fieldId);
    const words = text(`Deleted the field ${name}`, `删除标注项${name}`);
    recordEdit(context, { projectId, words }, (edit) => edit.set('fields', fieldId, { deletedAt: now() }));
  }),

  /** Null until the lab has confirmed GB 2635's grades and factors. */
  'fields.confirmation': query('staff', ofProject, ({ workspace }, { projectId }) => {
    const sql = `SELECT confirmed_at AS at, o.name AS by FROM projects p LEFT JOIN operators o ON o.id = confirmed_by
                 WHERE p.id = ? AND confirmed_at IS NOT NULL`;
    return workspace.get<{ at: string; by: string | null }>(sql, projectId) ?? null;
  }),

  /** The lab has checked them against its copy of the standard. A project of imported grades gains the fields too. */
  'fields.confirmStandard': command(
    'staff',
    ofProject.extend({ language: z.enum(LANGUAGES) }),
    (context, { projectId, language }) =>
      recordEdit(context, { projectId, words: text('Confirmed GB 2635', '确认 GB 2635 模板') }, (edit) => {
        const { template, fields } = getProject(edit.workspace, projectId);
        const isConfirmed = edit.workspace.get(
          'SELECT 1 FROM projects WHERE id = ? AND confirmed_at IS NOT NULL',
          projectId,
        );
        // An imported bundle brings the grade's own fields, and none of the factors.
        const readsGrades = fields.some(({ byClass }) => byClass);
        if (template !== 'gb-2635' && !(readsGrades && isConfirmed))
          for (const field of missingGradeFields(edit.workspace, projectId, language))
            if (!(readsGrades && field.gradePart)) add(edit, projectId, field);
        edit.set('projects', projectId, { confirmedAt: now(), confirmedBy: context.operatorId });
      }),
  ),
};
