import { Button, Stack, Typography } from '@mui/material';
import { Download, FolderOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useJob } from '../api/jobs.ts';
import { useRefusal } from '../api/visitor.ts';
import { useText } from '../i18n/language.ts';
import { FormDialog } from './FormDialog.tsx';
import { JobProgress } from './JobProgress.tsx';
import { PathField } from './PathField.tsx';

function FolderDialog({ names, onClose }: { names: string[]; onClose(): void }): ReactNode {
  const t = useText();
  const [path, setPath] = useState('');
  const adding = useJob('backbones.add', (input) => input.path === path);
  return (
    <FormDialog
      title={t('Pretrained network from a folder', '从文件夹导入预训练网络')}
      action={t('Add', '导入')}
      width="sm"
      disabled={!path || adding.running}
      onSubmit={() => void adding.start({ path }).then((added) => added && onClose())}
      onClose={onClose}
    >
      <PathField
        autoFocus
        kind="folder"
        label={t('Folder', '文件夹')}
        helperText={t(
          `It should hold model.safetensors of ${names.join(' or ')}, downloaded on another computer.`,
          `其中应有在其他电脑上下载的 ${names.join(' 或 ')} 的 model.safetensors。`,
        )}
        value={path}
        onChange={setPath}
      />
      <JobProgress status={adding.status} />
    </FormDialog>
  );
}

/** Offers pretrained networks that are not stored yet. Nothing is fetched until someone asks. */
export function DownloadOffer({ missing }: { missing: { name: string; bytes: number }[] }): ReactNode {
  const t = useText();
  const refusal = useRefusal('backbones.fetch');
  const names = missing.map(({ name }) => name);
  const fetching = useJob('backbones.fetch', (input) => names.some((name) => input.names?.includes(name)));
  const [browsing, setBrowsing] = useState(false);
  const megabytes = Math.round(missing.reduce((total, { bytes }) => total + bytes, 0) / 1e6);
  return (
    <>
      <JobProgress status={fetching.status} />
      {missing.length > 0 && refusal && <Typography color="textSecondary">{t(refusal)}</Typography>}
      {missing.length > 0 && !fetching.running && !refusal && (
        <Stack direction="row" useFlexGap sx={{ flexWrap: 'wrap', columnGap: 1 }}>
          <Button startIcon={<Download />} onClick={() => void fetching.start({ names })}>
            {t(`Fetch (${megabytes} MB)`, `下载（${megabytes} MB）`)}
          </Button>
          <Button startIcon={<FolderOpen />} onClick={() => setBrowsing(true)}>
            {t('From a folder', '从文件夹导入')}
          </Button>
        </Stack>
      )}
      {browsing && <FolderDialog names={names} onClose={() => setBrowsing(false)} />}
    </>
  );
}
