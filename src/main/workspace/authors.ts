import { scriptUser } from './logbook.ts';
import type { Context } from './operation.ts';
import { now, type Workspace } from './workspace.ts';

/** Someone who does not work here is added as removed: a name for their work to bear, which cannot sign in. */
export function knownAs(workspace: Workspace, name: string | null): number | null {
  if (name === null) return null;
  const known = workspace.get<{ id: number }>('SELECT id FROM operators WHERE name = ? COLLATE NOCASE', name);
  return known?.id ?? workspace.insert('operators', { name, role: 'taster', removedAt: now() });
}

/** Who answers for a model or its release: the operator or, as in the log, the system's user who ran the script. */
export function authorOf({ workspace, operatorId }: Context): number | null {
  return operatorId ?? workspace.transact(() => knownAs(workspace, scriptUser()));
}
