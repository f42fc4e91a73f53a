import { paletteColour } from '../../shared/palette.ts';
import type { Workspace } from './workspace.ts';

export interface LabelClass {
  id: number;
  name: string;
  colour: string;
  /** The digit that sets it. */
  key: string | null;
  eject: boolean;
  archived: boolean;
}

const KEYS = [...'1234567890'];

/** In the project's order, which exports and models keep. */
export function listClasses(workspace: Workspace, projectId: number): LabelClass[] {
  return workspace
    .all<LabelClass>(
      'SELECT id, name, colour, key, eject, archived FROM classes WHERE project_id = ? ORDER BY position',
      projectId,
    )
    .map((row) => ({ ...row, eject: Boolean(row.eject), archived: Boolean(row.archived) }));
}

/** The id of the class with this name in any letter case, added at the end if there is none. */
export function ensureClass(workspace: Workspace, projectId: number, name: string, eject = false): number {
  const classes = listClasses(workspace, projectId);
  const existing = classes.find((other) => other.name.toLowerCase() === name.toLowerCase());
  if (existing) return existing.id;
  return workspace.insert('classes', {
    project_id: projectId,
    name,
    position: classes.length,
    colour: paletteColour(classes.length),
    key: KEYS.find((key) => classes.every((other) => other.key !== key)) ?? null,
    eject: Number(eject),
  });
}
