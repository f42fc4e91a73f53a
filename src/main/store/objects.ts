import type { FieldValue } from '../../shared/fields.ts';
import type { Outline } from '../../shared/geometry/outline.ts';
import type { LabelSource } from '../../shared/labeling.ts';
import type { Measurements } from '../../shared/measurements.ts';
import { fieldOfClass } from '../workspace/classes.ts';
import { now, type Workspace } from '../workspace/workspace.ts';
import { objectsIn } from './live.ts';
import { among, compiledOnce, db } from './query.ts';

export interface ObjectRow {
  id: number;
  projectId: number;
  captureId: number;
  /** `frame` is the one object of a picture that is itself the sample. */
  origin: 'frame' | 'found' | 'drawn' | 'imported';
  outline: Outline;
  measurements: Measurements;
  classId: number | null;
  labelSource: LabelSource | null;
  labelDetail: string | null;
  labelledBy: number | null;
  labelledAt: string | null;
  confirmed: boolean;
  suggestedClassId: number | null;
  confidence: number | null;
  deletedAt: string | null;
  dismissedAt: string | null;
}

export interface Label extends FieldValue {
  source: LabelSource;
  /** Which file, model or tasting it came from. */
  detail?: string;
  operatorId?: number | null;
  /** When it was given, if not now. */
  at?: string;
  /** A person has looked at it and agrees. */
  confirmed?: boolean;
}

export interface NewObject extends Pick<ObjectRow, 'origin' | 'outline' | 'measurements'> {
  label?: Label;
  /** Its labels in the fields beside the class. */
  fields?: Label[];
  suggestion?: { classId: number; confidence: number };
}

const STORED = ['id', 'origin', 'classId', 'labelSource', 'outline', 'measurements'] as const;
export type StoredObject = Pick<ObjectRow, (typeof STORED)[number]>;

/** The columns that hold a label, or that hold none. */
export function labelColumns(label: Label | undefined): Partial<ObjectRow> {
  return {
    classId: label?.classId ?? null,
    labelSource: label?.source ?? null,
    labelDetail: label?.detail ?? null,
    labelledBy: label?.operatorId ?? null,
    labelledAt: label ? (label.at ?? now()) : null,
    confirmed: label?.confirmed ?? false,
  };
}

export function labelOf(workspace: Workspace, id: number): Label | undefined {
  const own = workspace.get(db.selectFrom('objects').selectAll().where('id', '=', id));
  if (!own?.classId) return undefined;
  return {
    classId: own.classId,
    source: own.labelSource ?? 'import',
    detail: own.labelDetail ?? undefined,
    operatorId: own.labelledBy,
  };
}

export function addObject(workspace: Workspace, capture: { id: number; projectId: number }, object: NewObject): number {
  const { origin, outline, measurements, label, suggestion } = object;
  const id = workspace.insert('objects', {
    projectId: capture.projectId,
    captureId: capture.id,
    origin,
    outline,
    measurements,
    ...labelColumns(label),
    suggestedClassId: suggestion?.classId,
    confidence: suggestion?.confidence,
  } satisfies Partial<ObjectRow>);
  for (const own of object.fields ?? []) {
    const fieldId = fieldOfClass(workspace, own.classId);
    workspace.insert('field_labels', {
      objectId: id,
      captureId: capture.id,
      fieldId,
      number: own.number,
      ...labelColumns(own),
    });
  }
  return id;
}

const listed = compiledOnce((captureId: number) => objectsIn(captureId).select(STORED).orderBy('id'));

export function listObjects(workspace: Workspace, captureId: number): StoredObject[] {
  return workspace.all(listed(captureId));
}

/** Those that a person deleted, as against those that gave way to other outlines. */
export function listDismissed(workspace: Workspace, captureId: number): StoredObject[] {
  const all = db.selectFrom('objects').select(STORED).where('captureId', '=', captureId).orderBy('id');
  return workspace.all(all.whereRef('deletedAt', '=', 'dismissedAt'));
}

/** Those of `ids` that are in the capture and not deleted. */
export function pickObjects(workspace: Workspace, captureId: number, ids: readonly number[]): StoredObject[] {
  return workspace.all(objectsIn(captureId).select(STORED).where('id', 'in', among(ids)).orderBy('id'));
}
