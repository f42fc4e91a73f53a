import { Button, Stack } from '@mui/material';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import { CLASS_FIELD } from '../../../shared/fields.ts';
import { KEEPS_FOCUS } from '../../components/clicks.ts';
import { Field } from '../../components/Field.tsx';
import { useProject } from '../../components/project.ts';
import { useText } from '../../i18n/language.ts';
import { change } from './change.ts';

export function NewClassField({ fieldId }: { fieldId: number }): ReactNode {
  const t = useText();
  const { id: projectId } = useProject();
  const [name, setName] = useState('');
  async function submit(event: SyntheticEvent): Promise<void> {
    event.preventDefault();
    // At once, so that the next name can be typed straight on.
    setName('');
    if (!(await change('classes.add', { projectId, fieldId, name }))) setName((typed) => typed || name);
  }
  return (
    <Stack component="form" direction="row" spacing={1} onSubmit={submit} sx={{ mt: 1.5, alignItems: 'flex-start' }}>
      <Field
        name="name"
        label={fieldId === CLASS_FIELD ? t('New class', '新类别') : t('New value', '新可选值')}
        value={name}
        onChange={(event) => setName(event.target.value)}
        onKeyDown={({ key, target, nativeEvent }) =>
          key === 'Escape' && !nativeEvent.isComposing && (target as HTMLElement).blur()
        }
      />
      <Button type="submit" disabled={name.trim() === ''} {...KEEPS_FOCUS}>
        {t('Add', '添加')}
      </Button>
    </Stack>
  );
}
