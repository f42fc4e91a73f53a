import { Button, CircularProgress, Popover, Stack } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { type JobStatus, useJobs } from '../api/jobs.ts';
import { JobProgress } from '../components/JobProgress.tsx';
import { useText } from '../i18n/language.ts';

/** Keeps long work in sight from every screen. */
export function RunningJobs(): ReactNode {
  const running = useJobs().filter(({ state }) => state === 'running');
  return running.length > 0 && <JobsButton running={running} />;
}

function JobsButton({ running }: { running: JobStatus[] }): ReactNode {
  const t = useText();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  return (
    <>
      <Button
        startIcon={<CircularProgress size={14} aria-hidden />}
        onClick={(event) => setAnchor(event.currentTarget)}
      >
        {t(`${running.length} running`, `${running.length} 个任务`)}
      </Button>
      <Popover
        open={anchor !== null}
        anchorEl={anchor}
        onClose={() => setAnchor(null)}
        anchorOrigin={{ vertical: 'bottom', horizontal: 'left' }}
      >
        <Stack spacing={1.5} sx={{ p: 1.5, width: 380 }}>
          {running.map((status) => (
            <JobProgress key={status.id} status={status} />
          ))}
        </Stack>
      </Popover>
    </>
  );
}
