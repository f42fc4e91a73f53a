import type { Role } from '../../../shared/session.ts';
import { reading, withDatabase } from '../../workspace/databaseFile.ts';

interface Account {
  name: string;
  role: Role;
  removedAt: string | null;
  hash: string | null;
}

function accountsIn(file: string): Account[] {
  const sql = `SELECT name, role, removed_at AS removedAt, hash
               FROM operators LEFT JOIN passwords ON operator_id = id`;
  try {
    return reading(file, (database) => database.prepare<[], Account>(sql).all());
  } catch {
    // It is missing, damaged or from before passwords, so the backup's people are all that is known.
    return [];
  }
}

/**
 * Gives a migrated backup that is being restored today's people, if they have passwords. Otherwise a restore would
 * bring back an old password, or someone who was removed. The backup's sign-ins end either way.
 */
export function carryOverPeople(present: string, incoming: string): void {
  const accounts = accountsIn(present);
  const hasPasswords = accounts.some(({ hash }) => hash);
  withDatabase(incoming, (database) => {
    database.exec('DELETE FROM sign_ins');
    if (!hasPasswords) return;
    database.exec('DELETE FROM passwords');
    for (const account of accounts) {
      const sql = `INSERT INTO operators (name, role, removed_at) VALUES (:name, :role, :removedAt)
                 ON CONFLICT DO UPDATE SET role = :role, removed_at = :removedAt RETURNING id`;
      const id = database.prepare(sql).pluck().get(account);
      if (account.hash) database.prepare('INSERT INTO passwords VALUES (?, ?)').run(id, account.hash);
    }
  });
}
