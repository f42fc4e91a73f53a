import { Typography } from '@mui/material';
import { type ReactNode, useState } from 'react';
import type { Operator } from '../../main/upkeep/people/people.ts';
import { findByName } from '../../shared/names.ts';
import { ROLE_NAMES, ROLES } from '../../shared/session.ts';
import { useCommand } from '../api/queries.ts';
import { useVisitor } from '../api/visitor.ts';
import { Choice } from '../components/Choice.tsx';
import { Field } from '../components/Field.tsx';
import { FormDialog } from '../components/FormDialog.tsx';
import { useText } from '../i18n/language.ts';
import { useNewPassword } from './useNewPassword.tsx';

/** Adds a person, or changes one's name, role or password. */
export function PersonDialog({ person, onClose }: { person?: Operator; onClose(): void }): ReactNode {
  const t = useText();
  const { signsIn } = useVisitor();
  const [add, change] = [useCommand('people.add').mutate, useCommand('people.change').mutate];
  const [name, setName] = useState(person?.name ?? '');
  const [role, setRole] = useState(person?.role ?? 'technician');
  const { fields, password, isRepeated } = useNewPassword(
    person?.hasPassword
      ? t('A new one signs them out; empty keeps the old.', '重设后该人员须重新登录；留空则不变。')
      : '',
  );
  const draft = { name, role, password: password || undefined };
  const done = { onSuccess: onClose };

  return (
    <FormDialog
      title={person?.name ?? t('Add a person', '添加人员')}
      action={person ? t('Save', '保存') : t('Add', '添加')}
      disabled={!name.trim() || !isRepeated || (signsIn && !person && !password)}
      onSubmit={() => (person ? change({ id: person.id, ...draft }, done) : add(draft, done))}
      onClose={onClose}
    >
      <Field autoFocus={!person} name="name" label={t('Name', '姓名')} value={name} onType={setName} />
      <Choice
        label={t('Role', '角色')}
        value={role}
        options={ROLES.map((option) => [option, t(ROLE_NAMES[option])])}
        onChange={setRole}
      />
      {signsIn && fields}
    </FormDialog>
  );
}

/** Passwords begin with an engineer's, who then gives the others theirs. */
export function FirstPasswordDialog({ people, onClose }: { people: Operator[]; onClose(): void }): ReactNode {
  const t = useText();
  const [add, change] = [useCommand('people.add').mutate, useCommand('people.change').mutate];
  const [name, setName] = useState(people.find(({ role }) => role === 'engineer')?.name ?? '');
  const { fields, password, isRepeated } = useNewPassword();
  const known = findByName(people, name);
  const draft = { role: 'engineer', password } as const;

  return (
    <FormDialog
      title={t('Ask for passwords', '启用密码')}
      action={t('Ask for passwords', '启用密码')}
      disabled={!name.trim() || !password || !isRepeated}
      onSubmit={() => (known ? change({ id: known.id, ...draft }) : add({ name, ...draft }))}
      onClose={onClose}
    >
      <Typography>
        {t(
          'Begin with an engineer, who then signs in and gives the others their passwords.',
          '先为一名工程师设置密码，再由其登录后为其他人设置。',
        )}
      </Typography>
      <Field autoFocus name="name" label={t('Engineer’s name', '工程师姓名')} value={name} onType={setName} />
      {fields}
    </FormDialog>
  );
}
