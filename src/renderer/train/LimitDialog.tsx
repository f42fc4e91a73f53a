import { Autocomplete, Stack, Typography } from '@mui/material';
import { type ReactNode, useState } from 'react';
import type { RunLimit } from '../../shared/runLimit.ts';
import { useCommand, useQueryOf } from '../api/queries.ts';
import { Field } from '../components/Field.tsx';
import { FormDialog } from '../components/FormDialog.tsx';
import { useProject } from '../components/project.ts';
import { useText } from '../i18n/language.ts';

interface Props {
  limit?: RunLimit;
  /** Undefined for every picture. */
  onChoose(limit?: RunLimit): void;
  onClose(): void;
}

/** Chooses the lots, suppliers and days that the next run keeps to. */
export function LimitDialog({ limit: earlier = {}, onChoose, onClose }: Props): ReactNode {
  const t = useText();
  const { id: projectId } = useProject();
  const choices = useQueryOf('training.limitChoices', { projectId }).data;
  const check = useCommand('training.checkLimit');
  const [limit, setLimit] = useState(earlier);

  // A name that is typed and not picked is kept, to be refused, or the run would silently take every picture.
  const names = (key: 'lots' | 'suppliers', label: string): ReactNode => (
    <Autocomplete
      multiple
      freeSolo
      forcePopupIcon
      clearOnBlur
      options={choices?.[key].map(({ name }) => name) ?? []}
      value={limit[key] ?? []}
      onChange={(_, chosen) => setLimit({ ...limit, [key]: chosen.length > 0 ? chosen : undefined })}
      renderInput={(field) => (
        <Field
          {...field}
          name={key}
          label={label}
          onBlur={({ target: { value } }) =>
            value.trim() && setLimit({ ...limit, [key]: [...new Set(limit[key]).add(value.trim())] })
          }
        />
      )}
    />
  );
  const day = (key: 'since' | 'until', label: string): ReactNode => (
    <Field
      fullWidth
      type="date"
      name={key}
      label={label}
      value={limit[key] ?? ''}
      slotProps={{ inputLabel: { shrink: true }, htmlInput: { max: '9999-12-31' } }}
      onType={(typed) => setLimit({ ...limit, [key]: typed || undefined })}
    />
  );
  const choose = (checked: RunLimit | null): void => {
    onChoose(checked ?? undefined);
    onClose();
  };

  return (
    <FormDialog
      title={t('Pictures to learn from', '训练图片范围')}
      action={t('Use these', '确定')}
      width="sm"
      onSubmit={() => check.mutate({ projectId, limit }, { onSuccess: choose })}
      onClose={onClose}
    >
      <Typography color="textSecondary">
        {t(
          'A picture must meet all that is filled in. Leave everything empty for every picture.',
          '图片须同时符合所填的各项条件。全部留空则使用所有图片。',
        )}
      </Typography>
      {names('lots', t('Lots', '批次'))}
      {names('suppliers', t('Suppliers', '供应商'))}
      <Stack direction="row" spacing={2}>
        {day('since', t('Taken since', '拍摄起始日期'))}
        {day('until', t('Taken until', '拍摄截止日期'))}
      </Stack>
    </FormDialog>
  );
}
