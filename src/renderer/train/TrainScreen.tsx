import { Box, Button, Divider, Stack } from '@mui/material';
import { BrainCircuit } from 'lucide-react';
import type { ReactNode } from 'react';
import { Route, Switch } from 'wouter';
import { useJobs } from '../api/jobs.ts';
import { useQueryOf } from '../api/queries.ts';
import { EmptyState } from '../components/EmptyState.tsx';
import { useProject } from '../components/project.ts';
import { useText } from '../i18n/language.ts';
import { LiveRun } from './LiveRun.tsx';
import { OrderPanel } from './OrderPanel.tsx';
import { PaperTable } from './runs/PaperTable.tsx';
import { RunList } from './runs/RunList.tsx';
import { RunPage } from './runs/RunPage.tsx';
import { SideBySide } from './runs/SideBySide.tsx';
import { trainingJob } from './trainingJob.ts';

export default function TrainScreen(): ReactNode {
  const { id: projectId } = useProject();
  const runs = useQueryOf('runs.list', { projectId }).data;
  const jobs = useJobs();
  if (!runs) return null;

  const job = trainingJob(jobs, projectId, runs);
  const busy = job?.state === 'running';
  const newest = runs.find(({ comparison }) => !comparison);
  const pageOf = (id?: number): ReactNode => {
    const shown = runs.find((run) => run.id === id) ?? newest;
    return shown ? <RunPage key={shown.id} summary={shown} busy={busy} /> : !busy && <NoRuns />;
  };
  return (
    <Box sx={{ flex: 1, minHeight: 0, display: 'grid', gridTemplate: 'minmax(0, 1fr) / 300px minmax(0, 1fr)' }}>
      <Stack sx={{ borderRight: 1, borderColor: 'divider', bgcolor: 'background.paper', overflow: 'auto' }}>
        <OrderPanel busy={busy} />
        <Divider />
        <RunList runs={runs} newest={newest} />
      </Stack>
      <Stack spacing={1.5} sx={{ p: 1.5, overflow: 'auto', position: 'relative' }}>
        <LiveRun job={job} />
        <Switch>
          <Route path="/train/table/:key">
            {({ key }) => <PaperTable rows={runs.filter(({ comparison }) => comparison?.key === key).reverse()} />}
          </Route>
          <Route path="/train/compare/:ids">
            {({ ids }) => <SideBySide chosen={runs.filter(({ id }) => ids.split('+').includes(String(id)))} />}
          </Route>
          <Route path="/train/run/:id">{({ id }) => pageOf(Number(id))}</Route>
          <Route>{pageOf()}</Route>
        </Switch>
      </Stack>
    </Box>
  );
}

function NoRuns(): ReactNode {
  const t = useText();
  const finding = t(
    ' Only to find and count pieces, train the recipe “Finder alone”, which needs no labels.',
    '若只需查找和计数物料，请选用“仅查找物料”方案，无需标注。',
  );
  const { subject } = useProject();
  return (
    <Stack sx={{ flex: 1 }}>
      <EmptyState
        icon={BrainCircuit}
        title={t('No model yet', '还没有模型')}
        hint={
          t(
            'Label some pieces of each class, from several lots if you can, then press Train. The model is scored on lots that it never saw.',
            '请为每个类别标注一些物料，尽量来自多个批次，然后单击“开始训练”。模型将在未见过的批次上评估。',
          ) + (subject === 'many' ? finding : '')
        }
      >
        <Button variant="outlined" href="#/label">
          {t('Go to Label', '前往标注')}
        </Button>
      </EmptyState>
    </Stack>
  );
}
