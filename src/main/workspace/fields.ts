import { CLASS_FIELD, type Field, type FieldKind } from '../../shared/fields.ts';
import { findByName } from '../../shared/names.ts';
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

/** Adds a field at the end. @returns Its id. */
export function addField(workspace: Workspace, projectId: number, { values, ...field }: NewField): number {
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
