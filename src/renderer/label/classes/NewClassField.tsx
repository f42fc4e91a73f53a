import { Button, Stack, TextField } from '@mui/material';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import { useCommand } from '../../api/queries.ts';
import { useProject } from '../../components/project.ts';
import { useText } from '../../i18n/language.ts';

export function NewClassField(): ReactNode {
  const t = useText();
  const { id: projectId } = useProject();
  const [name, setName] = useState('');
  const add = useCommand('classes.add');
  const submit = (event: SyntheticEvent): void => {
    event.preventDefault();
    add.mutate({ projectId, name }, { onSuccess: () => setName((typed) => (typed === name ? '' : typed)) });
  };
  return (
    <Stack component="form" direction="row" spacing={1} onSubmit={submit} sx={{ mt: 1.5 }}>
      <TextField label={t('New class', '新类别')} value={name} onChange={(event) => setName(event.target.value)} />
      <Button type="submit" disabled={name.trim() === ''}>
        {t('Add', '添加')}
      </Button>
    </Stack>
  );
}
