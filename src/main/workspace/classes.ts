import { CLASS_KEYS } from '../../shared/labeling.ts';
import { paletteColour } from '../../shared/palette.ts';
import type { Workspace } from './workspace.ts';

export interface LabelClass {
  id: number;
  name: string;
  colour: string;
  /** The digit that sets it. */
  key: string | null;
  eject: boolean;
  /** It keeps its labels, but is not offered, suggested or trained on. */
  archived: boolean;
}

/** Tobacco's stalk positions start with the leaf numbers that Zhao, Zhao, Lu and others sampled for them. */
const LEAF_RANGES = [
  { names: ['upper', '上部'], first: 15, last: 18 },
  { names: ['middle', '中部'], first: 9, last: 12 },
  { names: ['lower', '下部'], first: 5, last: 7 },
];

/** In the project's order, which exports and models keep. */
export function listClasses(workspace: Workspace, projectId: number): LabelClass[] {
  return workspace
    .all<LabelClass>(
      'SELECT id, name, colour, key, eject, archived FROM classes WHERE project_id = ? ORDER BY position, id',
      projectId,
    )
    .map((row) => ({ ...row, eject: Boolean(row.eject), archived: Boolean(row.archived) }));
}

/** Names match in any letter case. */
export function classNamed(classes: LabelClass[], name: string): LabelClass | undefined {
  return classes.find((other) => other.name.toLowerCase() === name.toLowerCase());
}

export function freeKey(classes: LabelClass[]): string | null {
  return CLASS_KEYS.find((key) => classes.every((other) => other.key !== key)) ?? null;
}

/** The id of the class with this name: brought back if it was archived, or added at the end if there is none. */
export function ensureClass(workspace: Workspace, projectId: number, name: string, eject = false): number {
  const classes = listClasses(workspace, projectId);
  const key = freeKey(classes);
  const existing = classNamed(classes, name);
  if (existing?.archived) workspace.run('UPDATE classes SET archived = 0, key = ? WHERE id = ?', key, existing.id);
  if (existing) return existing.id;

  const position = classes.length;
  const colour = paletteColour(position);
  const id = workspace.insert('classes', { project_id: projectId, name, position, colour, key, eject: Number(eject) });
  const range = LEAF_RANGES.find(({ names }) => names.includes(name.toLowerCase()));
  workspace.insert('leaf_ranges', { id, first: range?.first, last: range?.last });
  return id;
}
