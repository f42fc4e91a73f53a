import { Autocomplete, Stack } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { useCommand, useQueryOf } from '../api/queries.ts';
import { Choice } from '../components/Choice.tsx';
import { Field } from '../components/Field.tsx';
import { FormDialog } from '../components/FormDialog.tsx';
import { dateTime } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';
import { NamesField } from './NamesField.tsx';
import { NoGrades } from './schemes/NoGrades.tsx';
import { SchemeChoice } from './schemes/SchemeChoice.tsx';
import { SchemeDialog } from './schemes/SchemeDialog.tsx';

export function NewTastingDialog({ onClose }: { onClose(id?: number): void }): ReactNode {
  const t = useText();
  const [name, setName] = useState(() => `${t('Tasting', '审评')} ${dateTime(new Date().toISOString())}`);
  const [schemeId, setSchemeId] = useState<number>();
  const [lots, setLots] = useState<{ id: number; code: string }[]>([]);
  const [search, setSearch] = useState('');
  const [tasters, setTasters] = useState<string[]>([]);
  const [replicates, setReplicates] = useState(1);
  const found = useQueryOf('lots.search', { search }, { keepPrevious: true }).data?.lots ?? [];
  const known = useQueryOf('tasters.list', {}).data ?? [];
  const operators =
    useQueryOf('operators.list', {}).data?.filter(({ role, removed }) => role === 'taster' && !removed) ?? [];
  const chosen = useQueryOf('schemes.list', {}).data?.find(({ id }) => id === schemeId);
  const [grading, setGrading] = useState(false);
  const begin = useCommand('tastings.begin');
  const lotIds = lots.map(({ id }) => id);

  return (
    <FormDialog
      title={t('New tasting', '新建审评')}
      action={t('Begin', '开始')}
      width="sm"
      disabled={!name.trim() || !schemeId || lots.length === 0 || tasters.length === 0}
      onSubmit={() => schemeId && begin.mutate({ name, schemeId, lotIds, tasters, replicates }, { onSuccess: onClose })}
      onClose={() => onClose()}
    >
      <Field autoFocus name="name" label={t('Name', '名称')} value={name} onType={setName} />
      <Stack direction="row" spacing={2}>
        <SchemeChoice value={schemeId} onChange={setSchemeId} />
        <Choice
          label={t('Replicates', '重复次数')}
          value={replicates}
          options={[1, 2, 3, 4, 5, 6].map((times) => [times, times])}
          onChange={setReplicates}
          sx={{ width: 140 }}
        />
      </Stack>
      {chosen?.scheme.bands.length === 0 && <NoGrades onAdd={() => setGrading(true)} />}
      {chosen && grading && <SchemeDialog id={chosen.id} scheme={chosen.scheme} onClose={() => setGrading(false)} />}
      <Autocomplete
        multiple
        disableCloseOnSelect
        autoHighlight
        options={found}
        value={lots}
        getOptionLabel={({ code }) => code}
        isOptionEqualToValue={(a, b) => a.id === b.id}
        noOptionsText={t('No such lot. Add it under Library, Lots.', '没有该批次。请在“图库 → 批次”中添加。')}
        onInputChange={(_, typed) => setSearch(typed)}
        onChange={(_, picked) => setLots(picked)}
        renderInput={(field) => <Field {...field} name="lotIds" label={t('Lots', '批次')} />}
      />
      <NamesField
        name="tasters"
        label={t('Tasters', '审评员')}
        hint={t('Pick or type each name, then press Enter.', '选择或输入姓名，按 Enter 添加。')}
        options={[...new Set([...operators, ...known].map((taster) => taster.name))]}
        value={tasters}
        onChange={setTasters}
      />
    </FormDialog>
  );
}
