import { Alert, Stack, TextField } from '@mui/material';
import { type ReactNode, useState } from 'react';
import type { Choices } from '../../main/panel/files/orders.ts';
import { type Text, text } from '../../shared/text.ts';
import { useJob } from '../api/jobs.ts';
import { Choice } from '../components/Choice.tsx';
import { FormDialog } from '../components/FormDialog.tsx';
import { JobProgress } from '../components/JobProgress.tsx';
import { PathField } from '../components/PathField.tsx';
import { useText } from '../i18n/language.ts';
import { NamesField } from './NamesField.tsx';
import { SchemeChoice } from './schemes/SchemeChoice.tsx';

const PARTS = [
  ['taster', text('Taster column', '审评员列')],
  ['sample', text('Sample columns', '样品列')],
  ['replicate', text('Replicate column', '重复列')],
  ['ignore', text('Columns to ignore', '忽略的列')],
] as const;

const stemOf = (path: string): string => path.replace(/^.*[/\\]|\.\w+$/g, '');

/** First says how it reads the file, so that a wrong guess is seen before anything is stored. */
export function ImportScoresDialog(props: { path: string; onClose(id?: number): void }): ReactNode {
  const t = useText();
  const [path, setPath] = useState(props.path);
  const [words, setWords] = useState<{ name?: string; sheet?: string; reason?: string; date?: string }>({});
  const [schemeId, setSchemeId] = useState<number>();
  const [choices, setChoices] = useState<Choices>({});
  const [headers, setHeaders] = useState<string[]>([]);
  const order = { ...choices, ...words, path, name: words.name ?? stemOf(path), schemeId };
  const job = useJob('tastings.import', ({ dryRun, ...other }) => JSON.stringify(other) === JSON.stringify(order));
  const [checked, setChecked] = useState<{ order: string; lines: Text[] }>();
  const preview = checked?.order === JSON.stringify(order) ? checked.lines : undefined;

  async function submit(): Promise<void> {
    const imported = await job.start({ ...order, dryRun: !preview });
    if (!imported) return;
    if (preview) return props.onClose(imported.tastingId);
    setChecked({ order: JSON.stringify(order), lines: imported.summary });
    setHeaders(Object.values(imported.columns).flat().filter(Boolean));
  }
  const wordField = (field: keyof typeof words, label: string, fallback = ''): ReactNode => (
    <TextField
      fullWidth
      label={label}
      value={words[field] ?? fallback}
      onChange={({ target }) => setWords({ ...words, [field]: target.value || (fallback ? '' : undefined) })}
      {...(field === 'date' && { type: 'date', slotProps: { inputLabel: { shrink: true } } })}
    />
  );

  return (
    <FormDialog
      title={t('Import scores', '导入评分')}
      action={preview ? t('Import', '导入') : t('Check the file', '检查文件')}
      width="md"
      disabled={!path || !order.name.trim() || job.running}
      onSubmit={submit}
      onClose={() => props.onClose()}
    >
      <PathField
        autoFocus
        label={t('CSV or xlsx file', 'CSV 或 xlsx 文件')}
        kind="file"
        value={path}
        onChange={setPath}
      />
      <Stack direction="row" spacing={1.5}>
        {wordField('name', t('Tasting', '审评名称'), stemOf(path))}
        {wordField('date', t('Held on', '审评日期'))}
        <SchemeChoice optional value={schemeId} onChange={setSchemeId} />
      </Stack>
      {preview && (
        <Alert severity="info" sx={{ whiteSpace: 'pre-line' }}>
          {preview.map((line) => t(line)).join('\n')}
        </Alert>
      )}
      <JobProgress status={job.status} />
      <Stack component="details" spacing={1.5} sx={{ display: 'block', '& summary': { cursor: 'pointer' } }}>
        <summary>
          {t('Choose the columns or the sheet, or correct scores', '手动指定列或工作表，或更正已有评分')}
        </summary>
        <Stack direction="row" spacing={1.5}>
          {PARTS.map(([part, label]) => (
            <NamesField
              key={part}
              label={t(label)}
              options={headers}
              value={choices[part] ?? []}
              onChange={(names) => setChoices({ ...choices, [part]: names.length > 0 ? names : undefined })}
            />
          ))}
        </Stack>
        <Stack direction="row" spacing={1.5}>
          <Choice
            fullWidth
            label={t('Layout', '表格形式')}
            value={choices.layout}
            options={[
              [undefined, t('Find it', '自动识别')],
              ['rows', t('A row for each taster and sample', '每位审评员每个样品一行')],
              ['columns', t('A column for each taster', '每位审评员一列')],
            ]}
            onChange={(layout) => setChoices({ ...choices, layout })}
          />
          {wordField('sheet', t('Sheet', '工作表'))}
          {wordField('reason', t('Reason for changed scores', '更正原因'))}
        </Stack>
      </Stack>
    </FormDialog>
  );
}
