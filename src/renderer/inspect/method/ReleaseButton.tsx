import { Button, type ButtonProps, Typography } from '@mui/material';
import { BadgeCheck } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { RunSummary } from '../../../main/models/runs.ts';
import type { LotTrial } from '../../../shared/inspection/result.ts';
import { runName } from '../../../shared/modelRoles.ts';
import { text } from '../../../shared/text.ts';
import { useJob } from '../../api/jobs.ts';
import { useQueryOf } from '../../api/queries.ts';
import { FormDialog } from '../../components/FormDialog.tsx';
import { JobProgress } from '../../components/JobProgress.tsx';
import { notify } from '../../components/notices.ts';
import { useText } from '../../i18n/language.ts';
import { TrialTable } from './TrialTable.tsx';

export function ReleaseButton({
  run,
  variant = 'outlined',
}: { run: RunSummary } & Pick<ButtonProps, 'variant'>): ReactNode {
  const t = useText();
  const [open, setOpen] = useState(false);
  const inForce = useQueryOf('methods.list', { projectId: run.projectId }).data?.at(0)?.runId === run.id;
  return (
    <>
      <Button variant={variant} startIcon={<BadgeCheck />} onClick={() => setOpen(true)}>
        {inForce ? t('Release again…', '重新发布…') : t('Release for inspection…', '发布为检验方法…')}
      </Button>
      {open && <ReleaseDialog run={run} onClose={() => setOpen(false)} />}
    </>
  );
}

/** Releases a run, once it has shown how that would have judged the latest lots. */
function ReleaseDialog({
  run: { id: runId, projectId, version },
  onClose,
}: {
  run: RunSummary;
  onClose(): void;
}): ReactNode {
  const t = useText();
  const trial = useJob('methods.try', (input) => input.runId === runId && !input.lotIds);
  const release = useJob('methods.release', (input) => input.runId === runId);
  /** Null if the trial failed or was cancelled. */
  const [trials, setTrials] = useState<LotTrial[] | null>();
  useEffect(() => void trial.start({ runId }).then((found) => setTrials(found ?? null)), [runId]);
  const submit = async (): Promise<void> => {
    const method = await release.start({ projectId, runId });
    if (!method) return;
    notify(text(`${runName(version).en} is released for inspection.`, `${runName(version).zh} 已发布为检验方法。`));
    onClose();
  };
  return (
    <FormDialog
      operation="methods.release"
      width="md"
      title={t(`Release ${runName(version).en} for inspection?`, `将${runName(version).zh} 发布为检验方法？`)}
      action={t('Release', '发布')}
      disabled={trials === undefined || release.running}
      onSubmit={submit}
      onClose={onClose}
    >
      <Typography color="textSecondary">
        {t(
          'From then on it judges this project’s lots; issued reports stay as they are. This is how it would have judged the latest.',
          '发布后，本项目的批次均由此模型判定，已签发的报告不受影响。以下是它对最近批次的判定。',
        )}
      </Typography>
      {trials ? <TrialTable trials={trials} /> : <JobProgress status={trial.status} />}
      <JobProgress status={release.status} />
    </FormDialog>
  );
}
