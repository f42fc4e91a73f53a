import { Chip, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import { useProject } from '../../components/project.ts';
import { useText } from '../../i18n/language.ts';
import { chooseField, labelledFields, nameOf, useField } from '../field.ts';
import { Key } from '../frame/Key.tsx';
import { actsInOrder } from '../inputQueue.ts';

/** Which field is labelled and reviewed. A project with only classes shows nothing. */
export function FieldChoice({ hasKey = false }: { hasKey?: boolean }): ReactNode {
  const t = useText();
  const project = useProject();
  const { id } = useField();
  const fields = labelledFields(project);
  if (fields.length === 1) return null;
  return (
    <Stack
      role="group"
      aria-label={t('Field', '标注项')}
      direction="row"
      useFlexGap
      spacing={0.5}
      sx={{ flexWrap: 'wrap', alignItems: 'center' }}
    >
      {fields.map((field) => (
        <Chip
          key={field.id}
          label={t(nameOf(field))}
          aria-pressed={field.id === id}
          color={field.id === id ? 'primary' : 'default'}
          {...actsInOrder(() => chooseField(project.id, field.id))}
        />
      ))}
      {hasKey && <Key aria-hidden>F</Key>}
    </Stack>
  );
}
