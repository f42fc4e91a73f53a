import { Button, Stack, Typography } from '@mui/material';
import { Download, FolderOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useJob } from '../../api/jobs.ts';
import { useQueryOf } from '../../api/queries.ts';
import { FormDialog } from '../../components/FormDialog.tsx';
import { JobProgress } from '../../components/JobProgress.tsx';
import { PathField } from '../../components/PathField.tsx';
import { useText } from '../../i18n/language.ts';

function FolderDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useText();
  const [path, setPath] = useState('');
  const adding = useJob('backbones.add', (input) => input.path === path);
  return (
    <FormDialog
      title={t('Backbone from a folder', '从文件夹导入骨干网络')}
      action={t('Add', '导入')}
      width="sm"
      disabled={!path || adding.running}
      onSubmit={() => void adding.start({ path }).then((names) => names && onClose())}
      onClose={onClose}
    >
      <PathField
        autoFocus
        kind="folder"
        label={t('Folder', '文件夹')}
        helperText={t(
          'It should hold model.safetensors of facebook/dinov2-small or timm/resnet18.a1_in1k, downloaded on another computer.',
          '其中应有在其他电脑上下载的 facebook/dinov2-small 或 timm/resnet18.a1_in1k 的 model.safetensors。',
        )}
        value={path}
        onChange={setPath}
      />
      <JobProgress status={adding.status} />
    </FormDialog>
  );
}

/** Says which backbones are at hand, and offers those that are not. Nothing is fetched until someone asks. */
export function BackboneOffer(): ReactNode {
  const t = useText();
  const backbones = useQueryOf('backbones.list', {}).data;
  const fetching = useJob('backbones.fetch');
  const [browsing, setBrowsing] = useState(false);
  if (!backbones) return null;

  const ready = backbones.filter(({ stored }) => stored).map(({ name }) => name.split('/').at(-1));
  const missing = backbones.filter(({ stored }) => !stored);
  const megabytes = Math.round(missing.reduce((total, { bytes }) => total + bytes, 0) / 1e6);
  return (
    <Stack spacing={0.5} sx={{ '& > *': { minWidth: '0 !important' } }}>
      <Typography variant="caption" color="textSecondary">
        {ready.length > 0
          ? t(`Pretrained backbones: ${ready.join(', ')}`, `预训练骨干网络：${ready.join('、')}`)
          : t(
              'A pretrained backbone makes Auto more accurate. It is fetched once from Hugging Face; no pictures are sent.',
              '预训练骨干网络可提高“自动”方案的准确率。只需从 Hugging Face 下载一次，不会上传任何图片。',
            )}
      </Typography>
      <JobProgress status={fetching.status} />
      {missing.length > 0 && !fetching.running && (
        <Stack direction="row" useFlexGap sx={{ flexWrap: 'wrap', columnGap: 1 }}>
          <Button startIcon={<Download />} onClick={() => void fetching.start({})}>
            {t(`Fetch (${megabytes} MB)`, `下载（${megabytes} MB）`)}
          </Button>
          <Button startIcon={<FolderOpen />} onClick={() => setBrowsing(true)}>
            {t('From a folder', '从文件夹导入')}
          </Button>
        </Stack>
      )}
      {browsing && <FolderDialog onClose={() => setBrowsing(false)} />}
    </Stack>
  );
}
