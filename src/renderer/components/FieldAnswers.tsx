import { Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { NamedFields } from '../../shared/fields.ts';
import { significant } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';

/** What a model says of one piece in each field. */
export function FieldAnswers({ fields = {} }: { fields?: NamedFields }): ReactNode {
  const t = useText();
  return Object.entries(fields).map(([name, answer]) => (
    <Typography key={name} variant="caption" color="textSecondary">
      {name + t(': ', '：') + (typeof answer === 'number' ? significant(answer) : (answer ?? '–'))}
    </Typography>
  ));
}
