import { type ReactNode, useState } from 'react';
import type { ExportOrder } from '../../main/panel/files/orders.ts';
import { text } from '../../shared/text.ts';
import { useJob } from '../api/jobs.ts';
import { Choice } from '../components/Choice.tsx';
import { FormDialog } from '../components/FormDialog.tsx';
import { JobProgress } from '../components/JobProgress.tsx';
import { notify } from '../components/notices.ts';
import { PathField } from '../components/PathField.tsx';
import { timedPath } from '../i18n/format.ts';
import { useLanguage, useText } from '../i18n/language.ts';

export function ExportScoresDialog({ id, name, onClose }: { id: number; name: string; onClose(): void }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const [folder, setFolder] = useState('');
  const [layout, setLayout] = useState<ExportOrder['layout']>('rows');
  const [extension, setExtension] = useState('xlsx');
  const job = useJob('tastings.export', ({ tastingId }) => tastingId === id);

  async function submit(): Promise<void> {
    // The time keeps it from replacing the very file that the scores came from.
    const path = `${timedPath(folder, `${name} ${layout}`)}.${extension}`;
    const done = await job.start({ tastingId: id, path, layout, language });
    if (!done) return;
    notify(text(`Wrote ${done.path}`, `已写入 ${done.path}`));
    onClose();
  }

  return (
    <FormDialog
      title={t('Export', '导出')}
      action={t('Export', '导出')}
      disabled={!folder || job.running}
      onSubmit={submit}
      onClose={onClose}
    >
      <Choice
        label={t('Content', '内容')}
        value={layout}
        options={[
          ['rows', t('Scores: a row for each taster and sample', '评分：每位审评员每个样品一行')],
          ['columns', t('Scores: a column for each taster', '评分：每位审评员一列')],
          ['results', t('Results and statistics', '结果与统计')],
        ]}
        onChange={setLayout}
      />
      <Choice
        label={t('Format', '格式')}
        value={extension}
        options={[
          ['xlsx', 'Excel (xlsx)'],
          ['csv', 'CSV'],
        ]}
        onChange={setExtension}
      />
      <PathField autoFocus name="path" label={t('Folder', '文件夹')} kind="save" value={folder} onChange={setFolder} />
      <JobProgress status={job.status} />
    </FormDialog>
  );
}
