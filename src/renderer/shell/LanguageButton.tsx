import { Button } from '@mui/material';
import type { ReactNode } from 'react';
import type { Language } from '../../shared/text.ts';
import { useCommand } from '../api/queries.ts';
import { useLanguage, useText } from '../i18n/language.ts';

/** @param onChange Takes the place of storing the choice, before anyone has signed in. */
export function LanguageButton({ onChange }: { onChange?(language: Language): void }): ReactNode {
  const t = useText();
  const language = useLanguage() === 'en' ? 'zh' : 'en';
  const prefer = useCommand('preferences.set').mutate;
  return (
    <Button color="inherit" lang={language} onClick={() => (onChange ? onChange(language) : prefer({ language }))}>
      {t('中文', 'English')}
    </Button>
  );
}
