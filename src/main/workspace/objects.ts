import type { Outline } from '../../shared/geometry/outline.ts';
import type { Measurements } from '../../shared/measurements.ts';
import { now, type Workspace } from './workspace.ts';

export interface Label {
  classId: number;
  source: 'person' | 'import' | 'suggestion' | 'panel' | 'simulation';
  /** Which file, model or tasting it came from. */
  detail?: string;
  operatorId?: number | null;
}

export interface NewObject {
  /** `frame` is the one object of a picture that is itself the sample. */
  origin: 'frame' | 'found' | 'drawn' | 'imported';
  outline: Outline;
  measurements: Measurements;
  label?: Label;
  suggestion?: { classId: number; confidence: number };
}

export interface StoredObject extends Pick<NewObject, 'origin' | 'outline' | 'measurements'> {
  id: number;
  classId: number | null;
}

export function addObject(workspace: Workspace, capture: { id: number; projectId: number }, object: NewObject): number {
  const { label, suggestion } = object;
  return workspace.insert('objects', {
    project_id: capture.projectId,
    capture_id: capture.id,
    origin: object.origin,
    outline: JSON.stringify(object.outline),
    measurements: JSON.stringify(object.measurements),
    class_id: label?.classId,
    label_source: label?.source,
    label_detail: label?.detail,
    labelled_by: label?.operatorId,
    labelled_at: label && now(),
    suggested_class_id: suggestion?.classId,
    confidence: suggestion?.confidence,
  });
}

export function listObjects(workspace: Workspace, captureId: number): StoredObject[] {
  return workspace
    .all<StoredObject & { outline: string; measurements: string }>(
      `SELECT id, origin, class_id AS classId, outline, measurements
       FROM objects WHERE capture_id = ? AND deleted_at IS NULL ORDER BY id`,
      captureId,
    )
    .map((row) => ({ ...row, outline: JSON.parse(row.outline), measurements: JSON.parse(row.measurements) }));
}
