import { Box, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import type { JobStatus } from '../api/jobs.ts';
import { JobProgress } from '../components/JobProgress.tsx';
import { Section } from '../components/Section.tsx';
import { useText } from '../i18n/language.ts';
import { CARDS } from './report/cards.ts';
import { StepCurves } from './report/StepCurves.tsx';

/** Training as it happens, or why it failed. */
export function LiveRun({ job }: { job: JobStatus | undefined }): ReactNode {
  const t = useText();
  if (job?.state !== 'running') return <JobProgress status={job} />;
  const curves = job.progress?.curves;
  return (
    <Section
      title={t('Training', '正在训练')}
      hint={t('It carries on while you use other screens.', '切换到其他页面不会中断训练。')}
    >
      <Stack spacing={1.5}>
        <JobProgress status={job} />
        {curves && (
          <Box sx={CARDS}>
            <StepCurves curves={curves} byEpoch />
          </Box>
        )}
      </Stack>
    </Section>
  );
}
