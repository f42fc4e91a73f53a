import { Button, Chip, Stack, Typography } from '@mui/material';
import { Factory, FileText, RotateCw } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import type { RunSummary } from '../../../main/models/runs.ts';
import { type ModelRole, modelFor } from '../../../shared/modelRoles.ts';
import { useJob } from '../../api/jobs.ts';
import { useText } from '../../i18n/language.ts';
import { ReleaseButton } from '../../inspect/method/ReleaseButton.tsx';
import { LayerMaps } from '../networks/LayerMaps.tsx';
import { Models } from '../report/Models.tsx';
import { Report } from '../report/Report.tsx';
import { ReportFile } from '../report/ReportFile.tsx';
import { useFollow } from '../useFollow.ts';
import { DeleteRuns } from './DeleteRuns.tsx';
import { useRunNames } from './naming.ts';
import { ProvenanceButton } from './ProvenanceButton.tsx';
import { useRuns, useSortersUsing } from './useRuns.ts';

/** Kept from redrawing its charts at each step of a running job. */
export const RunPage = memo(function RunPage({ summary, busy }: { summary: RunSummary; busy: boolean }): ReactNode {
  const t = useText();
  const title = useRunNames().full(summary);
  const [run] = useRuns([summary]);
  const sorters = useSortersUsing()([summary]);
  const [saving, setSaving] = useState(false);
  const [role, show] = useState<ModelRole>('lab');
  if (!run) return null;

  const model = modelFor(run, role);
  const report = <Report run={model}>{run.forLine && <Models run={run} shown={role} onShow={show} />}</Report>;
  return (
    <>
      <Stack direction="row" sx={{ gap: 1, flexWrap: 'wrap', alignItems: 'center' }}>
        <Typography variant="h2" sx={{ flex: '1 1 auto' }}>
          {title}
        </Typography>
        {sorters && (
          <Chip
            color="primary"
            title={sorters}
            sx={{ maxWidth: 200 }}
            label={t(`In use on ${sorters}`, `${sorters} 使用中`)}
          />
        )}
        <DeleteRuns runs={[run]} label={t('Delete this model', '删除此模型')} />
        {!run.basis.isBundleAlone && <Repeat runId={run.id} busy={busy} />}
        <ProvenanceButton runId={model.id} />
        <Button startIcon={<FileText />} onClick={() => setSaving(true)}>
          {t('Save or print', '保存或打印')}
        </Button>
        <Stack direction="row" spacing={1} sx={{ ml: 'auto' }}>
          <ReleaseButton run={summary} />
          <Button variant="outlined" startIcon={<Factory />} href={`#/deploy/model/${run.id}`}>
            {t('Deploy this model', '部署此模型')}
          </Button>
        </Stack>
      </Stack>
      {report}
      <LayerMaps key={model.id} runId={model.id} classes={run.basis.classes} />
      {saving && (
        <ReportFile title={title} onClose={() => setSaving(false)}>
          {report}
        </ReportFile>
      )}
    </>
  );
});

function Repeat({ runId, busy }: { runId: number; busy: boolean }): ReactNode {
  const t = useText();
  const repeat = useJob('runs.repeat');
  const follow = useFollow();
  return (
    <Button
      startIcon={<RotateCw />}
      disabled={busy}
      title={t('With the same samples, labels, settings and seed', '使用相同的样本、标注、参数和随机种子')}
      onClick={() => void follow(repeat.start({ runId }).then((result) => result?.runId))}
    >
      {t('Repeat', '重复训练')}
    </Button>
  );
}
