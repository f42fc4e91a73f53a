import { Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { useQueryOf } from '../../api/queries.ts';
import { DownloadOffer } from '../../components/DownloadOffer.tsx';
import { useText } from '../../i18n/language.ts';

/** Says which backbones are at hand, and offers those that are not. */
export function BackboneOffer(): ReactNode {
  const t = useText();
  const backbones = useQueryOf('backbones.list', {}).data?.filter(({ use }) => use === 'training');
  if (!backbones) return null;

  const ready = backbones.filter(({ stored }) => stored).map(({ name }) => name.split('/').at(-1));
  return (
    <Stack spacing={0.5} sx={{ '& > *': { minWidth: '0 !important' } }}>
      <Typography variant="caption" color="textSecondary">
        {ready.length > 0
          ? t(`Pretrained backbones: ${ready.join(', ')}`, `预训练网络：${ready.join('、')}`)
          : t(
              'A pretrained backbone makes Auto more accurate. It is fetched once from Hugging Face; no pictures are sent.',
              '预训练网络可提高“自动”方案的准确率。只需从 Hugging Face 下载一次，不会上传任何图片。',
            )}
      </Typography>
      <DownloadOffer missing={backbones.filter(({ stored }) => !stored)} />
    </Stack>
  );
}
