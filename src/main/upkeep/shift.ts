import { z } from 'zod';
import { ROLES, type Role } from '../../shared/roles.ts';
import { nameSchema, nothing } from '../../shared/schemas.ts';
import { command, query } from '../workspace/operation.ts';
import { preferences, preferencesSchema } from '../workspace/preferences.ts';

export interface Operator {
  id: number;
  name: string;
  role: Role;
}

/** Who is at the workstation, and how they like it. */
export const shiftOperations = {
  'preferences.get': query(nothing, ({ workspace }) => preferences.read(workspace)),

  'preferences.set': command(preferencesSchema.omit({ operatorId: true }), ({ workspace }, change) =>
    preferences.write(workspace, { ...preferences.read(workspace), ...change }),
  ),

  'operators.list': query(nothing, ({ workspace }) => workspace.all<Operator>('SELECT * FROM operators ORDER BY name')),

  'operators.startShift': command(
    z.object({ name: nameSchema, role: z.enum(ROLES) }),
    ({ workspace }, { name, role }) =>
      workspace.transact(() => {
        const [operator] = workspace.all<Operator>(
          'INSERT INTO operators (name, role) VALUES (?, ?) ON CONFLICT DO UPDATE SET role = excluded.role RETURNING *',
          name,
          role,
        );
        preferences.write(workspace, { ...preferences.read(workspace), operatorId: operator.id });
        return operator;
      }),
  ),
};
