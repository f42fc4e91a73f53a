import { Alert, Button, Stack, Typography } from '@mui/material';
import { useStore } from '@nanostores/react';
import { type ReactNode, useRef } from 'react';
import { FieldError } from '../../../shared/errors.ts';
import { CLASS_FIELD } from '../../../shared/fields.ts';
import { text } from '../../../shared/text.ts';
import { useQueryOf } from '../../api/queries.ts';
import { Check } from '../../components/Check.tsx';
import { Section } from '../../components/Section.tsx';
import { useText } from '../../i18n/language.ts';
import { inTurn, labelledFields } from '../field.ts';
import { useKeys } from '../frame/command.ts';
import { Key } from '../frame/Key.tsx';
import { actsInOrder, inOrder } from '../inputQueue.ts';
import { PieceFacts } from '../PieceFacts.tsx';
import { SavedField } from '../SavedField.tsx';
import { save } from '../saves.ts';
import { Verdict } from '../Verdict.tsx';
import { acceptForPicture, labelPicture, type PictureContext } from './actions.ts';

interface Props {
  context: PictureContext;
  /** Typing has ended, and the keys can go back to the canvas. */
  onDone(): void;
}

function LeafNumber({ context, onDone }: Props): ReactNode {
  const t = useText();
  const field = useRef<HTMLInputElement>(null);
  const { editor } = context;
  const { opened } = editor;
  const label = text('Leaf number', '叶位');
  const type = (): void => {
    field.current?.focus();
    field.current?.select();
  };
  useKeys([{ title: label, commands: [{ label, keys: ['N'], run: type }] }]);
  const proposed = context.project.classes.find(({ id }) => id === opened.leaf?.classId);
  const given = [...opened.facts.values()].find(({ classId }) => classId !== null)?.classId;
  async function saveNumber(typed: string): Promise<void> {
    const digits = typed.normalize('NFKC').trim();
    if (!/^(0?[1-9]|[1-9]\d)?$/.test(digits))
      throw new FieldError('number', 'A leaf number is a whole number from 1 to 99.', '叶位应为 1 至 99 的整数。');
    await save('leaves.setNumber', { captureId: opened.capture.id, number: Number(digits) || null });
    await editor.reload();
  }
  function relabel(classId: number): void {
    editor.set({ ended: false });
    labelPicture(context, { classId });
  }
  return (
    <Stack spacing={1} sx={{ mt: 1.5 }}>
      <Stack direction="row" spacing={1} sx={{ alignItems: 'baseline' }}>
        <SavedField
          key={opened.capture.id}
          fullWidth
          name="number"
          label={t(label)}
          inputRef={field}
          value={String(opened.leaf?.number ?? '')}
          onSave={(typed) => new Promise<void>((done) => inOrder(() => saveNumber(typed).finally(done)))}
          onDone={onDone}
        />
        <Key>N</Key>
      </Stack>
      {opened.leaf && !proposed && (
        <Typography color="textSecondary">
          {t('This number lies in no class’s range.', '该叶位不在任何类别的范围内。')}
        </Typography>
      )}
      {proposed && !given && (
        <Button variant="outlined" {...actsInOrder(() => acceptForPicture(context))}>
          {t(`Proposes ${proposed.name} (Enter)`, `建议：${proposed.name}（Enter）`)}
        </Button>
      )}
      {proposed && given && given !== proposed.id && (
        <Button variant="outlined" color="warning" {...actsInOrder(() => relabel(proposed.id))}>
          {t(`The number says ${proposed.name}: relabel`, `按叶位应为${proposed.name}：改为此类别`)}
        </Button>
      )}
    </Stack>
  );
}

/** For a picture that shows one sample. */
export function SamplePanel(props: Props): ReactNode {
  const t = useText();
  const { project, editor } = props.context;
  const { data: ranges = [] } = useQueryOf('leaves.ranges', { projectId: project.id });
  const isInTurn = useStore(inTurn);
  function chooseInTurn(checked: boolean): void {
    inTurn.set(checked);
    props.onDone();
  }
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
      {ranges.length > 0 && editor.opened.fieldId === CLASS_FIELD && <LeafNumber {...props} />}
      {labelledFields(project).length > 1 && (
        <Check
          label={t('Every field before the next picture', '标完各项再转到下一张')}
          checked={isInTurn}
          onChange={chooseInTurn}
        />
      )}
    </Section>
  );
}
