import { Button, Stack, Tab, Tabs, Typography } from '@mui/material';
import { ArrowLeft, ArrowRight, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  CLASS_FIELD,
  FIELD_KIND_NAMES,
  FIELD_KINDS,
  type FieldKind,
  type Field as LabelField,
} from '../../../shared/fields.ts';
import { namesIn } from '../../../shared/names.ts';
import { useCommand, useQueryOf } from '../../api/queries.ts';
import { Check } from '../../components/Check.tsx';
import { Choice } from '../../components/Choice.tsx';
import { Field } from '../../components/Field.tsx';
import { FormDialog } from '../../components/FormDialog.tsx';
import { IconAction } from '../../components/IconAction.tsx';
import { useProject } from '../../components/project.ts';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { fieldsOf, nameOf, useField } from '../field.ts';
import { SavedField } from '../SavedField.tsx';
import { ClassEditor } from './ClassEditor.tsx';
import { change } from './change.ts';
import { StandardButton } from './Standard.tsx';

function NewFieldDialog({ onClose }: { onClose(id?: number): void }): ReactNode {
  const t = useText();
  const { id: projectId } = useProject();
  const add = useCommand('fields.add');
  const [name, setName] = useState('');
  const [kind, setKind] = useState<FieldKind>('choice');
  const [list, setList] = useState('');
  const values = kind === 'number' ? [] : namesIn(list);
  return (
    <FormDialog
      title={t('New field', '新建标注项')}
      action={t('Create', '创建')}
      disabled={!name.trim()}
      onSubmit={() => add.mutate({ projectId, name, kind, values }, { onSuccess: (id) => onClose(id) })}
      onClose={() => onClose()}
    >
      <Field
        name="name"
        autoFocus
        label={t('Name', '名称')}
        helperText={t('Such as maturity, or length (cm).', '如：成熟度、长度 (cm)。')}
        value={name}
        onType={setName}
      />
      <Choice
        label={t('Kind', '类型')}
        value={kind}
        options={FIELD_KINDS.map((option) => [option, t(FIELD_KIND_NAMES[option])])}
        onChange={setKind}
      />
      {kind !== 'number' && (
        <Field
          name="values"
          label={t('Values', '可选值')}
          helperText={t('In order, with commas between them.', '按顺序填写，用逗号分隔。')}
          value={list}
          onType={setList}
        />
      )}
    </FormDialog>
  );
}

function DeleteFieldDialog({ field, onClose }: { field: LabelField; onClose(): void }): ReactNode {
  const t = useText();
  const place = { projectId: useProject().id, fieldId: field.id };
  const { data } = useQueryOf('wall.counts', place);
  const labels = data ? count(data.reduce((sum, cell) => sum + (cell.classId ? cell.count : 0), 0)) : '…';
  const remove = useCommand('fields.delete');
  return (
    <FormDialog
      title={t(`Delete the field ${field.name}`, `删除标注项${field.name}`)}
      action={t('Delete', '删除')}
      onSubmit={() => remove.mutate(place, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Typography>
        {t(`Labels that go with it: ${labels}. Undo brings them back.`, `其 ${labels} 条标注将一并删除。撤销可恢复。`)}
      </Typography>
    </FormDialog>
  );
}

function FieldSettings({ field }: { field: LabelField }): ReactNode {
  const t = useText();
  const { id: projectId, fields } = useProject();
  const [isDeleting, setDeleting] = useState(false);
  const place = { projectId, fieldId: field.id };
  const swap = (offset: number): { disabled: boolean; onClick(): void } => {
    const other = fields[fields.indexOf(field) + offset];
    return { disabled: !other, onClick: () => change('fields.swap', { ...place, otherId: other.id }) };
  };
  return (
    <Stack direction="row" spacing={1} sx={{ my: 2, alignItems: 'center' }}>
      <SavedField
        name="name"
        label={t('Name of the field', '标注项名称')}
        value={field.name}
        onSave={(name) => change('fields.update', { ...place, name })}
      />
      {field.kind !== 'number' && (
        <Check
          label={t('In order', '有序')}
          checked={field.kind === 'ordered'}
          onChange={(ordered) => change('fields.update', { ...place, ordered })}
        />
      )}
      <Typography color="textSecondary" sx={{ flex: 1 }}>
        {field.kind === 'number' && t('A number', '数值')}
        {field.byClass && t('Read off the class', '由类别决定')}
      </Typography>
      <IconAction icon={ArrowLeft} label={t('Move the field forward', '前移标注项')} {...swap(-1)} />
      <IconAction icon={ArrowRight} label={t('Move the field back', '后移标注项')} {...swap(1)} />
      <IconAction icon={Trash2} label={t('Delete the field', '删除标注项')} onClick={() => setDeleting(true)} />
      {isDeleting && <DeleteFieldDialog field={field} onClose={() => setDeleting(false)} />}
    </Stack>
  );
}

/** The open project's classes and fields. Every change is saved at once, and can be undone from the Label screen. */
export function FieldEditor(): ReactNode {
  const t = useText();
  const fields = fieldsOf(useProject());
  const [shownId, setShownId] = useState(useField().id);
  const [isAdding, setAdding] = useState(false);
  const field = fields.find(({ id }) => id === shownId) ?? fields[0];
  function close(id = shownId): void {
    setAdding(false);
    setShownId(id);
  }
  return (
    <div>
      {fields.length > 1 && (
        <Tabs
          variant="scrollable"
          value={field.id}
          onChange={(_, id) => setShownId(id)}
          aria-label={t('Fields', '标注项')}
        >
          {fields.map((one) => (
            <Tab key={one.id} value={one.id} label={t(nameOf(one))} sx={{ minWidth: 0 }} />
          ))}
        </Tabs>
      )}
      <div key={field.id}>
        {field.id !== CLASS_FIELD && <FieldSettings field={field} />}
        {field.kind !== 'number' && <ClassEditor field={field} />}
      </div>
      <Stack direction="row" spacing={1} sx={{ mt: 2 }}>
        <Button onClick={() => setAdding(true)}>{t('New field…', '新建标注项…')}</Button>
        <StandardButton />
      </Stack>
      {isAdding && <NewFieldDialog onClose={close} />}
    </div>
  );
}
