import { Box, Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { limitUnit } from '../../../shared/inspection/limits.ts';
import { type LimitResult, VERDICT_NAMES } from '../../../shared/inspection/result.ts';
import { useText } from '../../i18n/language.ts';
import { VERDICT_LOOKS } from '../VerdictChip.tsx';
import { IntervalBar } from './IntervalBar.tsx';
import { ResultBlock } from './ResultBlock.tsx';

/** Holds all the figures with room to spare. A share's stays within 0 and 1. */
function rangeOf(figures: number[], isShare: boolean): [from: number, to: number] {
  const [least, most] = [Math.min(...figures), Math.max(...figures)];
  const margin = (most - least) / 3 || 0.01;
  return isShare ? [Math.max(0, least - 3 * margin), Math.min(1, most + margin)] : [least - margin, most + margin];
}

function LimitRow({ limit, name, allowed, found, estimate, verdict }: LimitResult): ReactNode {
  const t = useText();
  const { colour, icon: Icon } = VERDICT_LOOKS[verdict];
  const isShare = limitUnit(limit) === '%';
  return (
    <Box
      component="li"
      sx={{ display: 'grid', gridTemplateColumns: 'auto minmax(0, 1fr) 30%', gap: '0 8px', alignItems: 'center' }}
    >
      <Box sx={{ gridRow: 'span 2', display: 'flex', color: `${colour}.main` }}>
        <Icon size={20} role="img" aria-label={t(VERDICT_NAMES[verdict])} />
      </Box>
      <Typography sx={{ overflowWrap: 'anywhere' }}>{t(name)}</Typography>
      <Typography color="textSecondary" align="right">
        {t(allowed)}
      </Typography>
      <Typography sx={estimate ? { fontWeight: 600 } : { gridColumn: 'span 2' }}>{t(found)}</Typography>
      {estimate && limit.of !== 'grade' && (
        <IntervalBar
          estimate={estimate}
          allowed={limit}
          range={rangeOf([estimate.low, estimate.high, limit.min ?? estimate.low, limit.max ?? estimate.high], isShare)}
          colour={`${colour}.main`}
        />
      )}
    </Box>
  );
}

export function Limits({ limits }: { limits: LimitResult[] }): ReactNode {
  const t = useText();
  if (limits.length === 0) return null;
  return (
    <ResultBlock title={t('Against the limits', '指标判定')}>
      <Stack component="ul" spacing={1} sx={{ p: 0 }}>
        {[...limits.entries()].map(([place, limit]) => (
          <LimitRow key={place} {...limit} />
        ))}
      </Stack>
    </ResultBlock>
  );
}
