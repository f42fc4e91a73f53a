import { z } from 'zod';
import type { Person } from '../../../shared/access.ts';
import { FieldError, LabError } from '../../../shared/errors.ts';
import { findByName, nameTaken } from '../../../shared/names.ts';
import { idSchema, nameSchema } from '../../../shared/schemas.ts';
import { ROLES, type Role } from '../../../shared/session.ts';
import { text } from '../../../shared/text.ts';
import { found } from '../../workspace/found.ts';
import { logAct } from '../../workspace/logbook.ts';
import type { Context } from '../../workspace/operation.ts';
import { asksPasswords } from '../../workspace/signIns.ts';
import { now, type Workspace } from '../../workspace/workspace.ts';
import { hashPassword, newPasswordSchema, replacePassword } from './passwords.ts';
import { renamePerson } from './rename.ts';

export interface Operator extends Person {
  hasPassword: boolean;
  removed: boolean;
}

export const personSchema = z.object({ name: nameSchema, role: z.enum(ROLES), password: newPasswordSchema.optional() });
/** What is left out stays. */
export const personChangeSchema = personSchema.partial().extend({ id: idSchema });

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
export function enrol(context: Context, name: string, role?: Role): Operator {
  const { workspace } = context;
  const known = findByName(listOperators(workspace), name);
  const [{ id }] = workspace.all<{ id: number }>(
    `INSERT INTO operators (name, role) VALUES (?, ?)
     ON CONFLICT DO UPDATE SET role = excluded.role, removed_at = NULL RETURNING id`,
    known?.name ?? name,
    role ?? known?.role ?? 'technician',
  );
  const person = getPerson(workspace, id);
  const kind = !known || known.removed ? 'personAdded' : known.role !== person.role && 'role';
  if (kind) logAct(context, kind, { name: person.name, role: person.role });
  return person;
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

export async function addPerson(context: Context, draft: z.infer<typeof personSchema>): Promise<Operator> {
  const { workspace } = context;
  const hash = draft.password && (await hashPassword(draft.password));
  return keepingAnEngineer(workspace, () => {
    if (findByName(listPeople(workspace), draft.name)) throw nameTaken(text('person', '人员'), draft.name);
    const { id, name } = enrol(context, draft.name, draft.role);
    replacePassword(workspace, id, hash);
    if (hash) logAct(context, 'password', { name });
    return getPerson(workspace, id);
  });
}

function rename(context: Context, id: number, name: string): void {
  const { workspace } = context;
  const formerName = getPerson(workspace, id).name;
  if (name === formerName) return;
  const others = listOperators(workspace).filter((other) => other.id !== id);
  const namesake = findByName(others, name);
  if (namesake)
    throw nameTaken(namesake.removed ? text('former member', '已移除的人员') : text('person', '人员'), name);
  logAct(context, 'personRenamed', { name, formerName });
  renamePerson(workspace.database, formerName, name);
}

export async function changePerson(
  context: Context,
  { id, name: newName, role, password }: z.infer<typeof personChangeSchema>,
): Promise<Operator> {
  const { workspace } = context;
  const hash = password && (await hashPassword(password));
  return keepingAnEngineer(workspace, () => {
    if (newName) rename(context, id, newName);
    const { name } = enrol(context, getPerson(workspace, id).name, role);
    if (hash) {
      replacePassword(workspace, id, hash);
      logAct(context, 'password', { name });
    }
    return getPerson(workspace, id);
  });
}

export function removePerson(context: Context, id: number): void {
  const { workspace } = context;
  keepingAnEngineer(workspace, () => {
    logAct(context, 'personRemoved', { name: getPerson(workspace, id).name });
    workspace.run('UPDATE operators SET removed_at = ? WHERE id = ?', now(), id);
    replacePassword(workspace, id);
  });
}
