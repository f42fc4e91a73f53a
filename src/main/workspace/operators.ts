import type { Workspace } from './workspace.ts';

/** Also of someone who was removed. Null where nobody was named. */
export function operatorName(workspace: Workspace, id: number | null): string | null {
  return workspace.get<{ name: string }>('SELECT name FROM operators WHERE id = ?', id)?.name ?? null;
}
