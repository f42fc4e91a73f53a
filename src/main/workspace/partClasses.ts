import { LabError } from '../../shared/errors.ts';
import { findByName } from '../../shared/names.ts';
import { paletteColour } from '../../shared/palette.ts';
import { MOST_PART_CLASSES } from '../../shared/parts.ts';
import { text } from '../../shared/text.ts';
import { found } from './found.ts';
import type { Workspace } from './workspace.ts';

/** A kind of region within a piece, such as a bud or a lesion. */
export interface PartClass {
  id: number;
  name: string;
  colour: string;
}

export const PART_CLASS = text('class of part', '局部区域类别');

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
    PART_CLASS,
  );
}

/** The id of the part class with this name, added at the end if there is none. */
export function ensurePartClass(workspace: Workspace, projectId: number, name: string): number {
  const present = listPartClasses(workspace, projectId);
  const existing = findByName(present, name);
  if (existing) return existing.id;
  if (present.length >= MOST_PART_CLASSES) {
    throw new LabError(
      `A project can have ${MOST_PART_CLASSES} classes of part, and "${name}" would be one more. Delete one on Label.`,
      `一个项目最多 ${MOST_PART_CLASSES} 个局部区域类别，无法再添加“${name}”。请先在“标注”中删除一个。`,
    );
  }
  const colour = paletteColour(FIRST_COLOUR + listEveryPartClass(workspace, projectId).length);
  return workspace.insert('part_classes', { projectId, name, colour });
}
