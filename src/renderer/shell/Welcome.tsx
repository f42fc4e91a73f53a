import { Box, Button, ButtonBase, Stack, Typography } from '@mui/material';
import { FlaskConical, FolderInput, type LucideIcon, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import icon from '../../../resources/icon.svg';
import { DropZone } from '../components/DropZone.tsx';
import { JobProgress } from '../components/JobProgress.tsx';
import { useText } from '../i18n/language.ts';
import { ImportDialog } from '../library/ImportDialog.tsx';
import { packageDialog, unlessPackage } from '../library/openPackageDialog.ts';
import { TransferStatus } from '../library/TransferStatus.tsx';
import { NewProjectDialog } from './NewProjectDialog.tsx';
import { useDemo } from './useDemo.ts';

export default function Welcome(): ReactNode {
  const t = useText();
  const demo = useDemo();
  const [creating, setCreating] = useState(false);
  const [importing, setImporting] = useState<string[]>();

  return (
    <DropZone hint={t('Drop to import', '松开即可导入')} onPaths={unlessPackage(setImporting)}>
      <TransferStatus />
      <Stack spacing={3} sx={{ m: 'auto', p: 3, pb: 12, maxWidth: 860 }}>
        <Stack direction="row" spacing={2} sx={{ alignItems: 'center' }}>
          <img src={icon} alt="" width={52} height={52} />
          <div>
            <Typography variant="h1" component="h2">
              {t('Welcome to LeafLab', '欢迎使用 LeafLab')}
            </Typography>
            <Typography color="textSecondary">
              {t(
                'Photograph, label, taste, train, and put the model on the line.',
                '拍摄、标注、审评、训练，再把模型部署到产线。',
              )}
            </Typography>
          </div>
        </Stack>
        <Box sx={{ display: 'grid', gridTemplateColumns: 'repeat(3, 1fr)', gap: 1.5 }}>
          <Start
            icon={FlaskConical}
            title={t('Open the demo', '打开演示')}
            hint={t(
              'Simulated leaf and stalk, labelled and trained in a few seconds.',
              '模拟的茶叶与茶梗，几秒内完成标注和训练。',
            )}
            onClick={demo.open}
          />
          <Start
            icon={FolderInput}
            title={t('Import pictures', '导入图片')}
            hint={t(
              'A folder for each class, or another tool’s labels. You can drop it here.',
              '按类别分的文件夹，或其他工具的标注。也可直接拖到这里。',
            )}
            onClick={() => setImporting([])}
          />
          <Start
            icon={Plus}
            title={t('New project', '新建项目')}
            hint={t('Start from a template, and capture with your camera.', '从模板开始，用相机采集。')}
            onClick={() => setCreating(true)}
          />
        </Box>
        <Stack direction="row" spacing={1} sx={{ alignItems: 'center' }}>
          <Typography color="textSecondary">{t('From another LeafLab:', '来自另一台 LeafLab：')}</Typography>
          <Button onClick={() => packageDialog.set({ kind: 'import' })}>{t('Import project', '导入项目')}</Button>
          <Button onClick={() => packageDialog.set({ kind: 'bundle' })}>{t('Import bundle', '导入模型包')}</Button>
        </Stack>
        <JobProgress status={demo.status} />
      </Stack>
      {creating && <NewProjectDialog onClose={() => setCreating(false)} />}
      {importing && <ImportDialog dropped={importing} onClose={() => setImporting(undefined)} />}
    </DropZone>
  );
}

interface StartProps {
  icon: LucideIcon;
  title: string;
  hint: string;
  onClick(): void;
}

const CARD = {
  flexDirection: 'column',
  alignItems: 'start',
  justifyContent: 'start',
  gap: 0.75,
  p: 2,
  border: 1,
  borderColor: 'divider',
  borderRadius: 1.5,
  bgcolor: 'background.paper',
  color: 'primary.main',
  textAlign: 'start',
  '&:hover': { borderColor: 'primary.main' },
};

function Start({ icon: Icon, title, hint, onClick }: StartProps): ReactNode {
  return (
    <ButtonBase onClick={onClick} sx={CARD}>
      <Icon size={22} strokeWidth={1.6} />
      <Typography variant="h2" component="span" color="textPrimary">
        {title}
      </Typography>
      <Typography component="span" color="textSecondary">
        {hint}
      </Typography>
    </ButtonBase>
  );
}
