import { Box, ButtonBase, Typography } from '@mui/material';
import { useStore } from '@nanostores/react';
import { type ReactNode, useState } from 'react';
import type { LabelClass } from '../../../shared/fields.ts';
import { sum } from '../../../shared/vector.ts';
import { FEW_CLASSES, grouped, matches } from '../../components/classGroups.ts';
import { Section } from '../../components/Section.tsx';
import { Swatch } from '../../components/Swatch.tsx';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { typed, useField } from '../field.ts';
import { Key } from '../frame/Key.tsx';
import { actsInOrder } from '../inputQueue.ts';
import { activeIn, type Labeller, openingKeys } from './commands.ts';
import { FieldChoice } from './FieldChoice.tsx';
import { NewClassField } from './NewClassField.tsx';
import { TypedLabel } from './TypedLabel.tsx';

type Entry = Pick<LabelClass, 'name' | 'colour' | 'key'> & { id: number | null };

interface Props {
  /** By class id, with null for the unlabelled. */
  counts: Map<number | null, number>;
  onLabel: Labeller;
}

function Row({ entry, isCompact, counts, onLabel }: Props & { entry: Entry; isCompact?: boolean }): ReactNode {
  const { id, name, colour, key } = entry;
  function label(): unknown {
    typed.set('');
    return onLabel(id ? { classId: id } : null);
  }
  return (
    <ButtonBase
      title={isCompact ? name : undefined}
      sx={{
        width: '100%',
        gap: 0.5,
        p: 0.5,
        borderRadius: 1,
        textAlign: 'left',
        '&:hover': { bgcolor: 'action.hover' },
      }}
      {...actsInOrder(label)}
    >
      {!isCompact && <Swatch colour={colour} />}
      <Typography component="span" noWrap sx={{ flex: isCompact ? '0 1 auto' : 1 }}>
        {name}
      </Typography>{' '}
      <Typography
        component="span"
        color="textSecondary"
        variant={isCompact ? 'caption' : undefined}
        sx={{ mr: isCompact ? 0 : 0.5 }}
      >
        {isCompact && !counts.get(id) ? '' : count(counts.get(id) ?? 0)}
      </Typography>
      {!isCompact && (
        <Key aria-hidden style={{ visibility: key ? 'visible' : 'hidden' }}>
          {key}
        </Key>
      )}
    </ButtonBase>
  );
}

/** The classes or values of the field that is being labelled. */
export function ClassList(props: Props): ReactNode {
  const t = useText();
  const field = useField();
  const search = useStore(typed);
  const isNumber = field.kind === 'number';
  const active = activeIn(field);
  // Once it is there it stays, or the name that is being typed would run on as commands.
  const [askingIn] = useState(active.length < 2 && !isNumber ? field.id : undefined);
  const inArchive = sum(field.classes.map(({ id, archived }) => (archived && props.counts.get(id)) || 0));
  const note = (words: string): ReactNode => (
    <Typography color="textSecondary" sx={{ p: 0.5 }}>
      {words}
    </Typography>
  );
  const numbered = count(props.counts.get(active[0]?.id) ?? 0);
  return (
    <Section title={field.name || t('Classes', '类别')}>
      <FieldChoice hasKey />
      {(active.length > FEW_CLASSES || openingKeys(field).length > 0) && (
        <TypedLabel field={field} onLabel={props.onLabel} />
      )}
      {isNumber && note(t(`With a number: ${numbered}`, `已填数值：${numbered}`))}
      {grouped(isNumber ? [] : active).map(([heading, entries]) => {
        const isCompact = heading && active.length > FEW_CLASSES;
        const rows = entries
          .filter((entry) => matches(entry, search))
          .map((entry) => <Row key={entry.id} entry={entry} isCompact={isCompact} {...props} />);
        if (!isCompact || rows.length === 0) return rows;
        return (
          <Box
            key={heading.en}
            role="group"
            aria-label={t(heading)}
            sx={{
              display: 'grid',
              gridTemplateColumns: 'repeat(4, auto)',
              '& > button': { justifyContent: 'flex-start', minWidth: 60, py: 0.25 },
              justifyContent: 'start',
            }}
          >
            <Typography variant="caption" color="textSecondary" sx={{ gridColumn: '1 / -1', px: 0.5 }}>
              {t(heading)}
            </Typography>
            {rows}
          </Box>
        );
      })}
      <Row entry={{ id: null, name: t('Unlabelled', '未标注'), colour: 'transparent', key: '`' }} {...props} />
      {inArchive > 0 && note(t(`In archived classes: ${count(inArchive)}`, `已归档类别中：${count(inArchive)}`))}
      {askingIn === field.id && <NewClassField fieldId={field.id} />}
    </Section>
  );
}
