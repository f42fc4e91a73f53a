import { Box } from '@mui/material';
import type { ReactNode } from 'react';
import { useJob } from '../../api/jobs.ts';
import { JobProgress } from '../../components/JobProgress.tsx';

/** A watched folder's count and latest fault, and the way to stop watching. */
export function WatchStatus(): ReactNode {
  const { status } = useJob('cubes.watch');
  return (
    <Box sx={{ px: 1.5, pt: 1.5, '&:empty': { display: 'none' } }}>
      <JobProgress status={status} />
    </Box>
  );
}
