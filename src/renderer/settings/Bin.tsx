import { Button, Stack, Typography } from '@mui/material';
import { type ReactNode, use } from 'react';
import { useCommand, useQueryOf } from '../api/queries.ts';
import { ProjectContext } from '../components/project.ts';
import { Section } from '../components/Section.tsx';
import { dateTime } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';

/** Deleted projects, and the open project's deleted runs. Captures and tastings have bins on their own screens. */
export function Bin(): ReactNode {
  const t = useText();
  const project = use(ProjectContext);
  const { data: projects = [] } = useQueryOf('projects.bin', {});
  const { data: runs = [] } = useQueryOf('runs.bin', project ? { projectId: project.id } : null);
  const restoreProject = useCommand('projects.restore').mutate;
  const restoreRun = useCommand('runs.restore').mutate;
  if (projects.length + runs.length === 0) return null;
  return (
    <Section title={t('Bin', '回收站')}>
      {projects.map(({ id, name, deletedAt }) => (
        <Binned key={id} name={name} deletedAt={deletedAt} onRestore={() => restoreProject({ projectId: id })} />
      ))}
      {runs.map(({ id, version, deletedAt }) => (
        <Binned
          key={id}
          name={t(`Run ${version}`, `第 ${version} 次训练`)}
          deletedAt={deletedAt}
          onRestore={() => restoreRun({ runId: id })}
        />
      ))}
    </Section>
  );
}

function Binned({ name, deletedAt, onRestore }: { name: string; deletedAt: string; onRestore(): void }): ReactNode {
  const t = useText();
  return (
    <Stack direction="row" spacing={1.5} sx={{ alignItems: 'center' }}>
      <Typography noWrap sx={{ flex: 1 }}>
        {name}
      </Typography>
      <Typography color="textSecondary">{dateTime(deletedAt)}</Typography>
      <Button onClick={onRestore}>{t('Restore', '还原')}</Button>
    </Stack>
  );
}
