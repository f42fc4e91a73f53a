import { Alert, Button, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import { LONG_JOBS } from '../../shared/jobs.ts';
import { useConnected } from '../api/events.ts';
import { dismissJob, type JobStatus, resumeJob } from '../api/jobs.ts';
import { useQueryOf } from '../api/queries.ts';
import { dateTime } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';

/** A job that was cancelled or interrupted, with the way to go on. */
export function UnfinishedJob({ job }: { job: JobStatus }): ReactNode {
  const t = useText();
  const away = !useConnected();
  const project = useQueryOf('projects.list', {}).data?.find(({ id }) => id === Object(job.input).projectId);
  const kind = LONG_JOBS[job.name];
  if (!kind) return null;

  const what = [t(kind.title), project?.name, dateTime(job.startedAt)].filter(Boolean).join(' · ');
  const actions = (
    <Stack direction="row" sx={{ alignSelf: 'center' }}>
      {kind.reviewAt ? (
        <Button href={`#${kind.reviewAt}`}>{t('See the sorters', '查看分选机')}</Button>
      ) : (
        <Button disabled={away} onClick={() => resumeJob(job)}>
          {t('Resume', '继续')}
        </Button>
      )}
      <Button color="inherit" disabled={away} onClick={() => dismissJob(job.id)}>
        {t('Dismiss', '忽略')}
      </Button>
    </Stack>
  );
  return (
    <Alert severity="warning" action={actions}>
      <div>{what}</div>
      {job.state === 'cancelled'
        ? t('Cancelled.', '已取消。')
        : t('Interrupted: the engine stopped.', '后台程序停止，任务中断。')}
    </Alert>
  );
}
