import { Alert, Box, Button, Stack, Typography } from '@mui/material';
import { Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { SorterState } from '../../../main/line/sorterState.ts';
import { ASPECT_NAMES, describeBehaviour, EJECTION_ASPECTS } from '../../../shared/line/behaviour.ts';
import { leftOnSorter } from '../../../shared/line/terms.ts';
import { useJob } from '../../api/jobs.ts';
import { useCommand } from '../../api/queries.ts';
import { type Fact, Facts } from '../../components/Facts.tsx';
import { JobProgress } from '../../components/JobProgress.tsx';
import { useProject } from '../../components/project.ts';
import { Section } from '../../components/Section.tsx';
import { dateTime } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { ProvenanceButton } from '../../train/runs/ProvenanceButton.tsx';
import { RuntimeFigures } from './RuntimeFigures.tsx';
import type { WatchedSorter } from './useSorters.ts';

function Unconfirmed({
  fingerprint,
  changed,
  onConfirm,
}: NonNullable<SorterState['unconfirmed']> & { onConfirm(): void }): ReactNode {
  const t = useText();
  return (
    <Alert severity={changed ? 'error' : 'warning'}>
      {changed
        ? t(
            "This sorter's identity has changed. Unless it was reinstalled, another machine is answering. Its fingerprint is now:",
            '此分选机的指纹已改变。若未重装系统，则应答的是另一台机器。当前指纹：',
          )
        : t(
            'Nothing is sent until you confirm that the sorter shows this same fingerprint:',
            '请核对分选机上显示的指纹与此一致，确认前不会发送任何内容：',
          )}
      <Box component="code" sx={{ display: 'block', my: 1 }}>
        {fingerprint}
      </Box>
      <Button variant="outlined" color="inherit" onClick={onConfirm}>
        {t('It is the same: trust it', '指纹一致，信任')}
      </Button>
    </Alert>
  );
}

function Doubtful({ sorterId, waiting }: { sorterId: number; waiting: number }): ReactNode {
  const t = useText();
  const [, navigate] = useLocation();
  const { id: projectId } = useProject();
  const pull = useJob('line.pull', (input) => input.sorterId === sorterId && input.projectId === projectId);
  const { pieces: pulled = 0, left = 0 } = pull.status?.state === 'done' ? pull.status.result : {};
  return (
    <>
      <Button
        variant="outlined"
        startIcon={<Inbox />}
        disabled={waiting === 0 || pull.running}
        onClick={() => pull.start({ projectId, sorterId })}
      >
        {t(`Pull doubtful pieces (${waiting})`, `取回存疑物料（${waiting}）`)}
      </Button>
      <JobProgress status={pull.status} />
      {left > 0 && <Alert severity="info">{t(leftOnSorter(left))}</Alert>}
      {pulled > 0 && (
        <Alert
          severity="success"
          action={
            <Button color="inherit" onClick={() => navigate('/label/wall/sorter')}>
              {t('Label them', '去标注')}
            </Button>
          }
        >
          {t(`Waiting for labels: ${pulled}`, `待标注：${pulled} 个`)}
        </Alert>
      )}
    </>
  );
}

export function SorterDetails({ sorter, onTrusted }: { sorter: WatchedSorter; onTrusted(): void }): ReactNode {
  const t = useText();
  const trust = useCommand('sorters.trust');
  const { state, error, unconfirmed, sha256, since, note, behaviour, runtime, runId } = sorter.standing ?? {};
  const described = behaviour && describeBehaviour(behaviour);
  const facts = EJECTION_ASPECTS.map((aspect): Fact => [t(ASPECT_NAMES[aspect]), described && t(described[aspect])]);
  return (
    <Section title={sorter.name} hint={sorter.location} sx={{ overflowWrap: 'anywhere' }}>
      <Stack spacing={1.5}>
        {unconfirmed ? (
          <Unconfirmed
            {...unconfirmed}
            onConfirm={() => trust.mutate({ sorterId: sorter.id, ...unconfirmed }, { onSuccess: onTrusted })}
          />
        ) : (
          error && <Alert severity={state === 'running' ? 'warning' : 'error'}>{t(error)}</Alert>
        )}
        <Facts facts={[...facts, [t('Since', '启用时间'), since && dateTime(since)], [t('By', '下发人'), note?.by]]} />
        {runId && (
          <div>
            <ProvenanceButton runId={runId} />
          </div>
        )}
        {runtime?.running && <RuntimeFigures status={runtime} budgetMs={sorter.budgetMs} />}
        {runtime && <Doubtful sorterId={sorter.id} waiting={runtime.doubtful} />}
        {state === 'holding' && (
          <Typography>
            {t(
              'Its last delivery was read back and matches its hashes. Only the LeafLab runtime also reports that it is sorting.',
              '已回读最近一次下发的文件，校验一致。装有 LeafLab 分选程序的分选机才能报告分选状态。',
            )}
          </Typography>
        )}
        {sha256 && (
          <Typography variant="caption" color="textSecondary">
            model.onnx SHA-256 {sha256}
          </Typography>
        )}
      </Stack>
    </Section>
  );
}
