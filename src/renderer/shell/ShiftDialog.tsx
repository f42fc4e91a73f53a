import { Chip, Stack } from '@mui/material';
import { type ReactNode, use, useState } from 'react';
import { useLocation } from 'wouter';
import type { Operator } from '../../main/upkeep/people/people.ts';
import { findByName } from '../../shared/names.ts';
import { ROLE_NAMES, ROLES, type Role } from '../../shared/session.ts';
import { useCommand, useQueryOf } from '../api/queries.ts';
import { changeSession } from '../api/windowState.ts';
import { Choice } from '../components/Choice.tsx';
import { Field } from '../components/Field.tsx';
import { FormDialog } from '../components/FormDialog.tsx';
import { ProjectContext } from '../components/project.ts';
import { useText } from '../i18n/language.ts';
import { firstScreen } from './screens.ts';

export function ShiftDialog({ operators, onClose }: { operators: Operator[]; onClose(): void }): ReactNode {
  const t = useText();
  const [, navigate] = useLocation();
  const project = use(ProjectContext);
  const { data: methods = [] } = useQueryOf('methods.list', project ? { projectId: project.id } : null);
  const startShift = useCommand('operators.startShift');
  const [name, setName] = useState('');
  const [chosenRole, setRole] = useState<Role>();
  const role = chosenRole ?? findByName(operators, name)?.role ?? 'technician';

  const start = (who: Pick<Operator, 'name' | 'role'>): void =>
    startShift.mutate(who, {
      onSuccess({ id }) {
        changeSession({ operatorId: id });
        navigate(firstScreen(who.role, methods.length > 0));
        onClose();
      },
    });

  return (
    <FormDialog
      title={t('Who is working?', '选择操作员')}
      action={t('Start shift', '开始工作')}
      disabled={!name.trim()}
      onSubmit={() => start({ name, role })}
      onClose={onClose}
    >
      {operators.length > 0 && (
        <Stack direction="row" sx={{ flexWrap: 'wrap', gap: 1 }}>
          {operators.map((operator) => (
            <Chip
              key={operator.id}
              size="medium"
              label={`${operator.name} · ${t(ROLE_NAMES[operator.role])}`}
              onClick={() => start(operator)}
            />
          ))}
        </Stack>
      )}
      <Field
        name="name"
        autoFocus
        label={t('Name', '姓名')}
        helperText={t('It is recorded with what you capture, label and push.', '采集、标注和下发都会记录此姓名。')}
        value={name}
        onType={setName}
      />
      <Choice
        label={t('Role', '角色')}
        value={role}
        options={ROLES.map((option) => [option, t(ROLE_NAMES[option])])}
        onChange={setRole}
      />
    </FormDialog>
  );
}
