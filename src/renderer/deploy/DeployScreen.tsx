import { Button } from '@mui/material';
import { BrainCircuit, Package, Send } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation, useRoute } from 'wouter';
import { modelFor } from '../../shared/modelRoles.ts';
import { useQueryOf } from '../api/queries.ts';
import { Choice } from '../components/Choice.tsx';
import { EmptyState } from '../components/EmptyState.tsx';
import { useProject } from '../components/project.ts';
import { TabBar } from '../components/TabBar.tsx';
import { useText } from '../i18n/language.ts';
import { useRunNames } from '../train/runs/naming.ts';
import { ExportDialog } from './ExportDialog.tsx';
import { PushDialog } from './PushDialog.tsx';
import { SimulatedLine } from './simulation/SimulatedLine.tsx';
import { SortersPage } from './sorters/SortersPage.tsx';
import { TrialPage } from './TrialPage.tsx';

const PAGES = ['/deploy/try', '/deploy/line'];

export default function DeployScreen(): ReactNode {
  const t = useText();
  const project = useProject();
  const [location, navigate] = useLocation();
  const { data: runs } = useQueryOf('runs.list', { projectId: project.id });
  const [, linked] = useRoute('/deploy/model/:runId');
  const [chosenId, choose] = useState(Number(linked?.runId));
  const [dialog, setDialog] = useState<'export' | 'push'>();
  const names = useRunNames();
  if (!runs) return null;

  const run = runs.find(({ id }) => id === chosenId) ?? runs.find(({ comparison }) => !comparison) ?? runs.at(0);
  const onLine = run && modelFor(run, 'line');
  const page = PAGES.find((path) => location.startsWith(path)) ?? '/deploy';
  const close = (): void => setDialog(undefined);
  return (
    <>
      <TabBar
        tabs={[
          ['/deploy', t('Sorters', '分选机')],
          ['/deploy/try', t('Try a frame', '试分选')],
          ['/deploy/line', t('Simulated line', '模拟产线')],
        ]}
        current={page}
      >
        {run && (
          <Choice
            inline
            label={t('Model', '模型')}
            value={run.id}
            options={runs.map((other) => [other.id, names.scored(modelFor(other, 'line'))] as const)}
            onChange={choose}
            sx={{ maxWidth: 460 }}
          />
        )}
        <Button startIcon={<Package />} disabled={!run} onClick={() => setDialog('export')}>
          {t('Export', '导出')}
        </Button>
        <Button variant="contained" startIcon={<Send />} disabled={!run} onClick={() => setDialog('push')}>
          {t('Push', '下发')}
        </Button>
      </TabBar>
      {page === '/deploy' && <SortersPage run={run} />}
      {page === '/deploy/try' && onLine && <TrialPage key={onLine.id} runId={onLine.id} />}
      {page === '/deploy/line' && onLine && <SimulatedLine key={onLine.id} run={onLine} />}
      {page !== '/deploy' && !run && (
        <EmptyState
          icon={BrainCircuit}
          title={t('No model yet', '还没有模型')}
          hint={t(
            'Train one, then see it work here before it goes to a sorter.',
            '请先训练模型，再在此查看效果并下发到分选机。',
          )}
        >
          <Button variant="contained" onClick={() => navigate('/train')}>
            {t('Go to Train', '前往训练')}
          </Button>
        </EmptyState>
      )}
      {run && dialog === 'export' && <ExportDialog run={run} onClose={close} />}
      {run && dialog === 'push' && <PushDialog run={run} onClose={close} />}
    </>
  );
}
