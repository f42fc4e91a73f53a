import { Alert, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import type { Text } from '../../../shared/text.ts';
import { Section } from '../../components/Section.tsx';
import { useText } from '../../i18n/language.ts';

export function Checks({ warnings }: { warnings: Text[] }): ReactNode {
  const t = useText();
  return (
    <Section title={t('Checks on the data', '数据检查')}>
      <Stack spacing={0.75} sx={{ '& .MuiAlert-root': { py: 0, px: 1.5 } }}>
        {warnings.map((warning) => (
          <Alert key={warning.en} role="note" severity="warning">
            {t(warning)}
          </Alert>
        ))}
        {warnings.length === 0 && (
          <Alert role="note" severity="success">
            {t(
              'The checks of background, capture date, lighting, lots and repeated pictures raised no warning.',
              '背景、采集日期、光照、批次和重复图像各项检查均未发出警告。',
            )}
          </Alert>
        )}
      </Stack>
    </Section>
  );
}
