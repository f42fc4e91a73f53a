import { Button, Stack, Typography } from '@mui/material';
import { Pencil, UserRoundX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Operator } from '../../main/upkeep/people/people.ts';
import { ROLE_NAMES } from '../../shared/session.ts';
import { useCommand, useQueryOf } from '../api/queries.ts';
import { useMay, useVisitor } from '../api/visitor.ts';
import { FormDialog } from '../components/FormDialog.tsx';
import { IconAction } from '../components/IconAction.tsx';
import { notifyFailure } from '../components/notices.ts';
import { Section } from '../components/Section.tsx';
import { useText } from '../i18n/language.ts';
import { FirstPasswordDialog, PersonDialog } from './PersonDialog.tsx';
import { upkeep } from './upkeep.ts';

type Asked = { dialog: 'person' | 'remove' | 'firstPassword' | 'noPasswords'; person?: Operator };

export function PeopleSettings(): ReactNode {
  const t = useText();
  const { signsIn } = useVisitor();
  const [mayChange, mayStop] = [useMay('engineer'), useMay('engineer at host')];
  const people = useQueryOf('operators.list', {}).data?.filter(({ removed }) => !removed) ?? [];
  const [asked, setAsked] = useState<Asked>();
  const onClose = (): void => setAsked(undefined);

  return (
    <Section
      title={t('People', '人员')}
      hint={
        signsIn
          ? t(
              'Engineers push, release, restore, sign reports and manage people. Tasters only score.',
              '下发、发布、恢复备份、签发报告和管理人员仅限工程师。审评员只能评分。',
            )
          : t(
              'Without passwords, anyone at this computer may do everything.',
              '未启用密码时，本机上任何人都可进行所有操作。',
            )
      }
      actions={
        mayChange && <Button onClick={() => setAsked({ dialog: 'person' })}>{t('Add a person…', '添加人员…')}</Button>
      }
    >
      {people.map((person) => (
        <Stack key={person.id} direction="row" spacing={1} sx={{ alignItems: 'center', minHeight: 32 }}>
          <Typography noWrap sx={{ flex: 1 }}>
            {person.name}
          </Typography>
          {signsIn && !person.hasPassword && <Typography color="warning">{t('No password', '未设密码')}</Typography>}
          <Typography color="textSecondary">{t(ROLE_NAMES[person.role])}</Typography>
          {mayChange && (
            <>
              <IconAction
                icon={Pencil}
                label={t(`Change ${person.name}`, `修改 ${person.name}`)}
                onClick={() => setAsked({ dialog: 'person', person })}
              />
              <IconAction
                icon={UserRoundX}
                label={t(`Remove ${person.name}`, `移除 ${person.name}`)}
                onClick={() => setAsked({ dialog: 'remove', person })}
              />
            </>
          )}
        </Stack>
      ))}
      {mayStop && (
        <Button
          variant="outlined"
          sx={{ mt: 1 }}
          onClick={() => setAsked({ dialog: signsIn ? 'noPasswords' : 'firstPassword' })}
        >
          {signsIn ? t('Stop asking for passwords…', '停用密码…') : t('Ask for passwords…', '启用密码…')}
        </Button>
      )}
      {asked?.dialog === 'person' && <PersonDialog person={asked.person} onClose={onClose} />}
      {asked?.dialog === 'firstPassword' && <FirstPasswordDialog people={people} onClose={onClose} />}
      {asked?.dialog === 'noPasswords' && <NoPasswordsDialog onClose={onClose} />}
      {asked?.dialog === 'remove' && asked.person && <RemoveDialog {...asked.person} onClose={onClose} />}
    </Section>
  );
}

function RemoveDialog({ id, name, onClose }: Operator & { onClose(): void }): ReactNode {
  const t = useText();
  const remove = useCommand('people.remove').mutate;
  return (
    <FormDialog
      title={t(`Remove ${name}?`, `移除 ${name}？`)}
      action={t('Remove', '移除')}
      onSubmit={() => remove({ id }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Typography>
        {t(
          'They are signed out at once. Their name stays on their work.',
          '该人员将立即退出登录，其工作记录仍保留姓名。',
        )}
      </Typography>
    </FormDialog>
  );
}

function NoPasswordsDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useText();
  const forget = useCommand('people.forgetPasswords').mutateAsync;
  const submit = (): void =>
    void upkeep('share', { place: null })
      .then(() => forget({}))
      .then(onClose, notifyFailure);
  return (
    <FormDialog
      title={t('Stop asking for passwords?', '停用密码？')}
      action={t('Delete the passwords', '删除所有密码')}
      onSubmit={submit}
      onClose={onClose}
    >
      <Typography>
        {t(
          'Every password is deleted, sharing ends, and anyone at this computer may do everything.',
          '所有密码将被删除，共享随之关闭，本机上任何人都可进行所有操作。',
        )}
      </Typography>
    </FormDialog>
  );
}
