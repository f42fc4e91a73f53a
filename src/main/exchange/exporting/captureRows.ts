import { sql } from 'kysely';
import { type Field, plainValue, valueIn } from '../../../shared/fields.ts';
import { findByName } from '../../../shared/names.ts';
import type { Task } from '../../../shared/task.ts';
import { text } from '../../../shared/text.ts';
import { type Capture, getCapture } from '../../store/captures.ts';
import { fieldLabelsIn } from '../../store/fieldLabels.ts';
import { capturesOf } from '../../store/live.ts';
import { listObjects, type StoredObject } from '../../store/objects.ts';
import { listParts, type NewPart } from '../../store/parts.ts';
import type { Project } from '../../workspace/projects.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Written } from '../formats/format.ts';

type Exported = 'name' | 'hash' | 'width' | 'height' | 'mmPerPixel' | 'classId' | 'operatorId' | 'attributes' | 'state';

export interface CaptureRow extends Pick<Capture, Exported | 'partsDone' | 'takenAt'> {
  parts: NewPart[];
  lot: string | null;
  objects: (StoredObject & { className?: string; values: Written })[];
}

/** What is exported: a project as it is, or as a run saw it. */
export interface ExportSource extends Project {
  /** The names of the user's own columns. */
  attributes: string[];
  hasScale: boolean;
  /** Its labels are those that the objects bear now, so the workspace can say who gave them. */
  knowsAuthors: boolean;
  rows(task: Task): Generator<CaptureRow>;
}

export function projectSource(workspace: Workspace, project: Project): ExportSource {
  return {
    ...project,
    attributes: attributeNames(workspace, project),
    hasScale: workspace.get(capturesOf(project.id).select('id').where('mmPerPixel', '>', 0)) !== undefined,
    knowsAuthors: true,
    rows: (task) => captureRows(workspace, project, task),
  };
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
    yield {
      ...getCapture(workspace, id),
      lot,
      objects,
      parts: project.partClasses.length > 0 ? listParts(workspace, id) : [],
    };
  }
}

/** The names of the user's own columns among a project's captures, but for those that have become fields. */
function attributeNames(workspace: Workspace, project: Project): string[] {
  const keys = capturesOf(project.id).crossJoin(sql<{ key: string }>`json_each(attributes)`.as('own'));
  return workspace
    .all(keys.select('key').distinct())
    .flatMap(({ key }) => (findByName(project.fields, key) ? [] : key));
}

export function attributeCells({ attributes }: CaptureRow, names: string[]): (string | number | null)[] {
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
