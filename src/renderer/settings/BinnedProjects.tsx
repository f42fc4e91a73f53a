import { Button, Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { useCommand, useQueryOf } from '../api/queries.ts';
import { Section } from '../components/Section.tsx';
import { dateTime } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';

export function BinnedProjects(): ReactNode {
  const t = useText();
  const { data: projects = [] } = useQueryOf('projects.bin', {});
  const restore = useCommand('projects.restore').mutate;
  if (projects.length === 0) return null;
  return (
    <Section title={t('Projects in the bin', '回收站中的项目')}>
      {projects.map(({ id, name, deletedAt }) => (
        <Stack key={id} direction="row" spacing={1.5} sx={{ alignItems: 'center' }}>
          <Typography noWrap sx={{ flex: 1 }}>
            {name}
          </Typography>
          <Typography color="textSecondary">{dateTime(deletedAt)}</Typography>
          <Button onClick={() => restore({ projectId: id })}>{t('Restore', '还原')}</Button>
        </Stack>
      ))}
    </Section>
  );
}
