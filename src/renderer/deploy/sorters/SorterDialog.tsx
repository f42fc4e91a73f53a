import { Box, Button, Stack, TextField } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { type Bins, binsFor } from '../../../shared/line/bins.ts';
import { useCommand } from '../../api/queries.ts';
import { Check } from '../../components/Check.tsx';
import { FormDialog } from '../../components/FormDialog.tsx';
import { useProject } from '../../components/project.ts';
import { useText } from '../../i18n/language.ts';
import { type AccessDraft, AccessFields } from './AccessFields.tsx';
import type { Sorter } from './useSorters.ts';

const LIMITS = ['budgetMs', 'maxOpset', 'mmPerPixel'] as const;
const SCHEME = /^[a-z]+:\/\//i;

function BinFields({ bins, onChange }: { bins: Bins; onChange(bins: Bins): void }): ReactNode {
  const t = useText();
  const classes = useProject().classes.filter(({ archived }) => !archived);
  const shown = binsFor(classes, bins);
  // The sorter may also hold bins for another project's classes.
  const others = bins.filter((entry) => classes.every(({ name }) => name !== entry.class));
  const setBin = (name: string, bin: number): void =>
    onChange([...others, ...shown.map((entry) => (entry.class === name ? { ...entry, bin } : entry))]);
  return (
    <>
      <Check
        checked={bins.length > 0}
        onChange={(on) => onChange(on ? shown : [])}
        label={t(
          'Set a bin for each class (0 stays in the stream). Otherwise rejects go to bin 1.',
          '为每个类别指定料仓（0 表示不喷吹）。否则剔除料进入 1 号料仓。',
        )}
      />
      {bins.length > 0 && (
        <Box sx={{ display: 'grid', gridTemplateColumns: 'repeat(4, 1fr)', gap: 1.5 }}>
          {shown.map((entry) => (
            <TextField
              key={entry.class}
              type="number"
              label={entry.class}
              value={entry.bin}
              onChange={(event) => setBin(entry.class, Number(event.target.value))}
              slotProps={{ htmlInput: { min: 0, max: 255 } }}
            />
          ))}
        </Box>
      )}
    </>
  );
}

export function SorterDialog({ sorter, onClose }: { sorter?: Sorter; onClose(savedId?: number): void }): ReactNode {
  const t = useText();
  const { classes } = useProject();
  const [save, remove] = [useCommand('sorters.save'), useCommand('sorters.remove')];
  const [name, setName] = useState(sorter?.name ?? '');
  const [limits, setLimits] = useState(LIMITS.map((key) => String(sorter?.[key] ?? '')));
  const [bins, setBins] = useState(sorter?.bins ?? []);
  const [access, setAccess] = useState<AccessDraft>({
    transport: sorter?.transport ?? 'https',
    place: sorter?.location.replace(SCHEME, '') ?? '',
    secret: '',
    keyFile: sorter?.keyFile ?? '',
    allowPlain: sorter?.allowPlain ?? false,
  });
  const { transport, place, secret, keyFile, allowPlain } = access;

  function submit(): void {
    const [budgetMs, maxOpset, mmPerPixel] = limits.map((typed) => (typed === '' ? null : Number(typed)));
    const address = transport === 'folder' ? place : `${transport}://${place.trim().replace(SCHEME, '')}`;
    const credentials = { secret: secret || undefined, keyFile: transport === 'sftp' ? keyFile : '', allowPlain };
    // What the form shows for a class that came after the bins were set is what gets saved.
    const unstated = binsFor(classes).filter(
      (entry) => bins.length > 0 && bins.every((other) => other.class !== entry.class),
    );
    const draft = {
      id: sorter?.id,
      name,
      address,
      budgetMs,
      maxOpset,
      mmPerPixel,
      bins: [...bins, ...unstated],
      credentials,
    };
    save.mutate(draft, { onSuccess: ({ id }) => onClose(id) });
  }

  const labels = [
    t('Time budget, ms', '时间预算（毫秒）'),
    t('Highest opset', '最高算子集'),
    t('mm per pixel', '毫米/像素'),
  ];
  return (
    <FormDialog
      width="sm"
      title={sorter ? t('Edit the sorter', '编辑分选机') : t('Add a sorter', '添加分选机')}
      action={t('Save', '保存')}
      disabled={!name.trim() || !place.trim() || (transport === 'ftp' && !allowPlain)}
      onSubmit={submit}
      onClose={() => onClose()}
    >
      <TextField autoFocus label={t('Name', '名称')} value={name} onChange={(event) => setName(event.target.value)} />
      <AccessFields
        draft={access}
        hasSecret={sorter?.hasSecret ?? false}
        onChange={(change) => setAccess({ ...access, ...change })}
      />
      <Stack direction="row" spacing={1.5}>
        {LIMITS.map((key, index) => (
          <TextField
            key={key}
            type="number"
            label={labels[index]}
            value={limits[index]}
            onChange={(event) => setLimits(limits.with(index, event.target.value))}
            slotProps={{ htmlInput: { min: 0, step: 'any' } }}
          />
        ))}
      </Stack>
      <BinFields bins={bins} onChange={setBins} />
      {sorter && (
        <Button
          color="error"
          sx={{ alignSelf: 'flex-start' }}
          onClick={() => remove.mutate({ sorterId: sorter.id }, { onSuccess: () => onClose() })}
        >
          {t('Forget this sorter (its models stay on it)', '注销此分选机（其上的模型保持不变）')}
        </Button>
      )}
    </FormDialog>
  );
}
