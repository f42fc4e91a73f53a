import { Chip, Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { text } from '../../../shared/text.ts';
import { useProject } from '../../components/project.ts';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import type { Editor } from './editor.ts';

const STATE_NAMES = { done: text('Done', '已完成'), empty: text('Checked and empty', '已查无物') };

export function StatusBar({ editor }: { editor: Editor }): ReactNode {
  const t = useText();
  const { subject } = useProject();
  const { capture, position, total, lot, pieces } = editor.opened;
  const { kind } = editor.state.get();
  const [all, selected] = [pieces.all.length, editor.selected().length].map(count);
  const labelsPicture = subject !== 'many' && kind.key === 'V';
  return (
    <Stack
      component="footer"
      direction="row"
      spacing={1.5}
      sx={{ height: 30, px: 1, alignItems: 'center', whiteSpace: 'nowrap', bgcolor: 'background.paper' }}
    >
      <Typography>
        {count(position)} / {count(total)}
      </Typography>
      <Typography component="h1" noWrap title={capture.name} sx={{ fontWeight: 600, maxWidth: '35%', flex: 'none' }}>
        {capture.name}
      </Typography>
      {lot && <Chip variant="outlined" label={lot} sx={{ maxWidth: 140 }} />}
      {capture.state !== 'open' && <Chip color="primary" label={t(STATE_NAMES[capture.state])} />}
      <Typography variant="caption" color="textSecondary" noWrap sx={{ flex: 1 }}>
        {labelsPicture ? t('A digit labels the picture and goes on.', '按数字键标注整图并转到下一张。') : t(kind.hint)}
      </Typography>
      {subject === 'many' && (
        <Typography>{t(`${selected} of ${all} selected`, `已选 ${selected} / ${all}`)}</Typography>
      )}
    </Stack>
  );
}
