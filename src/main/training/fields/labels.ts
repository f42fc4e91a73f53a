// Which of a project's fields a run learns, and from which labels.

import { sql } from 'kysely';
import { CLASS_FIELD, type Field } from '../../../shared/fields.ts';
import { findByName } from '../../../shared/names.ts';
import { type GradePart, PART_FIELDS } from '../../../shared/tobaccoGrades.ts';
import { range } from '../../../shared/vector.ts';
import type { Basis, FieldRow, LearnedField } from '../../models/report.ts';
import type { Recipe } from '../../recipes/recipe.ts';
import { labelsIn, readValues } from '../../store/fieldLabels.ts';
import type { CaptureScope } from '../../store/scope.ts';
import { listFields } from '../../workspace/fields.ts';
import type { Workspace } from '../../workspace/workspace.ts';

const LEAST_SAMPLES = 4;

/** Whether an object has a label in any field beside its class. */
export const IN_ANY_FIELD = sql<boolean>`EXISTS (
  SELECT 1 FROM field_labels WHERE object_id = objects.id AND field_labels.class_id IS NOT NULL)`;

/** @param field The class, if left out. */
export function canBeLearned(
  workspace: Workspace,
  { projectId, condition = 'true' }: CaptureScope,
  field?: Field,
): boolean {
  const { join, label, number } = labelsIn(!field || field.byClass ? CLASS_FIELD : field.id);
  const query = `SELECT count(*) >= ? AND min(value) < max(value) AS can FROM (
    SELECT coalesce(${number}, classes.id) AS value FROM objects o ${join}
    JOIN classes ON classes.id = ${label}.class_id JOIN captures ON captures.id = o.capture_id
    WHERE o.project_id = ? AND o.deleted_at IS NULL AND captures.deleted_at IS NULL AND NOT archived AND ${condition})`;
  return Boolean(workspace.get<{ can: number }>(query, LEAST_SAMPLES, projectId)?.can);
}

/** The template's, whatever it is called by now, or else one of that name. */
function fieldFor(fields: Field[], part: GradePart): Field | undefined {
  const { name, values } = PART_FIELDS[part];
  const coded = fields.find(({ classes }) => classes.some(({ code = '' }) => code in values));
  return coded ?? findByName(fields, name.en) ?? findByName(fields, name.zh);
}

/**
 * The field that the recipe itself learns, if not the class: the one that `target` names, the recipe's own, or the
 * first that will do in a project whose classes will not.
 */
export function leadingField(
  workspace: Workspace,
  scope: CaptureScope,
  recipe: Recipe | undefined,
  target: string | null,
): Field | undefined {
  const fields = listFields(workspace, scope.projectId);
  const willDo = (field: Field): boolean => canBeLearned(workspace, scope, field);
  const asked = target === null ? recipe?.field && fieldFor(fields, recipe.field) : findByName(fields, target);
  if (asked && willDo(asked)) return asked;
  if (fields.length === 0 || target !== null || canBeLearned(workspace, scope)) return undefined;
  const labelled = fields.filter(willDo);
  return labelled.find(({ kind }) => recipe?.learns.includes(kind === 'number' ? 'number' : 'classes')) ?? labelled[0];
}

/** For each object, its number or the id of its value. Null if it has none, or an archived one. */
export function labelsOf(workspace: Workspace, field: Field, objectIds: readonly number[]): (number | null)[] {
  const stored = readValues(workspace, field, objectIds);
  const usable = new Set(field.classes.flatMap(({ id, archived }) => (archived ? [] : id)));
  return objectIds.map((objectId) => {
    const value = stored.get(objectId);
    if (!value || !usable.has(value.classId)) return null;
    return field.kind === 'number' ? value.number : value.classId;
  });
}

/** The fields that these objects can teach, and each object's labels in them. */
export function readFields(
  workspace: Workspace,
  projectId: number,
  { classes, field: leading }: Pick<Basis, 'classes' | 'field'>,
  objectIds: readonly number[],
): Pick<Basis, 'fields' | 'unlearned'> & { rows: FieldRow[] } {
  const [fields, columns, unlearned]: [LearnedField[], FieldRow[], string[]] = [[], [], []];
  for (const field of listFields(workspace, projectId)) {
    const { id, name, kind } = field;
    const isLeading = id === leading;
    // Learned apart, the parts of a grade could make up one that does not exist.
    if (field.byClass && !isLeading && (leading !== undefined || classes.length === 0)) continue;
    const labels = labelsOf(workspace, field, objectIds);
    const given = labels.filter((label) => label !== null);
    const distinct = new Set(given);
    const isDecided = isLeading || field.byClass !== undefined;
    if (given.length === 0) continue;
    if (!isDecided && (given.length < LEAST_SAMPLES || distinct.size < 2)) {
      unlearned.push(name);
      continue;
    }
    const values = (kind === 'number' ? [] : field.classes.filter(({ archived }) => !archived))
      .map((value, level) => ({ id: value.id, name: value.name, colour: value.colour, level }))
      .filter((value) => distinct.has(value.id));
    const places = new Map<unknown, number>(values.map((value, place) => [value.id, place]));
    const byClass = classes.map((entry) => places.get(isLeading ? entry.id : field.byClass?.[entry.id]) ?? null);
    fields.push({ id, name, kind, values, samples: given.length, ...(isDecided && kind !== 'number' && { byClass }) });
    columns.push(kind === 'number' ? labels : labels.map((label) => places.get(label) ?? null));
  }
  return {
    ...(fields.length > 0 && { fields }),
    ...(unlearned.length > 0 && { unlearned }),
    rows: range(fields.length > 0 ? objectIds.length : 0).map((at) => columns.map((column) => column[at])),
  };
}

/** Whether a field has an output of its own, and is not told by the model's class or number. */
export const hasHead = ({ id, byClass }: LearnedField, { field }: Pick<Basis, 'field'>): boolean =>
  !byClass && id !== field;
