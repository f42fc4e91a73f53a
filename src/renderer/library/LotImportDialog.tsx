import { TextField } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { text } from '../../shared/text.ts';
import { useJob } from '../api/jobs.ts';
import { FormDialog } from '../components/FormDialog.tsx';
import { JobProgress } from '../components/JobProgress.tsx';
import { notify } from '../components/notices.ts';
import { PathField } from '../components/PathField.tsx';
import { useText } from '../i18n/language.ts';

export function LotImportDialog({ dropped, onClose }: { dropped: string; onClose(): void }): ReactNode {
  const t = useText();
  const [path, setPath] = useState(dropped);
  const [sheet, setSheet] = useState('');
  const job = useJob('lots.import', (input) => input.path === path.trim());

  async function start(): Promise<void> {
    const counts = await job.start({ path: path.trim(), sheet: sheet.trim() || undefined });
    if (!counts) return;
    const { added, updated, unchanged } = counts;
    notify(
      text(
        `Lots: ${added} added, ${updated} updated, ${unchanged} unchanged`,
        `批次：新增 ${added}，更新 ${updated}，未变 ${unchanged}`,
      ),
    );
    onClose();
  }

  return (
    <FormDialog
      title={t('Import lots', '导入批次')}
      action={t('Import', '导入')}
      width="sm"
      disabled={!path.trim() || job.running}
      onSubmit={start}
      onClose={onClose}
    >
      <PathField
        autoFocus
        kind="file"
        label={t('CSV or xlsx file', 'CSV 或 xlsx 文件')}
        helperText={t(
          'It needs a column "lot", and may have variety, origin, harvest and weight (kg). Other columns are kept. Lots already here are updated.',
          '须有“批号”列，可含品种、产地、采收日期和重量（kg）。其他列会一并保留，已有批次将被更新。',
        )}
        value={path}
        onChange={setPath}
      />
      {/\.xlsx$/i.test(path) && (
        <TextField
          label={t('Sheet, if there are several', '工作表（有多个时填写）')}
          value={sheet}
          onChange={(event) => setSheet(event.target.value)}
        />
      )}
      <JobProgress status={job.status} />
    </FormDialog>
  );
}
