import { Box, Stack, Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { type StationSettings, stationSettingsSchema } from '../../shared/station.ts';
import { call } from '../api/client.ts';
import { useEngineEvent } from '../api/events.ts';
import { useCommand, useQueryOf } from '../api/queries.ts';
import { Field } from '../components/Field.tsx';
import { FormDialog } from '../components/FormDialog.tsx';
import { NumberField } from '../components/NumberField.tsx';
import { useProject } from '../components/project.ts';
import { useText } from '../i18n/language.ts';
import { BoxFields } from './BoxFields.tsx';
import { CameraFields } from './CameraFields.tsx';
import type { StationProfile } from './liveUpdates.ts';
import { ScaleFields } from './ScaleFields.tsx';

const BLANK = stationSettingsSchema.parse({ camera: 'genicam' });

function Column({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Stack role="group" aria-label={title} spacing={1.75} sx={{ minWidth: 0 }}>
      <Typography variant="h3">{title}</Typography>
      {children}
    </Stack>
  );
}

/** A profile's devices. Without a profile it makes one. */
export function ProfileDialog({ profile, onClose }: { profile?: StationProfile; onClose(): void }): ReactNode {
  const t = useText();
  const projectId = useProject().id;
  const [name, setName] = useState(profile?.name ?? '');
  const [changes, setChanges] = useState<Partial<StationSettings>>({});
  const attached = useQueryOf('devices.list', { search: false }, { live: false });
  useEngineEvent('usb', () => void attached.refetch());
  // A mutation, because a query could be asked again without the user wanting a broadcast.
  const search = useMutation({ mutationFn: () => call('devices.list', { search: true }) });
  const add = useCommand('station.addProfile');
  const save = useCommand('station.changeProfile');

  const settings = { ...(profile?.settings ?? BLANK), ...changes };
  const change = (more: Partial<StationSettings>): void => setChanges((before) => ({ ...before, ...more }));
  const listing = attached.data && {
    ...attached.data,
    cameras: [...attached.data.cameras, ...(search.data?.cameras ?? [])],
  };
  const fields = { settings, ports: listing?.ports ?? [], onChange: change };
  const submit = (): void =>
    profile
      ? save.mutate({ projectId, name, changes }, { onSuccess: onClose })
      : add.mutate({ projectId, name, settings }, { onSuccess: onClose });
  return (
    <FormDialog
      width="lg"
      title={profile ? t('Edit the station', '编辑工位') : t('Set up a station', '设置工位')}
      action={t('Save', '保存')}
      disabled={name.trim() === '' || !/^simulated|:./.test(settings.camera)}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field
        autoFocus
        required
        name="name"
        label={t('Name', '名称')}
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <Box sx={{ display: 'grid', gridTemplateColumns: 'repeat(3, 1fr)', gap: 3 }}>
        <Column title={t('Camera', '相机')}>
          <CameraFields
            camera={settings.camera}
            listing={listing}
            searching={search.isPending}
            onSearch={() => search.mutate()}
            onChange={(camera) => change({ camera })}
          />
        </Column>
        <Column title={t('Dark box', '暗箱')}>
          <BoxFields {...fields} />
        </Column>
        <Column title={t('Scale and routine', '天平与操作')}>
          <ScaleFields {...fields} />
          <Stack direction="row" spacing={1}>
            <NumberField
              name="idleMinutes"
              label={t('Off when idle (min)', '闲置关闭（分钟）')}
              value={settings.idleMinutes}
              onCommit={(minutes) => change({ idleMinutes: minutes ?? BLANK.idleMinutes })}
            />
            <Field
              fullWidth
              name="pedalKey"
              label={t('Foot switch key', '脚踏开关按键')}
              value={settings.pedalKey === ' ' ? t('Space', '空格') : settings.pedalKey}
              helperText={t('Click, then press the pedal', '单击后踩下踏板')}
              onKeyDown={(event) => {
                if (['Tab', 'Escape', 'Shift'].includes(event.key)) return;
                event.preventDefault();
                change({ pedalKey: event.key });
              }}
            />
          </Stack>
          <Stack direction="row" spacing={1}>
            <NumberField
              name="leastFocus"
              label={t('Least focus', '清晰度下限')}
              value={settings.leastFocus}
              onCommit={(least) => change({ leastFocus: least ?? 0 })}
            />
            <NumberField
              name="mostClipped"
              label={t('Most clipping (%)', '过曝上限（%）')}
              value={Number((100 * settings.mostClipped).toFixed(4))}
              onCommit={(most) => change({ mostClipped: Math.min(most ?? 100, 100) / 100 })}
            />
          </Stack>
        </Column>
      </Box>
    </FormDialog>
  );
}
