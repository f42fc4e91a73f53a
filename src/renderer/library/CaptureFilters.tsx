import { Stack, TextField } from '@mui/material';
import type { ReactNode } from 'react';
import type { CaptureFilter } from '../../main/library/findCaptures.ts';
import { text } from '../../shared/text.ts';
import { Choice } from '../components/Choice.tsx';
import { useProject } from '../components/project.ts';
import { useText } from '../i18n/language.ts';
import { ClassName } from './ClassName.tsx';
import { LotFilter } from './LotFilter.tsx';

export type Filter = Omit<CaptureFilter, 'projectId'>;

export const STATE_NAMES = {
  open: text('Not done', '未完成'),
  done: text('Done', '已完成'),
  empty: text('Checked and empty', '已查无物'),
};

export function CaptureFilters({ filter, onChange }: { filter: Filter; onChange(filter: Filter): void }): ReactNode {
  const t = useText();
  const classIds = [...useProject().classes.map(({ id }) => id), null];
  return (
    <Stack direction="row" spacing={1} sx={{ p: 1.5, pb: 1, '& > *': { flex: 1, minWidth: 0, maxWidth: 320 } }}>
      <TextField
        type="search"
        label={t('Search', '搜索')}
        placeholder={t('Name, lot or attribute', '名称、批号或属性')}
        value={filter.search}
        slotProps={{ htmlInput: { maxLength: 200 } }}
        onChange={({ target }) => onChange({ ...filter, search: target.value })}
      />
      <LotFilter offersNone lotId={filter.lotId} onChange={(lotId) => onChange({ ...filter, lotId })} />
      <Choice<Filter['classId']>
        label={t('Class', '类别')}
        value={filter.classId}
        options={[
          [undefined, t('Any class', '全部类别')],
          ...classIds.map((id) => [id, <ClassName key={id} id={id} />] as const),
        ]}
        onChange={(classId) => onChange({ ...filter, classId })}
      />
      <Choice<Filter['show']>
        label={t('Show', '显示')}
        value={filter.show}
        options={[
          ['all', t('All captures', '全部图片')],
          ['open', t(STATE_NAMES.open)],
          ['done', t(STATE_NAMES.done)],
          ['empty', t(STATE_NAMES.empty)],
          ['twins', t('Twins', '重复图片')],
          ['bin', t('Bin', '回收站')],
        ]}
        onChange={(show) => onChange({ ...filter, show })}
      />
    </Stack>
  );
}
