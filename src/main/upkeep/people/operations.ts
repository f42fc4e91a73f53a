import { z } from 'zod';
import { LabError } from '../../../shared/errors.ts';
import { idSchema, nameSchema, nothing } from '../../../shared/schemas.ts';
import { ROLES } from '../../../shared/session.ts';
import { logAct } from '../../workspace/logbook.ts';
import { command, query } from '../../workspace/operation.ts';
import { preferences, preferencesOf, preferencesSchema } from '../../workspace/preferences.ts';
import { asksPasswords } from '../../workspace/signIns.ts';
import { checkPassword, newPasswordSchema, typedPasswordSchema } from './passwords.ts';
import {
  addPerson,
  changePerson,
  enrol,
  getPerson,
  listOperators,
  personChangeSchema,
  personSchema,
  removePerson,
} from './people.ts';

/** Who works in the lab, and how they like it. */
export const peopleOperations = {
  'preferences.get': query('anyone', nothing, (context) => ({
    ...preferences.read(context.workspace),
    ...preferencesOf(context).read(context.workspace),
  })),

  'preferences.set': command('anyone', preferencesSchema.omit({ operatorId: true }), (context, change) => {
    const own = preferencesOf(context);
    own.write(context.workspace, { ...own.read(context.workspace), ...change });
  }),

  'operators.list': query('staff', nothing, ({ workspace }) => listOperators(workspace)),

  /** Someone who is known keeps their role unless another is given. A new window starts with the last to begin. */
  'operators.startShift': command(
    'engineer at host',
    z.object({ name: nameSchema, role: z.enum(ROLES).optional() }),
    (context, { name, role }) =>
      context.workspace.transact(() => {
        const { workspace } = context;
        if (asksPasswords(workspace)) throw new LabError('Sign in with your password.', '请用密码登录。');
        const operator = enrol(context, name, role);
        preferences.write(workspace, { ...preferences.read(workspace), operatorId: operator.id });
        return operator;
      }),
  ),

  'people.add': command('engineer', personSchema, addPerson),

  'people.change': command('engineer', personChangeSchema, changePerson),

  'people.remove': command('engineer', z.object({ id: idSchema }), (context, { id }) => removePerson(context, id)),

  /** One's own. */
  'people.changePassword': command(
    'anyone',
    z.object({ current: typedPasswordSchema, password: newPasswordSchema }),
    async ({ workspace, operatorId }, { current, password }) => {
      const { id } = getPerson(workspace, operatorId);
      await checkPassword(workspace, id, { key: 'change', password: current, field: 'current' });
      await changePerson({ workspace, operatorId }, { id, password });
    },
  ),

  /** Back to one seat. Nobody can then sign in from another computer. */
  'people.forgetPasswords': command('engineer at host', nothing, (context) => {
    context.workspace.transact(() => {
      if (context.workspace.run('DELETE FROM passwords') > 0) logAct(context, 'passwordsOff');
    });
  }),
};
