import { Box, Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { SampleMaps } from '../../../main/training/networks/layerMaps.ts';
import { useText } from '../../i18n/language.ts';

/** On screen, in pixels: a layer with more maps gets smaller tiles. */
function tileSide(count: number, single: boolean): number {
  if (single) return 14;
  return count <= 8 ? 72 : count <= 48 ? 48 : 24;
}

/** One layer's maps, each a window onto the strip that holds them all. */
export function MapRow({ name, count, width, height, strip }: SampleMaps['layers'][number]): ReactNode {
  const t = useText();
  const single = width * height === 1;
  const zoom = tileSide(count, single) / Math.sqrt(width * height);
  const stage = /^stage(\d)$/.exec(name)?.[1];
  const known = new Map([
    ['input', t('Grey', '灰度图')],
    ['stem', t('Stem', '首层')],
    ['pooled', t('Pooled', '全局池化')],
  ]);
  const title = stage ? t(`Stage ${stage}`, `第 ${stage} 阶段`) : (known.get(name) ?? name);
  const shape = single ? t(`${count} units`, `${count} 个单元`) : `${count} × ${height} × ${width}`;
  return (
    <Stack direction="row" spacing={1.5}>
      <Box sx={{ flex: 'none', width: 84 }}>
        <Typography>{title}</Typography>
        <Typography variant="caption" color="textSecondary">
          {shape}
        </Typography>
      </Box>
      <Box
        role="img"
        aria-label={`${title}, ${shape}`}
        style={{ '--strip': `url(${strip})` } as object}
        sx={{
          display: 'flex',
          flexWrap: 'wrap',
          alignContent: 'start',
          gap: '3px',
          '& > *': {
            width: zoom * width,
            height: zoom * height,
            background: 'var(--strip) 0 0 / 100%',
            imageRendering: 'pixelated',
            outline: '1px solid',
            outlineColor: 'divider',
          },
        }}
      >
        {[...Array(count).keys()].map((map) => (
          <span key={map} style={{ backgroundPositionY: -map * zoom * height }} />
        ))}
      </Box>
    </Stack>
  );
}
