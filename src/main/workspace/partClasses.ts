import { findByName } from '../../shared/names.ts';
import { paletteColour } from '../../shared/palette.ts';
import { text } from '../../shared/text.ts';
import { found } from './found.ts';
import type { Workspace } from './workspace.ts';

/** A kind of region within a piece, such as a bud or a lesion. */
export interface PartClass {
  id: number;
  name: string;
  colour: string;
}

/** Past the colours of a project's first classes, against which parts are seen. */
const FIRST_COLOUR = 3;

/** With those that were deleted, which older runs and specifications still name. */
export function listEveryPartClass(workspace: Workspace, projectId: number): PartClass[] {
  return workspace.all('SELECT id, name, colour FROM part_classes WHERE project_id = ? ORDER BY id', projectId);
}

export function listPartClasses(workspace: Workspace, projectId: number): PartClass[] {
  const sql = 'SELECT id, name, colour FROM part_classes WHERE project_id = ? AND deleted_at IS NULL ORDER BY id';
  return workspace.all(sql, projectId);
}

export function getPartClass(workspace: Workspace, projectId: number, id: number): PartClass {
  return found(
    listPartClasses(workspace, projectId).find((own) => own.id === id),
    text('kind of part', '部件类别'),
  );
}

/** The id of the part class with this name, added at the end if there is none. */
export function ensurePartClass(workspace: Workspace, projectId: number, name: string): number {
  const existing = findByName(listPartClasses(workspace, projectId), name);
  if (existing) return existing.id;
  const colour = paletteColour(FIRST_COLOUR + listEveryPartClass(workspace, projectId).length);
  return workspace.insert('part_classes', { projectId, name, colour });
}
