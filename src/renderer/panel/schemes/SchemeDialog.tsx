import { Alert, Button, Stack, TextField, Typography } from '@mui/material';
import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Scheme, schemeFault, schemeSchema } from '../../../shared/panel/scheme.ts';
import { type Text, text } from '../../../shared/text.ts';
import { useCommand } from '../../api/queries.ts';
import { Choice } from '../../components/Choice.tsx';
import { FormDialog } from '../../components/FormDialog.tsx';
import { IconAction } from '../../components/IconAction.tsx';
import { useText } from '../../i18n/language.ts';
import { NamesField } from '../NamesField.tsx';
import { type Draft, type DraftRow, draftOf, schemeOf } from './draft.ts';

type Field = [name: string, label: Text, width: number, initial: string];

const FACTOR_FIELDS: Field[] = [
  ['name', text('Factor', '因子'), 3, ''],
  ['min', text('Lowest', '最低分'), 1.6, '0'],
  ['max', text('Highest', '最高分'), 1.6, '100'],
  ['step', text('Step', '最小单位'), 1.6, '1'],
  ['weight', text('Weight', '权重'), 1.6, '0'],
  ['terms', text('Terms, with commas between', '评语（用逗号分隔）'), 10, ''],
];
const BAND_FIELDS: Field[] = [
  ['name', text('Grade', '等级'), 3, ''],
  ['from', text('From', '总分下限'), 1.6, ''],
  ['description', text('Description', '品质特征'), 15.3, ''],
];

const UNFINISHED = text(
  'Give every factor and grade a name, and a number in each of its other fields.',
  '请为每个因子和等级填写名称及各项数值。',
);

export function SchemeDialog({
  id,
  scheme: initial,
  onClose,
}: {
  id?: number;
  scheme: Scheme;
  onClose(id?: number): void;
}): ReactNode {
  const t = useText();
  const [draft, setDraft] = useState(() => draftOf(initial));
  const confirm = useCommand('schemes.confirm');
  const change = (part: Partial<Draft>): void => setDraft({ ...draft, ...part });
  const { data: scheme } = schemeSchema.safeParse(schemeOf(draft));
  const fault = scheme ? schemeFault(scheme) : UNFINISHED;
  const highest = Number(scheme?.factors.reduce((total, { weight }) => total + weight, 0).toFixed(2));
  const names = draft.factors.map(({ name }) => name);

  return (
    <FormDialog
      title={t('Scheme', '审评方案')}
      action={t('Confirm', '确认')}
      width="lg"
      disabled={fault !== undefined || confirm.isPending}
      onSubmit={() => scheme && confirm.mutate({ id, scheme }, { onSuccess: onClose })}
      onClose={() => onClose()}
    >
      {id === undefined && (
        <Alert severity="warning">
          {t(
            'The presets were not taken from the text of the standards. Check every figure against your lab’s copy (GB/T 23776 for tea, GB 5606.4 for cigarettes) before you confirm.',
            '预设数值并非摘自标准原文。确认前请与本实验室的标准文本（茶叶 GB/T 23776，卷烟 GB 5606.4）逐项核对。',
          )}
        </Alert>
      )}
      <Stack direction="row" spacing={1}>
        <TextField
          label={t('Name', '名称')}
          value={draft.name}
          onChange={({ target }) => change({ name: target.value })}
          sx={{ minWidth: 220 }}
        />
        <Choice
          label={t('Averaging', '平均方法')}
          value={draft.averaging}
          options={[
            ['mean', t('Mean of all tasters', '全体审评员平均')],
            ['trimmed', t('Of five or more, drop highest and lowest', '五人及以上去掉最高分和最低分')],
          ]}
          onChange={(averaging) => change({ averaging })}
          sx={{ minWidth: 320 }}
        />
        <NamesField
          closed
          label={t('Ties go by, in this order', '总分相同时依次比较')}
          options={names}
          value={draft.tieBreak.filter((name) => names.includes(name))}
          onChange={(tieBreak) => change({ tieBreak })}
        />
      </Stack>
      <Rows
        fields={FACTOR_FIELDS}
        rows={draft.factors}
        adding={t('Add a factor', '添加因子')}
        onChange={(factors) => change({ factors })}
      />
      <Rows
        fields={BAND_FIELDS}
        rows={draft.bands}
        adding={t('Add a grade', '添加等级')}
        onChange={(bands) => change({ bands })}
      />
      <Typography role="status" color={fault ? 'error' : 'textSecondary'}>
        {fault ? t(fault) : t(`Full marks make a total of ${highest}.`, `满分为 ${highest} 分。`)}
      </Typography>
    </FormDialog>
  );
}

interface RowsProps {
  fields: Field[];
  rows: DraftRow[];
  adding: string;
  onChange(rows: DraftRow[]): void;
}

function Rows({ fields, rows, adding, onChange }: RowsProps): ReactNode {
  const t = useText();
  const blank = Object.fromEntries(fields.map(([name, , , initial]) => [name, initial]));
  return (
    <Stack spacing={1.25}>
      {[...rows.entries()].map(([place, row]) => (
        <Stack key={place} direction="row" spacing={1} sx={{ alignItems: 'center' }}>
          {fields.map(([name, label, flex]) => (
            <TextField
              key={name}
              label={t(label)}
              value={row[name]}
              onChange={({ target }) => onChange(rows.with(place, { ...row, [name]: target.value }))}
              sx={{ flex }}
            />
          ))}
          <IconAction
            icon={X}
            label={t(`Remove ${row.name}`, `删除${row.name}`)}
            onClick={() => onChange(rows.toSpliced(place, 1))}
          />
        </Stack>
      ))}
      <Button startIcon={<Plus />} onClick={() => onChange([...rows, blank])} sx={{ alignSelf: 'start' }}>
        {adding}
      </Button>
    </Stack>
  );
}
