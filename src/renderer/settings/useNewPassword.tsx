import { type ReactNode, useState } from 'react';
import { Field } from '../components/Field.tsx';
import { useText } from '../i18n/language.ts';

/** A password that is typed twice, since a slip of the hand cannot be seen. */
export function useNewPassword(hint = ''): { fields: ReactNode; password: string; isRepeated: boolean } {
  const t = useText();
  const [password, setPassword] = useState('');
  const [again, setAgain] = useState('');
  const differs = !password.startsWith(again);
  const secret = { type: 'password', autoComplete: 'new-password' };
  return {
    password,
    isRepeated: password === again,
    fields: (
      <>
        <Field
          {...secret}
          name="password"
          label={t('New password', '新密码')}
          helperText={t(`At least 8 characters. ${hint}`, `至少 8 个字符。${hint}`)}
          value={password}
          onType={setPassword}
        />
        <Field
          {...secret}
          label={t('The same again', '再输一次')}
          error={differs}
          helperText={differs && t('The two differ.', '两次输入不一致。')}
          value={again}
          onType={setAgain}
        />
      </>
    ),
  };
}
