import { Autocomplete, TextField } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { useCommand, useQueryOf } from '../api/queries.ts';
import { FormDialog } from '../components/FormDialog.tsx';
import { count } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';

export function MoveDialog({ ids, onClose }: { ids: number[]; onClose(): void }): ReactNode {
  const t = useText();
  const [code, setCode] = useState('');
  const lots = useQueryOf('lots.search', { search: code }, { keepPrevious: true }).data?.lots ?? [];
  const move = useCommand('captures.move');
  const lot = code.trim() || null;
  return (
    <FormDialog
      title={t(`Move to a lot (${count(ids.length)} selected)`, `将 ${count(ids.length)} 张图片移到批次`)}
      action={lot ? t('Move', '移动') : t('Leave without a lot', '设为无批次')}
      onSubmit={() => move.mutate({ ids, lot }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Autocomplete
        freeSolo
        options={lots.map((option) => option.code)}
        inputValue={code}
        onInputChange={(_, typed) => setCode(typed)}
        renderInput={(field) => (
          <TextField
            {...field}
            autoFocus
            label={t('Lot code', '批号')}
            helperText={t('A new code makes a new lot.', '输入新批号即新建批次。')}
          />
        )}
      />
    </FormDialog>
  );
}
