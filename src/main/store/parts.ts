import type { Outline } from '../../shared/geometry/outline.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { liveParts } from './live.ts';
import { compiledOnce, db } from './query.ts';

export interface PartRow {
  id: number;
  captureId: number;
  partClassId: number;
  outline: Outline;
  deletedAt: string | null;
}

export type NewPart = Pick<PartRow, 'partClassId' | 'outline'>;
export type StoredPart = NewPart & Pick<PartRow, 'id'>;

export function addPart(workspace: Workspace, captureId: number, { partClassId, outline }: NewPart): number {
  return workspace.insert('parts', { captureId, partClassId, outline });
}

/** Deleted ones count. */
export function everHadParts(workspace: Workspace, captureId: number): boolean {
  return workspace.get(db.selectFrom('parts').select('id').where('captureId', '=', captureId)) !== undefined;
}

const listed = compiledOnce((captureId: number) =>
  liveParts().select(['parts.id', 'partClassId', 'outline']).where('captureId', '=', captureId).orderBy('parts.id'),
);

export function listParts(workspace: Workspace, captureId: number): StoredPart[] {
  return workspace.all(listed(captureId));
}
