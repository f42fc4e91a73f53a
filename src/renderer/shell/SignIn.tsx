import { Button, Stack, Typography } from '@mui/material';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import icon from '../../../resources/icon.svg';
import type { Language } from '../../shared/text.ts';
import { signIn } from '../api/visitor.ts';
import { Field } from '../components/Field.tsx';
import { dismissFailure, notifyFailure } from '../components/notices.ts';
import { HelpButton } from '../help/HelpButton.tsx';
import { useText } from '../i18n/language.ts';
import { LanguageButton } from './LanguageButton.tsx';

export function SignIn({ onLanguage }: { onLanguage(language: Language): void }): ReactNode {
  const t = useText();
  const [name, setName] = useState('');
  const [password, setPassword] = useState('');
  const [waiting, setWaiting] = useState(false);

  async function submit(event: SyntheticEvent): Promise<void> {
    event.preventDefault();
    setWaiting(true);
    await signIn(name, password).then(dismissFailure, notifyFailure);
    setPassword('');
    setWaiting(false);
  }

  return (
    <Stack component="main" sx={{ mx: 'auto', mt: '18vh', p: 3, maxWidth: 380 }}>
      <Stack component="form" spacing={2} onSubmit={submit}>
        <Stack direction="row" spacing={1.5} sx={{ alignItems: 'center' }}>
          <img src={icon} alt="" width={36} height={36} />
          <Typography variant="h1" sx={{ flex: 1 }}>
            LeafLab
          </Typography>
          <LanguageButton onChange={onLanguage} />
          <HelpButton topic="signIn" />
        </Stack>
        <Field autoFocus name="name" autoComplete="username" label={t('Name', '姓名')} value={name} onType={setName} />
        <Field
          name="password"
          type="password"
          autoComplete="current-password"
          label={t('Password', '密码')}
          value={password}
          onType={setPassword}
        />
        <Button type="submit" variant="contained" disabled={waiting || !name.trim() || !password}>
          {t('Sign in', '登录')}
        </Button>
        <Typography variant="caption" color="textSecondary">
          {t(
            'Forgotten it? An engineer can set a new one in Settings, or on the host with “leaflab people change”.',
            '忘记密码？请工程师在“设置”中重设，或在主机上用“leaflab people change”重设。',
          )}
        </Typography>
      </Stack>
    </Stack>
  );
}
