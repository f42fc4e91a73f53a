import { Stack } from '@mui/material';
import type { ReactNode } from 'react';
import { useCommand, useQueryOf } from '../api/queries.ts';
import { Choice } from '../components/Choice.tsx';
import { Section } from '../components/Section.tsx';
import { useLanguage, useText } from '../i18n/language.ts';

export function AppearanceSettings(): ReactNode {
  const t = useText();
  const language = useLanguage();
  const theme = useQueryOf('preferences.get', {}).data?.theme ?? 'system';
  const prefer = useCommand('preferences.set').mutate;
  return (
    <Section title={t('Appearance', '外观')}>
      <Stack direction="row" spacing={1.5}>
        <Choice
          fullWidth
          label={t('Language', '语言')}
          value={language}
          options={[
            ['zh', '中文'],
            ['en', 'English'],
          ]}
          onChange={(language) => prefer({ language })}
        />
        <Choice
          fullWidth
          label={t('Theme', '主题')}
          value={theme}
          options={[
            ['system', t('As the system', '跟随系统')],
            ['light', t('Light', '浅色')],
            ['dark', t('Dark', '深色')],
          ]}
          onChange={(theme) => prefer({ theme })}
        />
      </Stack>
    </Section>
  );
}
