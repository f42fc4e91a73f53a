import { Box, TextField } from '@mui/material';
import type { ReactNode } from 'react';
import { FLAGS, type Flag } from '../../shared/station.ts';
import { text } from '../../shared/text.ts';
import { useQueryOf } from '../api/queries.ts';
import { Choice } from '../components/Choice.tsx';
import { ClassChoice } from '../components/ClassChoice.tsx';
import { useProject } from '../components/project.ts';
import { useText } from '../i18n/language.ts';
import type { Filter } from './keptFilter.ts';
import { LotFilter } from './LotFilter.tsx';

export const STATE_NAMES = {
  open: text('Not done', '未完成'),
  done: text('Done', '已完成'),
  empty: text('Checked and empty', '确认无目标'),
};

export function CaptureFilters({ filter, onChange }: { filter: Filter; onChange(filter: Filter): void }): ReactNode {
  const t = useText();
  const { classes, fields } = useProject();
  const operators = useQueryOf('operators.list', {}).data ?? [];
  const day = (end: 'from' | 'to', label: string): ReactNode => (
    <TextField
      type="date"
      label={label}
      value={filter[end] ?? ''}
      // Without `max`, a year takes six digits.
      slotProps={{ inputLabel: { shrink: true }, htmlInput: { max: '9999-12-31' } }}
      onChange={({ target }) => onChange({ ...filter, [end]: target.value || undefined })}
    />
  );
  return (
    <Box sx={{ p: 1.5, pb: 1, display: 'grid', gridTemplateColumns: 'repeat(4, minmax(0, 320px))', gap: '12px 8px' }}>
      <TextField
        type="search"
        label={t('Search', '搜索')}
        placeholder={t('Name, lot or attribute', '名称、批号或属性')}
        value={filter.search}
        slotProps={{ htmlInput: { maxLength: 200 } }}
        onChange={({ target }) => onChange({ ...filter, search: target.value })}
      />
      <LotFilter offersNone lotId={filter.lotId} onChange={(lotId) => onChange({ ...filter, lotId })} />
      <ClassChoice
        label={t('Class', '类别')}
        value={filter.classId}
        classes={classes}
        fields={fields}
        others={[
          [undefined, t('Any class', '全部类别')],
          [null, t('Unlabelled', '未标注')],
        ]}
        onChange={(classId) => onChange({ ...filter, classId })}
      />
      <Choice<Filter['show']>
        label={t('Show', '显示')}
        value={filter.show}
        options={[
          ['all', t('All pictures', '全部图片')],
          ['open', t(STATE_NAMES.open)],
          ['done', t(STATE_NAMES.done)],
          ['empty', t(STATE_NAMES.empty)],
          ['twins', t('Twins', '重复图片')],
          ['bin', t('Bin', '回收站')],
        ]}
        onChange={(show) => onChange({ ...filter, show })}
      />
      {day('from', t('From', '开始日期'))}
      {day('to', t('To', '结束日期'))}
      <Choice<Filter['operatorId']>
        label={t('Operator', '操作员')}
        value={filter.operatorId}
        options={[[undefined, t('Anyone', '全部人员')], ...operators.map(({ id, name }) => [id, name] as const)]}
        onChange={(operatorId) => onChange({ ...filter, operatorId })}
      />
      <Choice<Filter['flag']>
        label={t('Quality', '图片质量')}
        value={filter.flag}
        options={[
          [undefined, t('Flagged or not', '不限')],
          ['any', t('Any flag', '有质量提示')],
          ...Object.entries(FLAGS).map(([flag, title]) => [flag as Flag, t(title)] as const),
        ]}
        onChange={(flag) => onChange({ ...filter, flag })}
      />
    </Box>
  );
}
