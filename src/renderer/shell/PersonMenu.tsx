import { Button, Menu, MenuItem } from '@mui/material';
import { UserRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Person } from '../../shared/access.ts';
import { ROLE_NAMES } from '../../shared/session.ts';
import { useCommand } from '../api/queries.ts';
import { signOut } from '../api/visitor.ts';
import { Field } from '../components/Field.tsx';
import { FormDialog } from '../components/FormDialog.tsx';
import { notifyFailure } from '../components/notices.ts';
import { useText } from '../i18n/language.ts';
import { useNewPassword } from '../settings/useNewPassword.tsx';

export function PersonMenu({ name, role }: Person): ReactNode {
  const t = useText();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const [changing, setChanging] = useState(false);
  const change = (): void => {
    setAnchor(null);
    setChanging(true);
  };
  return (
    <>
      <Button color="inherit" startIcon={<UserRound />} onClick={(event) => setAnchor(event.currentTarget)}>
        {name} · {t(ROLE_NAMES[role])}
      </Button>
      <Menu open={anchor !== null} anchorEl={anchor} onClose={() => setAnchor(null)}>
        <MenuItem onClick={() => signOut().catch(notifyFailure)}>{t('Sign out', '退出登录')}</MenuItem>
        <MenuItem onClick={change}>{t('Change password…', '修改密码…')}</MenuItem>
      </Menu>
      {changing && <PasswordDialog onClose={() => setChanging(false)} />}
    </>
  );
}

function PasswordDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useText();
  const change = useCommand('people.changePassword').mutate;
  const [current, setCurrent] = useState('');
  const { fields, password, isRepeated } = useNewPassword();
  return (
    <FormDialog
      title={t('Change password', '修改密码')}
      action={t('Change and sign in again', '修改并重新登录')}
      disabled={!current || !password || !isRepeated}
      onSubmit={() => change({ current, password })}
      onClose={onClose}
    >
      <Field
        autoFocus
        name="current"
        type="password"
        autoComplete="current-password"
        label={t('Present password', '当前密码')}
        value={current}
        onType={setCurrent}
      />
      {fields}
    </FormDialog>
  );
}
