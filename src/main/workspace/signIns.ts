import type { Person } from '../../shared/access.ts';
import { newSecret } from '../secret.ts';
import { now, type Workspace } from './workspace.ts';

export const SIGN_IN_SECONDS = 7 * 24 * 3600;

/** From when the first engineer has a password. */
export const asksPasswords = (workspace: Workspace): boolean => workspace.get('SELECT 1 FROM passwords') !== undefined;

/** @returns The sign-in's id. */
export function beginSignIn(workspace: Workspace, operatorId: number, atHost: boolean): string {
  const [id, endsAt] = [newSecret(), new Date(Date.now() + 1000 * SIGN_IN_SECONDS).toISOString()];
  workspace.run('DELETE FROM sign_ins WHERE ends_at < ?', now());
  workspace.insert('sign_ins', { id, operatorId, atHost, endsAt });
  return id;
}

export function personSignedIn(workspace: Workspace, signInId: string): Person | undefined {
  const sql = `SELECT o.id, name, role FROM sign_ins s JOIN operators o ON o.id = operator_id
               WHERE s.id = ? AND ends_at > ?`;
  return workspace.get(sql, signInId, now());
}

export function endSignIn(workspace: Workspace, signInId: string): void {
  workspace.run('DELETE FROM sign_ins WHERE id = ?', signInId);
}

export function endSignInsAtHost(workspace: Workspace): void {
  workspace.run('DELETE FROM sign_ins WHERE at_host');
}
