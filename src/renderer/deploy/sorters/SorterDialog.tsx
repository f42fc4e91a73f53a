import { Box, Button, Stack, Typography } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { type Bins, binsFor } from '../../../shared/line/bins.ts';
import { RUNTIME_KEYS, SORTER_RUNTIMES } from '../../../shared/line/runtimes.ts';
import { useCommand } from '../../api/queries.ts';
import { Check } from '../../components/Check.tsx';
import { Choice } from '../../components/Choice.tsx';
import { Field } from '../../components/Field.tsx';
import { FormDialog } from '../../components/FormDialog.tsx';
import { type Project, useProject } from '../../components/project.ts';
import { useText } from '../../i18n/language.ts';
import { type AccessDraft, AccessFields } from './AccessFields.tsx';
import type { ListedSorter } from './useSorters.ts';

const LIMITS = ['budgetMs', 'maxOpset', 'mmPerPixel'] as const;
const SCHEME = /^[a-z]+:\/\//i;

/** One entry for each class of the project, then those that the sorter holds for other projects' classes. */
function completed(classes: Project['classes'], bins: Bins): Bins {
  const own = binsFor(classes, bins).map((entry, place) => ({ ...entry, classId: classes[place].id }));
  return [...own, ...bins.filter(({ classId }) => classes.every(({ id }) => id !== classId))];
}

function BinFields({ bins, onChange }: { bins: Bins; onChange(bins: Bins): void }): ReactNode {
  const t = useText();
  const { classes } = useProject();
  const all = completed(classes, bins);
  return (
    <>
      <Check
        checked={bins.length > 0}
        onChange={(on) => onChange(on ? all : [])}
        label={t(
          'Set a bin for each class (0 stays in the stream). Otherwise rejects go to bin 1.',
          '为每个类别指定料仓（0 表示不喷吹）。否则剔除料进入 1 号料仓。',
        )}
      />
      {bins.length > 0 && (
        <Box sx={{ display: 'grid', gridTemplateColumns: 'repeat(4, 1fr)', gap: 1.5 }}>
          {classes.map(
            ({ id, name, archived }, place) =>
              !archived && (
                <Field
                  key={id}
                  name={`bins.${place}.bin`}
                  type="number"
                  label={name}
                  value={all[place].bin}
                  onType={(typed) => onChange(all.with(place, { ...all[place], bin: Number(typed) }))}
                  slotProps={{ htmlInput: { step: 'any' } }}
                />
              ),
          )}
        </Box>
      )}
    </>
  );
}

export function SorterDialog({
  sorter,
  onClose,
}: {
  sorter?: ListedSorter;
  onClose(savedId?: number): void;
}): ReactNode {
  const t = useText();
  const { classes } = useProject();
  const [save, remove] = [useCommand('sorters.save'), useCommand('sorters.remove')];
  const [name, setName] = useState(sorter?.name ?? '');
  const [runtime, setRuntime] = useState(sorter?.runtime ?? null);
  const [limits, setLimits] = useState(LIMITS.map((key) => String(sorter?.[key] ?? '')));
  const [forgetting, setForgetting] = useState(false);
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
    const draft = {
      id: sorter?.id,
      name,
      address,
      runtime,
      budgetMs,
      maxOpset,
      mmPerPixel,
      // What the form shows for a class that came after the bins were set is what gets saved.
      bins: bins.length > 0 ? completed(classes, bins) : [],
      credentials,
    };
    save.mutate(draft, { onSuccess: ({ id }) => onClose(id) });
  }

  if (sorter && forgetting) {
    return (
      <FormDialog
        key="forget"
        title={t(`Forget ${sorter.name}?`, `注销 ${sorter.name}？`)}
        action={t('Forget it', '注销')}
        onSubmit={() => remove.mutate({ sorterId: sorter.id }, { onSuccess: () => onClose() })}
        onClose={() => setForgetting(false)}
      >
        <Typography>
          {t(
            'Its address, bins, limits and password or token are deleted here. It keeps its models and goes on sorting.',
            '本机保存的地址、料仓、各项限制及密码或令牌将被删除。分选机上的模型保持不变，分选照常进行。',
          )}
        </Typography>
      </FormDialog>
    );
  }

  const labels = [
    t('Time budget, ms', '耗时上限（毫秒）'),
    t('Highest opset', '最高算子集'),
    t('mm per pixel', '毫米/像素'),
  ];
  const hints = [
    t('For one frame. Optional.', '每帧的上限，可不填。'),
    t('Of ONNX; ask its maker. Optional.', 'ONNX opset，问厂家，可不填。'),
    t('Of its camera. Optional.', '其相机的比例尺，可不填。'),
  ];
  return (
    <FormDialog
      operation="sorters.save"
      width="sm"
      title={sorter ? t('Edit the sorter', '编辑分选机') : t('Add a sorter', '登记分选机')}
      action={t('Save', '保存')}
      disabled={!name.trim() || !place.trim() || (transport === 'ftp' && !allowPlain)}
      onSubmit={submit}
      onClose={() => onClose()}
    >
      <Field autoFocus name="name" label={t('Name', '名称')} value={name} onType={setName} />
      <AccessFields draft={access} stored={sorter} onChange={(change) => setAccess({ ...access, ...change })} />
      {transport !== 'https' && (
        <Choice
          label={t('Runs its models with', '推理库')}
          value={runtime}
          options={[
            [null, t('Not known', '不清楚')],
            ...RUNTIME_KEYS.map((key) => [key, SORTER_RUNTIMES[key]] as const),
          ]}
          onChange={setRuntime}
        />
      )}
      <Stack direction="row" spacing={1.5}>
        {LIMITS.map((key, index) => (
          <Field
            key={key}
            name={key}
            type="number"
            label={labels[index]}
            helperText={hints[index]}
            value={limits[index]}
            onType={(typed) => setLimits(limits.with(index, typed))}
            slotProps={{ htmlInput: { step: 'any' } }}
          />
        ))}
      </Stack>
      <BinFields bins={bins} onChange={setBins} />
      {sorter && (
        <Button color="error" sx={{ alignSelf: 'flex-start' }} onClick={() => setForgetting(true)}>
          {t('Forget this sorter…', '注销此分选机…')}
        </Button>
      )}
    </FormDialog>
  );
}
