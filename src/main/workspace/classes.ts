import { LabError } from '../../shared/errors.ts';
import { CLASS_FIELD, type LabelClass } from '../../shared/fields.ts';
import { CLASS_KEYS } from '../../shared/labeling.ts';
import { findByName } from '../../shared/names.ts';
import { paletteColour } from '../../shared/palette.ts';
import { text } from '../../shared/text.ts';
import { areGrades, GRADES, gradeOf } from '../../shared/tobaccoGrades.ts';
import { found } from './found.ts';
import type { Workspace } from './workspace.ts';

export type { LabelClass };

/** Tobacco's stalk positions start with the leaf numbers that Zhao, Zhao, Lu and others sampled for them. */
const LEAF_RANGES = [
  { names: ['upper', '上部'], first: 15, last: 18 },
  { names: ['middle', '中部'], first: 9, last: 12 },
  { names: ['lower', '下部'], first: 5, last: 7 },
];

function readClasses(workspace: Workspace, projectId: number, fieldId: number, condition: string): LabelClass[] {
  return workspace
    .all<LabelClass>(
      `SELECT id, ifnull(deleted_name, name) AS name, colour, key, eject, archived, code FROM classes
       WHERE project_id = ? AND ifnull(field_id, 0) = ? AND ${condition} ORDER BY position, id`,
      projectId,
      fieldId,
    )
    .map(({ code, ...row }) => ({
      ...row,
      eject: Boolean(row.eject),
      archived: Boolean(row.archived),
      ...(code && { code }),
    }));
}

/** The project's classes, or a field's values. In the project's order, which exports and models keep. */
export function listClasses(workspace: Workspace, projectId: number, fieldId = CLASS_FIELD): LabelClass[] {
  return readClasses(workspace, projectId, fieldId, 'deleted_name IS NULL');
}

/** With those that were deleted or merged, as they last were: older runs and edits still name them. */
export function listEveryClass(workspace: Workspace, projectId: number, fieldId = CLASS_FIELD): LabelClass[] {
  return readClasses(workspace, projectId, fieldId, 'true');
}

export function fieldOfClass(workspace: Workspace, classId: number): number {
  return workspace.get<{ id: number }>('SELECT field_id AS id FROM classes WHERE id = ?', classId)?.id ?? CLASS_FIELD;
}

export function getClass(workspace: Workspace, projectId: number, classId: number, fieldId = CLASS_FIELD): LabelClass {
  return found(
    listClasses(workspace, projectId, fieldId).find(({ id }) => id === classId),
    text('class', '类别'),
  );
}

/** A class that can be given to something: labelling, capture and import all ask here. */
export function usableClass(
  workspace: Workspace,
  projectId: number,
  classId: number,
  fieldId = CLASS_FIELD,
): LabelClass {
  const chosen = getClass(workspace, projectId, classId, fieldId);
  if (!chosen.archived) return chosen;
  throw new LabError(
    `The class "${chosen.name}" is archived. Bring it back under Classes to use it.`,
    `类别“${chosen.name}”已归档。请先在“类别”中恢复。`,
  );
}

export function freeKey(classes: LabelClass[]): string | null {
  return CLASS_KEYS.find((key) => classes.every((other) => other.key !== key)) ?? null;
}

interface NewClass {
  name: string;
  fieldId?: number;
  eject?: boolean;
  code?: string;
}

/**
 * Adds a class at the end. Tobacco grades come first instead, in the standard's order, until someone moves one. They
 * are typed, and have no key: `3F`, with its first letter missed, must not label anything.
 */
export function addClass(workspace: Workspace, projectId: number, draft: NewClass): number {
  const { name, fieldId = CLASS_FIELD, eject = false } = draft;
  const classes = listClasses(workspace, projectId, fieldId);
  const count = listEveryClass(workspace, projectId, fieldId).length;
  const named = gradeOf({ name });
  const grade = named?.colour || areGrades(classes) ? named : undefined;
  const isMoved = grade && readClasses(workspace, projectId, fieldId, 'position >= 0').some(gradeOf);
  // The value 3 of a scale is set by the key 3.
  const ownKey =
    fieldId !== CLASS_FIELD && classes.every(({ key }) => key !== name) && CLASS_KEYS.find((key) => key === name);
  const id = workspace.insert('classes', {
    projectId,
    fieldId: fieldId || null,
    name,
    position: grade && !isMoved ? GRADES.indexOf(grade) - GRADES.length : count,
    colour: paletteColour(count),
    key: grade ? null : ownKey || freeKey(classes),
    eject,
    code: grade?.code ?? draft.code,
  });
  if (fieldId !== CLASS_FIELD) return id;
  const range = LEAF_RANGES.find(({ names }) => names.includes(name.toLowerCase()));
  workspace.insert('leaf_ranges', { id, first: range?.first, last: range?.last });
  return id;
}

/** The id of the usable class with this name, which is added if there is none. */
export function ensureClass(workspace: Workspace, projectId: number, name: string, eject = false): number {
  const existing = findByName(listClasses(workspace, projectId), name);
  return existing ? usableClass(workspace, projectId, existing.id).id : addClass(workspace, projectId, { name, eject });
}
