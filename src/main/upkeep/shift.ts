import { z } from 'zod';
import { findByName } from '../../shared/names.ts';
import { nameSchema, nothing } from '../../shared/schemas.ts';
import { ROLES, type Role } from '../../shared/session.ts';
import { command, query } from '../workspace/operation.ts';
import { preferences, preferencesSchema } from '../workspace/preferences.ts';
import type { Workspace } from '../workspace/workspace.ts';

export interface Operator {
  id: number;
  name: string;
  role: Role;
}

const listOperators = (workspace: Workspace): Operator[] => workspace.all('SELECT * FROM operators ORDER BY name');

/** Who is at the workstation, and how they like it. */
export const shiftOperations = {
  'preferences.get': query('anyone', nothing, ({ workspace }) => preferences.read(workspace)),

  'preferences.set': command('anyone', preferencesSchema.omit({ operatorId: true }), ({ workspace }, change) =>
    preferences.write(workspace, { ...preferences.read(workspace), ...change }),
  ),

  'operators.list': query('staff', nothing, ({ workspace }) => listOperators(workspace)),

  /** Someone who is known keeps their role unless another is given. A new window starts with the last to sign in. */
  'operators.startShift': command(
    'anyone at host',
    z.object({ name: nameSchema, role: z.enum(ROLES).optional() }),
    ({ workspace }, { name, role }) =>
      workspace.transact(() => {
        const known = findByName(listOperators(workspace), name);
        const [operator] = workspace.all<Operator>(
          'INSERT INTO operators (name, role) VALUES (?, ?) ON CONFLICT DO UPDATE SET role = excluded.role RETURNING *',
          known?.name ?? name,
          role ?? known?.role ?? 'technician',
        );
        preferences.write(workspace, { ...preferences.read(workspace), operatorId: operator.id });
        return operator;
      }),
  ),
};
