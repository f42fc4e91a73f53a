import { Button, Stack } from '@mui/material';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import type { Lot } from '../../main/workspace/lots.ts';
import { LOT_FIELDS, ownFields } from '../../shared/lots.ts';
import { useCommand, useQueryOf } from '../api/queries.ts';
import { Field } from '../components/Field.tsx';
import { FormDialog } from '../components/FormDialog.tsx';
import { SuggestingField } from '../components/SuggestingField.tsx';
import { useText } from '../i18n/language.ts';

type Typed = Partial<Record<(typeof LOT_FIELDS)[number][0], string>>;

/** Edits `lot`, or makes a new one. Only what was typed is sent, so that another window's changes stay. */
export function LotDialog({ lot, onClose }: { lot?: Lot; onClose(): void }): ReactNode {
  const t = useText();
  const [, navigate] = useLocation();
  const save = useCommand('lots.save');
  const suppliers = useQueryOf('suppliers.list', {}).data?.map(({ name }) => name) ?? [];
  const usualFields = useQueryOf('lots.fieldNames', {}).data ?? [];
  const [typed, setTyped] = useState<Typed>({});
  const [changed, setChanged] = useState(new Map<string, string>());
  const [added, setAdded] = useState<{ name: string; value: string }[]>([]);
  const further = new Map([
    ...usualFields.map((name) => [name, ''] as const),
    ...ownFields(lot?.attributes ?? {}),
    ...changed,
  ]);
  const code = typed.code ?? lot?.code ?? '';

  function submit(): void {
    const { weightKg, ...words } = typed;
    const weight = weightKg === undefined ? {} : { weightKg: weightKg ? Number(weightKg) : null };
    const fields = [...[...changed].map(([name, value]) => ({ name, value })), ...added.filter(({ value }) => value)];
    const onSuccess = (id: number): void => {
      onClose();
      navigate(`/library/lots/${id}`);
    };
    save.mutate({ ...words, ...weight, id: lot?.id, code, fields }, { onSuccess });
  }

  return (
    <FormDialog
      title={lot ? t('Edit lot', '编辑批次') : t('New lot', '新建批次')}
      action={t('Save', '保存')}
      disabled={!code.trim()}
      onSubmit={submit}
      onClose={onClose}
    >
      {LOT_FIELDS.map(([field, name]) => {
        const props = {
          name: field,
          label: t(name),
          value: typed[field] ?? lot?.[field] ?? '',
          onChange: ({ target }: { target: { value: string } }) => setTyped({ ...typed, [field]: target.value }),
        };
        const htmlInput = field === 'weightKg' ? { type: 'number', step: 'any' } : { maxLength: 200 };
        return field === 'supplier' ? (
          <SuggestingField key={field} {...props} options={suppliers} />
        ) : (
          <Field key={field} {...props} autoFocus={field === 'code'} slotProps={{ htmlInput }} />
        );
      })}
      {[...further].map(([name, value]) => (
        <Field
          key={name}
          label={name}
          value={value}
          onChange={({ target }) => setChanged(new Map(changed).set(name, target.value))}
        />
      ))}
      {[...added.entries()].map(([place, field]) => (
        <Stack key={place} direction="row" spacing={1}>
          <Field
            autoFocus
            name="fields"
            label={t('Field', '属性')}
            value={field.name}
            onChange={({ target }) => setAdded(added.with(place, { ...field, name: target.value }))}
          />
          <Field
            label={t('Value', '内容')}
            value={field.value}
            onChange={({ target }) => setAdded(added.with(place, { ...field, value: target.value }))}
          />
        </Stack>
      ))}
      <Button startIcon={<Plus />} onClick={() => setAdded([...added, { name: '', value: '' }])}>
        {t('Add a field', '添加属性')}
      </Button>
    </FormDialog>
  );
}
