import { Chip, Stack, Typography } from '@mui/material';
import { type ReactNode, useRef } from 'react';
import type { Doubt } from '../../../shared/finding.ts';
import { text } from '../../../shared/text.ts';
import { useProject } from '../../components/project.ts';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { centredOn } from '../canvas/viewport.ts';
import { openingKeys } from '../classes/commands.ts';
import { useField } from '../field.ts';
import { actsInOrder } from '../inputQueue.ts';
import type { PictureContext } from './actions.ts';
import { doubtOnCanvas } from './doubts.ts';

const STATE_NAMES = { done: text('Done', '已完成'), empty: text('Checked and empty', '确认无目标') };

interface Props {
  context: PictureContext;
  doubts: Doubt[];
}

/** Each click zooms to the next doubtful place. */
function DoubtChip({ context: { editor, stage }, doubts }: Props): ReactNode {
  const t = useText();
  const visits = useRef(0);
  const places = doubts.flatMap(({ boxes }) => boxes);
  if (places.length === 0) return null;
  function visit(): void {
    const place = places[visits.current++ % places.length];
    if (stage) stage.scene.view = centredOn(place, editor.opened.capture, stage.scene.screen);
  }
  return (
    <Chip
      data-repeats
      color="warning"
      label={t(`Places to check: ${count(places.length)}`, `待核对 ${count(places.length)} 处`)}
      title={doubts.map((doubt) => t(doubtOnCanvas(doubt))).join('\n')}
      {...actsInOrder(visit)}
    />
  );
}

export function StatusBar({ context, doubts }: Props): ReactNode {
  const t = useText();
  const { editor } = context;
  const { subject } = useProject();
  const { capture, position, total, lot } = editor.opened;
  const { kind } = editor.state.get();
  const howToLabel =
    openingKeys(useField()).length > 0
      ? text('Typing labels the picture and goes on.', '直接输入即可标注整图并转到下一张。')
      : text('A digit labels the picture and goes on.', '按数字键标注整图并转到下一张。');
  const [all, selected] = [editor.pieces.all.length, editor.selected().length].map(count);
  const labelsPicture = subject !== 'many' && kind.key === 'V' && !editor.onParts;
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
        {t(labelsPicture ? howToLabel : kind.hint)}
      </Typography>
      <DoubtChip context={context} doubts={doubts} />
      {subject === 'many' && (
        <Typography>{t(`${selected} of ${all} selected`, `已选 ${selected} / ${all}`)}</Typography>
      )}
    </Stack>
  );
}
