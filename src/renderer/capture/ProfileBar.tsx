import { Stack, Typography } from '@mui/material';
import { Pencil, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useCommand } from '../api/queries.ts';
import { Check } from '../components/Check.tsx';
import { Choice } from '../components/Choice.tsx';
import { FormDialog } from '../components/FormDialog.tsx';
import { IconAction } from '../components/IconAction.tsx';
import { useProject } from '../components/project.ts';
import { useText } from '../i18n/language.ts';
import type { Overview, StationProfile } from './liveUpdates.ts';
import { ProfileDialog } from './ProfileDialog.tsx';

export function ProfileBar({
  profile,
  profiles,
  lockers,
}: Pick<Overview, 'profiles' | 'lockers'> & { profile: StationProfile }): ReactNode {
  const t = useText();
  const { id: projectId, name: projectName } = useProject();
  const [dialog, setDialog] = useState<'edit' | 'add' | 'remove'>();
  const choose = useCommand('station.chooseProfile');
  const remove = useCommand('station.removeProfile');
  const close = (): void => setDialog(undefined);
  const others = lockers.filter((name) => name !== projectName);
  return (
    <Stack spacing={0.5}>
      <Stack direction="row" sx={{ alignItems: 'center' }}>
        <Choice
          label={t('Station profile', '工位配置')}
          value={profile.id}
          options={profiles.map(({ id, name }) => [id, name])}
          disabled={profile.locked}
          onChange={(profileId) => choose.mutate({ projectId, profileId })}
          sx={{ flex: 1, minWidth: 0, mr: 0.5 }}
        />
        <IconAction
          icon={Pencil}
          label={t('Edit devices', '编辑设备')}
          disabled={lockers.length > 0}
          onClick={() => setDialog('edit')}
        />
        <IconAction
          icon={Plus}
          label={t('Add a profile', '添加配置')}
          disabled={profile.locked}
          onClick={() => setDialog('add')}
        />
        <IconAction
          icon={Trash2}
          label={t('Delete the profile', '删除配置')}
          disabled={lockers.length > 0}
          onClick={() => setDialog('remove')}
        />
      </Stack>
      <Check
        label={t('Lock to this project', '锁定到此项目')}
        checked={profile.locked}
        onChange={(locked) => choose.mutate({ projectId, profileId: profile.id, locked })}
      />
      {others.length > 0 && (
        <Typography color="textSecondary">
          {t(`Locked to ${others.join(', ')}.`, `已锁定到项目 ${others.join('、')}。`)}
        </Typography>
      )}
      {(dialog === 'edit' || dialog === 'add') && (
        <ProfileDialog profile={dialog === 'edit' ? profile : undefined} onClose={close} />
      )}
      {dialog === 'remove' && (
        <FormDialog
          title={t(`Delete "${profile.name}"?`, `删除“${profile.name}”？`)}
          action={t('Delete', '删除')}
          onSubmit={() => remove.mutate({ projectId }, { onSuccess: close })}
          onClose={close}
        >
          <Typography>
            {t('Its pictures stay, with their settings and calibration.', '用它采集的图片及其设置和标定都会保留。')}
          </Typography>
        </FormDialog>
      )}
    </Stack>
  );
}
