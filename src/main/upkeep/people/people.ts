import { z } from 'zod';
import type { Person } from '../../../shared/access.ts';
import { FieldError, LabError } from '../../../shared/errors.ts';
import { findByName, nameTaken } from '../../../shared/names.ts';
import { idSchema, nameSchema } from '../../../shared/schemas.ts';
import { ROLES, type Role } from '../../../shared/session.ts';
import { text } from '../../../shared/text.ts';
import { found } from '../../workspace/found.ts';
import { asksPasswords } from '../../workspace/signIns.ts';
import { now, type Workspace } from '../../workspace/workspace.ts';
import { hashPassword, newPasswordSchema, replacePassword } from './passwords.ts';

export interface Operator extends Person {
  hasPassword: boolean;
  removed: boolean;
}

export const personSchema = z.object({ name: nameSchema, role: z.enum(ROLES), password: newPasswordSchema.optional() });
/** What is left out stays. */
export const personChangeSchema = personSchema.omit({ name: true }).partial().extend({ id: idSchema });

/** With those who were removed, whose names are still on their work. */
export function listOperators(workspace: Workspace): Operator[] {
  const sql = `SELECT id, name, role, hash IS NOT NULL AS hasPassword, removed_at IS NOT NULL AS removed
               FROM operators LEFT JOIN passwords ON operator_id = id ORDER BY name`;
  return workspace
    .all<Operator>(sql)
    .map((row) => ({ ...row, hasPassword: Boolean(row.hasPassword), removed: Boolean(row.removed) }));
}

export const listPeople = (workspace: Workspace): Operator[] =>
  listOperators(workspace).filter(({ removed }) => !removed);

export function getPerson(workspace: Workspace, id: number | null): Operator {
  return found(
    listPeople(workspace).find((person) => person.id === id),
    text('person', '人员'),
  );
}

/** Someone who is known, or was removed, is the same person again. */
export function enrol(workspace: Workspace, name: string, role?: Role): Operator {
  const known = findByName(listOperators(workspace), name);
  const [{ id }] = workspace.all<{ id: number }>(
    `INSERT INTO operators (name, role) VALUES (?, ?)
     ON CONFLICT DO UPDATE SET role = excluded.role, removed_at = NULL RETURNING id`,
    known?.name ?? name,
    role ?? known?.role ?? 'technician',
  );
  return getPerson(workspace, id);
}

/** Makes a change of people, unless it leaves nobody who could make the next. */
function keepingAnEngineer<Result>(workspace: Workspace, change: () => Result): Result {
  const hasEngineer = (withPassword: boolean): boolean =>
    listPeople(workspace).some(({ role, hasPassword }) => role === 'engineer' && (hasPassword || !withPassword));
  return workspace.transact(() => {
    const asked = asksPasswords(workspace);
    const hadEngineer = hasEngineer(asked);
    const result = change();
    if (hadEngineer && !hasEngineer(asked)) {
      throw new LabError(
        'This is the last engineer. Add another first, with a password if passwords are in use.',
        '这是最后一名工程师。请先添加另一名工程师（已启用密码时须为其设置密码）。',
      );
    }
    if (asksPasswords(workspace) && !hasEngineer(true)) {
      throw new FieldError('role', 'The first password must be an engineer’s.', '请先为一名工程师设置密码。');
    }
    return result;
  });
}

export async function addPerson(workspace: Workspace, draft: z.infer<typeof personSchema>): Promise<Operator> {
  const hash = draft.password && (await hashPassword(draft.password));
  return keepingAnEngineer(workspace, () => {
    if (findByName(listPeople(workspace), draft.name)) throw nameTaken(text('person', '人员'), draft.name);
    const { id } = enrol(workspace, draft.name, draft.role);
    replacePassword(workspace, id, hash);
    return getPerson(workspace, id);
  });
}

export async function changePerson(
  workspace: Workspace,
  { id, role, password }: z.infer<typeof personChangeSchema>,
): Promise<Operator> {
  const hash = password && (await hashPassword(password));
  return keepingAnEngineer(workspace, () => {
    const before = getPerson(workspace, id);
    workspace.run('UPDATE operators SET role = ? WHERE id = ?', role ?? before.role, id);
    if (hash) replacePassword(workspace, id, hash);
    return getPerson(workspace, id);
  });
}

export function removePerson(workspace: Workspace, id: number): void {
  keepingAnEngineer(workspace, () => {
    workspace.run('UPDATE operators SET removed_at = ? WHERE id = ?', now(), getPerson(workspace, id).id);
    replacePassword(workspace, id);
  });
}
