import { Alert, Button, Stack, Typography } from '@mui/material';
import { FolderX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { UpkeepState } from '../../main/api/workspaceHost.ts';
import { text } from '../../shared/text.ts';
import { useVisitor } from '../api/visitor.ts';
import { EmptyState } from '../components/EmptyState.tsx';
import { notifyFailure } from '../components/notices.ts';
import { HelpButton } from '../help/HelpButton.tsx';
import { useText } from '../i18n/language.ts';
import { BackupForm } from './BackupForm.tsx';
import { RestoreDialog } from './RestoreDialog.tsx';
import { upkeep } from './upkeep.ts';

const ADVICE = {
  missing: text(
    'If its disk is unplugged, plug it in and try again. If it was moved, open it where it is now.',
    '如果所在磁盘已拔出，请插回后重试。如果已被移动，请从新位置打开。',
  ),
  damaged: text(
    'LeafLab has changed nothing. Its daily copies and the pictures are still there.',
    'LeafLab 未做任何更改，每日副本和图片仍在原处。',
  ),
  unwritable: text(
    'Free some space or mend the permissions, and try again. Meanwhile everything can be backed up to another disk.',
    '请清理空间或修改权限后重试。在此之前，可先将全部内容备份到其他磁盘。',
  ),
};

/** Takes the place of every screen while the workspace will not open. */
export function Recovery({ kind, words }: NonNullable<UpkeepState['fault']>): ReactNode {
  const t = useText();
  const { atHost } = useVisitor();
  const [restoring, setRestoring] = useState(false);
  const [tried, setTried] = useState(false);
  const open = (create: boolean): void => void upkeep('open', { create }).then(() => setTried(true), notifyFailure);
  if (!atHost) {
    return <EmptyState icon={FolderX} title={t('The workspace will not open', '工作区无法打开')} hint={t(words)} />;
  }

  return (
    <Stack component="main" spacing={2} sx={{ mx: 'auto', mt: '18vh', p: 3, maxWidth: 720 }}>
      <Typography variant="h1">
        {tried
          ? t('The workspace still will not open', '工作区仍无法打开')
          : t('The workspace will not open', '工作区无法打开')}
      </Typography>
      <Alert severity="error">{t(words)}</Alert>
      <Typography>{t(ADVICE[kind])}</Typography>
      <Stack direction="row" sx={{ gap: 1, flexWrap: 'wrap' }}>
        <Button variant={kind === 'damaged' ? 'outlined' : 'contained'} onClick={() => open(false)}>
          {t('Try again', '重试')}
        </Button>
        <Button variant={kind === 'damaged' ? 'contained' : 'outlined'} onClick={() => setRestoring(true)}>
          {t('Restore a backup…', '从备份恢复…')}
        </Button>
        {window.desktop && (
          <Button variant="outlined" onClick={() => window.desktop?.openWorkspace()}>
            {t('Open another workspace…', '打开其他工作区…')}
          </Button>
        )}
        {kind === 'missing' && (
          <Button onClick={() => open(true)}>{t('Make an empty workspace here', '在此新建空工作区')}</Button>
        )}
        <HelpButton topic="recovery" />
      </Stack>
      {kind === 'unwritable' && (
        <BackupForm variant="outlined" onBackUp={(folder) => upkeep('backUp', { folder }).catch(notifyFailure)} />
      )}
      {restoring && <RestoreDialog onClose={() => setRestoring(false)} />}
    </Stack>
  );
}
