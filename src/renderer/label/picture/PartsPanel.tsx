import { Button, ButtonBase, Typography } from '@mui/material';
import { type ReactNode, useLayoutEffect } from 'react';
import { Check } from '../../components/Check.tsx';
import { Section } from '../../components/Section.tsx';
import { Swatch } from '../../components/Swatch.tsx';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { Key } from '../frame/Key.tsx';
import { actsInOrder } from '../inputQueue.ts';
import { save } from '../saves.ts';
import type { PictureContext } from './actions.ts';
import { partKey, toggleParts } from './partCommands.ts';

/** The classes of part. While one is chosen, the tools work on parts. */
export function PartsPanel({ context }: { context: PictureContext }): ReactNode {
  const t = useText();
  const { project, editor } = context;
  const { partClassId } = editor.state.get();
  const { capture, partClassIds } = editor.opened;
  const isGone = partClassId !== null && project.partClasses.every(({ id }) => id !== partClassId);
  useLayoutEffect(() => {
    if (isGone) editor.workOn(null);
  }, [editor, isGone]);
  if (project.partClasses.length === 0) return null;

  const byClass = Map.groupBy(partClassIds.values(), (id) => id);
  const toggle = (
    <Button {...actsInOrder(() => toggleParts(context))}>
      {partClassId ? t('Back to pieces (T)', '返回物料（T）') : t('Mark (T)', '标注（T）')}
    </Button>
  );
  return (
    <Section title={t('Parts', '局部区域')} actions={toggle}>
      {project.partClasses.map(({ id, name, colour }, place) => (
        <ButtonBase
          key={id}
          aria-pressed={id === partClassId}
          sx={{
            ...{ width: '100%', gap: 0.5, p: 0.5, borderRadius: 1, textAlign: 'left' },
            bgcolor: id === partClassId ? 'action.selected' : undefined,
            '&:hover': { bgcolor: 'action.hover' },
          }}
          {...actsInOrder(() => editor.choosePartClass(id))}
        >
          <Swatch colour={colour} />
          <Typography component="span" noWrap sx={{ flex: 1 }}>
            {name}
          </Typography>{' '}
          <Typography component="span" color="textSecondary" sx={{ mr: 0.5 }}>
            {count(byClass.get(id)?.length ?? 0)}
          </Typography>
          <Key aria-hidden style={{ visibility: partClassId && partKey(place) ? 'visible' : 'hidden' }}>
            {partKey(place) ?? '0'}
          </Key>
        </ButtonBase>
      ))}
      {partClassId && (
        <>
          <Check
            label={t('All parts are marked', '本图局部区域已标全')}
            checked={capture.partsDone}
            onChange={(done) => editor.change(() => save('parts.setDone', { captureId: capture.id, done }))}
          />
          <Typography variant="caption" component="p" color="textSecondary">
            {t(
              'Mark every part of a piece, or none. Pieces without parts are learned only once this is ticked.',
              '一个物料的局部区域要么标全，要么不标。勾选后，没有局部区域的物料也会参与训练。',
            )}
          </Typography>
        </>
      )}
    </Section>
  );
}
