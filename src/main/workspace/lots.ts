import { now, type Workspace } from './workspace.ts';

/** The id of the lot with this code, added if there is none. */
export function ensureLot(workspace: Workspace, code: string): number {
  const existing = workspace.get<{ id: number }>('SELECT id FROM lots WHERE code = ?', code);
  return existing?.id ?? workspace.insert('lots', { code, created_at: now() });
}
