import { Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { ObjectFacts } from '../../main/labeling/objectFacts.ts';
import { plainValue, valueIn } from '../../shared/fields.ts';
import type { LabelSource } from '../../shared/labeling.ts';
import { percent } from '../../shared/percent.ts';
import { type Text, text } from '../../shared/text.ts';
import { useProject } from '../components/project.ts';
import { Swatch } from '../components/Swatch.tsx';
import { dateTime } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';
import { fieldsOf, nameOf, useField } from './field.ts';

export const SOURCE_NAMES: Record<LabelSource, Text> = {
  person: text('A person', '人工'),
  import: text('Import', '导入'),
  suggestion: text('Accepted suggestion', '采纳的建议'),
  panel: text('Tasting panel', '审评'),
  simulation: text('Simulation', '模拟'),
};

/** An object's label with where it came from, and what a model says of it. */
export function Verdict({ facts }: { facts: ObjectFacts }): ReactNode {
  const t = useText();
  const project = useProject();
  const field = useField();
  const { classes } = field;
  const { classId, number, source, operator, labelledAt, guess, values = [] } = facts;
  const [label, guessed] = [classId, guess?.classId].map((wanted) => classes.find(({ id }) => id === wanted));
  const guesser = guess?.by === 'sorter' ? t('The sorter thought: ', '分选机判断：') : t('Suggested: ', '建议：');
  const others = fieldsOf(project).flatMap((other) => {
    const value = other.id !== field.id && valueIn(other, values);
    return value ? `${t(nameOf(other))}${t(': ', '：')}${plainValue(other, value)}` : [];
  });
  return (
    <div>
      <Typography noWrap sx={{ fontWeight: 600 }}>
        {label && <Swatch colour={label.colour} />}
        {number ?? label?.name ?? t('Unlabelled', '未标注')}
      </Typography>
      {source && (
        <Typography variant="caption" color="textSecondary" component="p">
          {[t(SOURCE_NAMES[source]), operator, labelledAt && dateTime(labelledAt)].filter(Boolean).join(' · ')}
        </Typography>
      )}
      {guess && guessed && (
        <Typography variant="caption" color={label ? 'warning' : 'textSecondary'} component="p">
          {label ? t('Disputed; looks like: ', '存疑，更像：') : guesser}
          {guess.number ?? `${guessed.name} ${percent(guess.confidence, 0)}`}
        </Typography>
      )}
      {others.length > 0 && (
        <Typography variant="caption" component="p">
          {others.join(' · ')}
        </Typography>
      )}
    </div>
  );
}
