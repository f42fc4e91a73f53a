import { Alert, Button, Stack, Typography } from '@mui/material';
import { type ReactNode, useRef } from 'react';
import { text } from '../../../shared/text.ts';
import { useQueryOf } from '../../api/queries.ts';
import { KEEPS_FOCUS } from '../../components/keepsFocus.ts';
import { Section } from '../../components/Section.tsx';
import { useText } from '../../i18n/language.ts';
import { useKeys } from '../frame/command.ts';
import { Key } from '../frame/Key.tsx';
import { PieceFacts } from '../PieceFacts.tsx';
import { SavedField } from '../SavedField.tsx';
import { save } from '../saves.ts';
import { Verdict } from '../Verdict.tsx';
import { acceptForPicture, type Desk } from './actions.ts';
import { reopen } from './opened.ts';
import { currentCapture } from './pager.ts';

interface Props {
  desk: Desk;
  /** Typing has ended, and the keys can go back to the canvas. */
  onDone(): void;
}

function LeafNumber({ desk, onDone }: Props): ReactNode {
  const t = useText();
  const field = useRef<HTMLInputElement>(null);
  const { opened } = desk.editor;
  const label = text('Leaf number', '叶位');
  useKeys([{ title: label, commands: [{ label, keys: ['N'], run: () => field.current?.select() }] }]);
  const proposed = desk.project.classes.find(({ id }) => id === opened.leaf?.classId);
  const labelled = [...opened.facts.values()].some(({ classId }) => classId !== null);
  async function saveNumber(typed: string): Promise<void> {
    await save('leaves.setNumber', { captureId: currentCapture(opened), number: typed === '' ? null : Number(typed) });
    await reopen(desk.project.id, currentCapture(opened));
  }
  return (
    <Stack spacing={1} sx={{ mt: 1 }}>
      <Stack direction="row" spacing={1} sx={{ alignItems: 'center' }}>
        <Typography sx={{ flex: 1 }}>{t(label)}</Typography>
        <SavedField
          type="number"
          name={t(label)}
          inputRef={field}
          value={String(opened.leaf?.number ?? '')}
          onSave={saveNumber}
          onDone={onDone}
          sx={{ width: 80 }}
        />
        <Key>N</Key>
      </Stack>
      {opened.leaf && !proposed && (
        <Typography color="textSecondary">
          {t('This number lies in no class’s range.', '该叶位不在任何类别的范围内。')}
        </Typography>
      )}
      {proposed && (
        <Button variant="outlined" disabled={labelled} onClick={() => acceptForPicture(desk)} {...KEEPS_FOCUS}>
          {t(`Proposes ${proposed.name} (Enter)`, `建议：${proposed.name}（Enter）`)}
        </Button>
      )}
    </Stack>
  );
}

/** For a picture that shows one sample. */
export function SamplePanel(props: Props): ReactNode {
  const t = useText();
  const { project, editor } = props.desk;
  const { data: ranges = [] } = useQueryOf('leaves.ranges', { projectId: project.id });
  const piece = editor.pieces.all.at(0);
  const facts = piece && editor.opened.facts.get(piece.id);
  return (
    <Section title={t('Sample', '样品')}>
      {facts && project.subject === 'single' ? (
        <PieceFacts facts={facts} measurements={piece.measurements} mmPerPixel={editor.opened.capture.mmPerPixel} />
      ) : (
        facts && <Verdict facts={facts} />
      )}
      {!piece && editor.opened.capture.state !== 'empty' && (
        <Alert severity="info">
          {t('Nothing is outlined. Press W and click the sample.', '图中没有轮廓。请按 W，再单击样品。')}
        </Alert>
      )}
      {ranges.length > 0 && <LeafNumber {...props} />}
    </Section>
  );
}
