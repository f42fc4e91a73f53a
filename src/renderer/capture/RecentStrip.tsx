import { Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { StationCapture } from '../../main/station/filing.ts';
import { doubtText } from '../../shared/finding.ts';
import { FLAGS } from '../../shared/station.ts';
import { mediaUrl } from '../api/client.ts';
import { useText } from '../i18n/language.ts';
import { StripTile } from './StripTile.tsx';

interface Props {
  captures: StationCapture[];
  chosen: StationCapture | undefined;
  onChoose(id: number): void;
}

export function portionName({ lot, portion }: StationCapture): string {
  return `${lot ?? ''} #${portion}`.trim();
}

/** The newest captures first. */
export function RecentStrip({ captures, chosen, onChoose }: Props): ReactNode {
  const t = useText();
  const warningOf = ({ flags, doubts }: StationCapture): string =>
    [...flags.map((flag) => FLAGS[flag]), ...doubts.map(doubtText)].map((words) => t(words)).join(t(', ', '，'));
  return (
    <Stack
      component="section"
      aria-label={t('Recent captures', '最近采集')}
      direction="row"
      spacing={1}
      sx={{ flex: 'none', height: 104, px: 1.5, pt: 1, overflowX: 'auto', borderTop: 1, borderColor: 'divider' }}
    >
      {captures.length === 0 && (
        <Typography color="textSecondary" sx={{ m: 'auto' }}>
          {t('Scan a lot, put a sample in the box, and press Space.', '扫描批次条码，放入样品，然后按空格键。')}
        </Typography>
      )}
      {captures.map((capture) => (
        <StripTile
          key={capture.id}
          picture={mediaUrl('pictures.get', { hash: capture.hash, maxSide: 200 })}
          pictureHeight={58}
          caption={portionName(capture)}
          warns={warningOf(capture) !== ''}
          warning={warningOf(capture)}
          pressed={capture === chosen}
          onClick={() => onChoose(capture.id)}
        />
      ))}
    </Stack>
  );
}
