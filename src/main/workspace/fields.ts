import { LabError } from '../../shared/errors.ts';
import { CLASS_FIELD, type Field, type FieldKind, MOST_FIELDS } from '../../shared/fields.ts';
import { findByName, nameKey, nameTaken } from '../../shared/names.ts';
import { type Language, text } from '../../shared/text.ts';
import { FACTORS, GRADE_PARTS, type GradePart, gradeOf, PART_FIELDS } from '../../shared/tobaccoGrades.ts';
import { addClass, listClasses } from './classes.ts';
import { found } from './found.ts';
import type { Workspace } from './workspace.ts';

export interface NewField {
  name: string;
  kind: FieldKind;
  values: { name: string; code?: string }[];
  gradePart?: GradePart;
}

/** The fields beside the class, in the project's order. */
export function listFields(workspace: Workspace, projectId: number): Field[] {
  const rows = workspace.all<Pick<Field, 'id' | 'name' | 'kind'> & { part: GradePart | null }>(
    'SELECT id, name, kind, grade_part AS part FROM fields WHERE project_id = ? AND deleted_at IS NULL ORDER BY position, id',
    projectId,
  );
  return rows.map(({ part, ...field }) => {
    const classes = listClasses(workspace, projectId, field.id);
    if (!part) return { ...field, classes };
    const pairs = listClasses(workspace, projectId, CLASS_FIELD).flatMap((entry) => {
      const value = classes.find(({ code }) => code === gradeOf(entry)?.[part] && code !== undefined);
      return value ? [[entry.id, value.id]] : [];
    });
    return { ...field, classes, byClass: Object.fromEntries(pairs) };
  });
}

export function getField(workspace: Workspace, projectId: number, fieldId: number): Field {
  return found(
    listFields(workspace, projectId).find(({ id }) => id === fieldId),
    text('field', '标注项'),
  );
}

/** A field that takes labels of its own. Undefined for the class. */
export function labelledField(workspace: Workspace, projectId: number, fieldId: number): Field | undefined {
  const field = fieldId === CLASS_FIELD ? undefined : getField(workspace, projectId, fieldId);
  if (!field?.byClass) return field;
  throw new LabError(
    `"${field.name}" is read off the class. Give a grade such as C3F as the class instead.`,
    `“${field.name}”由类别决定。请改为将类别标为 C3F 这样的等级。`,
  );
}

/** The columns that exported tables begin with. */
export const isReserved = (name: string): boolean => ['file', 'lot', 'object', 'class', '类别'].includes(nameKey(name));

export function assertFieldNameFree(workspace: Workspace, projectId: number, name: string, ownId?: number): void {
  const others = listFields(workspace, projectId).filter(({ id }) => id !== ownId);
  if (isReserved(name) || findByName(others, name)) throw nameTaken(text('field or column', '标注项或固定列'), name);
}

/** Adds a field at the end. @returns Its id. */
export function addField(workspace: Workspace, projectId: number, { values, ...field }: NewField): number {
  assertFieldNameFree(workspace, projectId, field.name);
  if (listFields(workspace, projectId).length >= MOST_FIELDS)
    throw new LabError(
      `A project can have ${MOST_FIELDS} fields. Delete one first.`,
      `一个项目最多 ${MOST_FIELDS} 个标注项。请先删除一个。`,
    );
  const [{ position }] = workspace.all<{ position: number }>(
    'SELECT count(*) AS position FROM fields WHERE project_id = ?',
    projectId,
  );
  const fieldId = workspace.insert('fields', { projectId, position, ...field });
  for (const value of field.kind === 'number' ? [{ name: '' }] : values)
    addClass(workspace, projectId, { ...value, fieldId });
  return fieldId;
}

/** Those of GB 2635's fields whose names the project does not have yet. */
export function missingGradeFields(workspace: Workspace, projectId: number, language: Language): NewField[] {
  const parts = GRADE_PARTS.map((gradePart): NewField => {
    const { name, ordered, values } = PART_FIELDS[gradePart];
    const coded = Object.entries(values).map(([code, value]) => ({ name: value[language], code }));
    return { name: name[language], kind: ordered ? 'ordered' : 'choice', values: coded, gradePart };
  });
  const factors = FACTORS.map(
    ({ name, levels }): NewField => ({
      name: name[language],
      kind: levels.length > 0 ? 'ordered' : 'number',
      values: levels.map((level) => ({ name: level[language] })),
    }),
  );
  const present = listFields(workspace, projectId);
  return [...parts, ...factors].filter(({ name }) => !findByName(present, name));
}
