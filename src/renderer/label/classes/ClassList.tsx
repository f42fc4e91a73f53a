import { ButtonBase, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { text } from '../../../shared/text.ts';
import { KEEPS_FOCUS } from '../../components/keepsFocus.ts';
import { type Project, useProject } from '../../components/project.ts';
import { Section } from '../../components/Section.tsx';
import { Swatch } from '../../components/Swatch.tsx';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import type { CommandGroup } from '../frame/command.ts';
import { Key } from '../frame/Key.tsx';
import { NewClassField } from './NewClassField.tsx';

/** Null takes a label away. */
type Labeller = (classId: number | null) => void;

export function classCommands({ classes }: Project, label: Labeller): CommandGroup {
  return {
    title: text('Classes', '类别'),
    commands: [
      ...classes.flatMap(({ id, name, key }) =>
        key ? { label: text(name, name), keys: [key], run: () => label(id) } : [],
      ),
      { label: text('Remove the label', '清除标注'), keys: ['`'], run: () => label(null) },
    ],
  };
}

/** @param counts By class id, with null for the unlabelled. */
export function ClassList({ counts, onLabel }: { counts: Map<number | null, number>; onLabel: Labeller }): ReactNode {
  const t = useText();
  const classes = useProject().classes.filter(({ archived }) => !archived);
  const rows = [...classes, { id: null, name: t('Unlabelled', '未标注'), colour: 'transparent', key: '`' }];
  return (
    <Section title={t('Classes', '类别')}>
      {rows.map(({ id, name, colour, key }) => (
        <ButtonBase
          key={id}
          onClick={() => onLabel(id)}
          sx={{
            width: '100%',
            gap: 0.5,
            p: 0.5,
            borderRadius: 1,
            textAlign: 'left',
            '&:hover': { bgcolor: 'action.hover' },
          }}
          {...KEEPS_FOCUS}
        >
          <Swatch colour={colour} />
          <Typography component="span" noWrap sx={{ flex: 1 }}>
            {name}
          </Typography>{' '}
          <Typography component="span" color="textSecondary" sx={{ mr: 0.5 }}>
            {count(counts.get(id) ?? 0)}
          </Typography>
          <Key aria-hidden style={{ visibility: key ? 'visible' : 'hidden' }}>
            {key}
          </Key>
        </ButtonBase>
      ))}
      {classes.length < 2 && <NewClassField />}
    </Section>
  );
}
