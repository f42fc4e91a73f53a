import { Button, CircularProgress, Popover, Stack, Typography } from '@mui/material';
import { CirclePause } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { isUnfinished } from '../../shared/jobs.ts';
import { isOwn, type JobStatus, refreshJobs, useEveryJob } from '../api/jobs.ts';
import { useQueryOf } from '../api/queries.ts';
import { JobProgress } from '../components/JobProgress.tsx';
import { UnfinishedJob } from '../components/UnfinishedJob.tsx';
import { useText } from '../i18n/language.ts';

/** Keeps long work in sight from every screen, until it is done or given up. */
export function RunningJobs(): ReactNode {
  const jobs = useEveryJob();
  // A workstation that is locked to scoring hears nothing of jobs.
  useEffect(() => void refreshJobs(), []);
  const [running, unfinished] = [
    jobs.filter(({ state }) => state === 'running'),
    jobs.filter(isOwn).filter(isUnfinished),
  ];
  return running.length + unfinished.length > 0 && <JobsButton running={running} unfinished={unfinished} />;
}

function JobsButton({ running, unfinished }: Record<'running' | 'unfinished', JobStatus[]>): ReactNode {
  const t = useText();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const operators = useQueryOf('operators.list', {}).data ?? [];
  const counts = [
    running.length > 0 && t(`${running.length} running`, `${running.length} 个任务`),
    unfinished.length > 0 && t(`${unfinished.length} unfinished`, `${unfinished.length} 个未完成`),
  ];
  return (
    <>
      <Button
        color={unfinished.length > 0 ? 'warning' : 'primary'}
        startIcon={running.length > 0 ? <CircularProgress size={14} aria-hidden /> : <CirclePause />}
        onClick={(event) => setAnchor(event.currentTarget)}
      >
        {counts.filter(Boolean).join(t(', ', '，'))}
      </Button>
      <Popover
        open={anchor !== null}
        anchorEl={anchor}
        onClose={() => setAnchor(null)}
        anchorOrigin={{ vertical: 'bottom', horizontal: 'left' }}
      >
        <Stack spacing={1.5} sx={{ p: 1.5, width: 440 }}>
          {running.map((status) => (
            <div key={status.id}>
              <Typography variant="h3">{operators.find(({ id }) => id === status.remoteOperatorId)?.name}</Typography>
              <JobProgress status={status} />
            </div>
          ))}
          {unfinished.map((job) => (
            <UnfinishedJob key={job.id} job={job} />
          ))}
        </Stack>
      </Popover>
    </>
  );
}
