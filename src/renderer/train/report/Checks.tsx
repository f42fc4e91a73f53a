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
              'No warning. Checked: background, lots, repeated pictures and, where they were recorded, dates and lighting.',
              '没有警告。已检查背景、批次、重复图片，以及有记录的采集日期和光照。',
            )}
          </Alert>
        )}
      </Stack>
    </Section>
  );
}
