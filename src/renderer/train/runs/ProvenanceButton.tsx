import { Button, Dialog, DialogActions, DialogContent, DialogTitle, Stack, Typography } from '@mui/material';
import { Download, Footprints } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Act } from '../../../main/training/provenance.ts';
import { runName } from '../../../shared/modelRoles.ts';
import { describeLimit } from '../../../shared/runLimit.ts';
import { useJob } from '../../api/jobs.ts';
import { useQueryOf } from '../../api/queries.ts';
import { type Fact, Facts } from '../../components/Facts.tsx';
import { Field } from '../../components/Field.tsx';
import { FigureTable } from '../../components/FigureTable.tsx';
import { JobProgress } from '../../components/JobProgress.tsx';
import { count, dateTime } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { ExportDialog } from '../../library/ExportDialog.tsx';
import { exportSummary, Report } from '../../library/TransferStatus.tsx';

const PICTURES_SHOWN = 100;

interface Props {
  runId: number;
  /** The one release that matters, as to a report. */
  releaseId?: number;
}

function Pictures({ runId }: Props): ReactNode {
  const t = useText();
  const [search, setSearch] = useState('');
  const { data } = useQueryOf('runs.pictures', { runId, search, limit: PICTURES_SHOWN }, { keepPrevious: true });
  if (!data) return null;
  const { pictures, total } = data;
  return (
    <>
      <Field
        type="search"
        name="search"
        label={t('Search its pictures', '搜索所用图片')}
        helperText={t(
          `Pictures: ${count(total)}, shown: ${pictures.length}. Labels are as the model learned them.`,
          `共 ${count(total)} 张图片，显示 ${pictures.length} 张。标注均为训练时的内容。`,
        )}
        value={search}
        onType={setSearch}
      />
      <FigureTable
        label={t('Pictures that it learned from', '训练所用图片')}
        head={[t('Picture', '图片'), t('Lot', '批次'), t('Labels', '标注'), 'SHA-256']}
        words={[0, 1, 2]}
        rows={pictures.map(({ name, lot, labels, hash }) => [
          name,
          lot,
          labels.map(([label, times]) => (times > 1 ? `${label} × ${times}` : label)).join(' · ') ||
            t('Outlines only', '仅用轮廓'),
          hash.slice(0, 12),
        ])}
      />
    </>
  );
}

function ProvenanceDialog({ runId, releaseId, onClose }: Props & { onClose(): void }): ReactNode {
  const t = useText();
  const model = useQueryOf('runs.provenance', { runId }).data;
  const recipe = useQueryOf('recipes.list', {}).data?.find(({ name }) => name === model?.recipe);
  const exported = useJob('dataset.export', (input) => input.runId === runId).status;
  const [exporting, setExporting] = useState(false);
  if (!model) return null;

  const { projectId, project, limit, isBundleAlone } = model;
  const name = `${project} · ${t(runName(model.run, model.role))}`;
  const done = ({ by, at }: Act): string => `${by ?? t('No name recorded', '未记录姓名')} · ${dateTime(at)}`;
  const releases = model.releases.filter(({ id }) => id === (releaseId ?? id));
  const summary = exportSummary(t, exported);
  return (
    <Dialog open fullWidth maxWidth="md" onClose={onClose} slotProps={{ paper: { sx: { height: '100%' } } }}>
      <DialogTitle>{name}</DialogTitle>
      <DialogContent>
        <Stack spacing={2}>
          <Facts
            facts={[
              [t('Trained', '训练'), done(model.trained)],
              ...releases.map((act): Fact => [t(`Release ${act.version}`, `第 ${act.version} 次发布`), done(act)]),
              ...model.deliveries.map((act): Fact => [t(`Sent to ${act.sorter}`, `下发至 ${act.sorter}`), done(act)]),
              [t('Recipe', '训练方案'), recipe ? t(recipe.title) : model.recipe],
              [t('Limited to', '限定范围'), limit && t(describeLimit(limit))],
              ['SHA-256', model.sha256],
            ]}
          />
          <JobProgress status={exported} />
          {exported?.state === 'done' && (
            <div role="status">
              <Typography variant="h3">{summary.title}</Typography>
              <Report facts={summary.facts ?? []} account={exported.result} />
            </div>
          )}
          {isBundleAlone ? (
            <Typography>
              {t('It was imported as a bundle, without its pictures.', '此模型仅导入了模型包，不含图片。')}
            </Typography>
          ) : (
            <Pictures runId={runId} />
          )}
        </Stack>
      </DialogContent>
      <DialogActions sx={{ px: 3, py: 2 }}>
        <Button onClick={onClose}>{t('Close', '关闭')}</Button>
        <Button
          variant="contained"
          startIcon={<Download />}
          disabled={isBundleAlone}
          onClick={() => setExporting(true)}
        >
          {t('Export these pictures', '导出这些图片')}
        </Button>
      </DialogActions>
      {exporting && <ExportDialog of={{ projectId, runId, name }} onClose={() => setExporting(false)} />}
    </Dialog>
  );
}

/** Shows who trained, released and pushed a model, and the pictures and labels that made it. */
export function ProvenanceButton(props: Props): ReactNode {
  const t = useText();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button startIcon={<Footprints />} onClick={() => setOpen(true)}>
        {t('Trace the model', '模型溯源')}
      </Button>
      {isOpen && <ProvenanceDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
