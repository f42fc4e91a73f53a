import { sql } from 'kysely';
import { type Field, plainValue, valueIn } from '../../../shared/fields.ts';
import { findByName } from '../../../shared/names.ts';
import type { Task } from '../../../shared/task.ts';
import { text } from '../../../shared/text.ts';
import { type Capture, getCapture } from '../../store/captures.ts';
import { fieldLabelsIn } from '../../store/fieldLabels.ts';
import { capturesOf } from '../../store/live.ts';
import { listObjects, type StoredObject } from '../../store/objects.ts';
import type { Project } from '../../workspace/projects.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Written } from '../formats/format.ts';

export interface CaptureRow extends Capture {
  lot: string | null;
  objects: (StoredObject & { className?: string; values: Written })[];
}

/** A project's captures outside the bin, one at a time, with progress and cancel. */
export function* captureRows(workspace: Workspace, project: Project, task: Task): Generator<CaptureRow> {
  const names = new Map<number | null, string>(project.classes.map(({ id, name }) => [id, name]));
  const captures = capturesOf(project.id).leftJoin('lots', 'lots.id', 'lotId');
  const rows = workspace.all(captures.select(['captures.id', 'code as lot']).orderBy('captures.id'));
  for (const [done, { id, lot }] of rows.entries()) {
    task.signal.throwIfAborted();
    task.report({ stage: text('Exporting', '正在导出'), done, total: rows.length });
    const labels = project.fields.length > 0 ? fieldLabelsIn(workspace, id) : undefined;
    const objects = listObjects(workspace, id).map((object) => {
      const own = [{ classId: object.classId ?? 0 }, ...(labels?.get(object.id) ?? [])];
      const values = project.fields.flatMap((field) => {
        const value = valueIn(field, own);
        return value ? [[field.name, String(plainValue(field, value))]] : [];
      });
      return { ...object, className: names.get(object.classId), values: Object.fromEntries(values) };
    });
    yield { ...getCapture(workspace, id), lot, objects };
  }
}

/** The names of the user's own columns among a project's captures, but for those that have become fields. */
export function attributeNames(workspace: Workspace, project: Project): string[] {
  const keys = capturesOf(project.id).crossJoin(sql<{ key: string }>`json_each(attributes)`.as('own'));
  return workspace
    .all(keys.select('key').distinct())
    .flatMap(({ key }) => (findByName(project.fields, key) ? [] : key));
}

export function attributeCells({ attributes }: Capture, names: string[]): (string | number | null)[] {
  return names.map((name) => (Object.hasOwn(attributes, name) ? attributes[name] : null));
}

/** For each field, the value that some objects all have. */
export function fieldCells(objects: CaptureRow['objects'], fields: Field[]): (string | number | null)[] {
  return fields.map(({ name, kind }) => {
    const [value = null, other] = new Set(
      objects.map(({ values }) => (Object.hasOwn(values, name) ? values[name] : null)),
    );
    if (value === null || other !== undefined) return null;
    return kind === 'number' ? Number(value) : value;
  });
}
