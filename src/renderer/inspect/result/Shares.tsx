import { ToggleButton, ToggleButtonGroup, Typography } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { BASIS_NAMES, FOREIGN_MATTER } from '../../../shared/inspection/limits.ts';
import type { Inspection } from '../../../shared/inspection/result.ts';
import { BASES, type ShareBasis } from '../../../shared/inspection/specification.ts';
import { percent } from '../../../shared/percent.ts';
import { UNKNOWN } from '../../../shared/unknown.ts';
import { Swatch } from '../../components/Swatch.tsx';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { ResultBlock } from './ResultBlock.tsx';
import { ShareTable } from './ShareTable.tsx';

export function Shares({ inspection: { classes, foreign, pieces } }: { inspection: Inspection }): ReactNode {
  const t = useText();
  const [wanted, setWanted] = useState<ShareBasis>('byCount');
  if (classes.length === 0) return null;
  const bases = BASES.filter((basis) => classes[0][basis]);
  const basis = bases.includes(wanted) ? wanted : 'byCount';
  const others =
    foreign && basis !== 'byMass'
      ? [{ ...foreign, name: t(FOREIGN_MATTER), colour: UNKNOWN.colour, byMass: null }]
      : [];
  const choice = (
    <ToggleButtonGroup exclusive value={basis} onChange={(_, next) => next && setWanted(next)}>
      {bases.map((option) => (
        <ToggleButton key={option} value={option} sx={{ py: 0, px: 1, color: 'text.secondary' }}>
          {t(BASIS_NAMES[option])}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
  return (
    <ResultBlock title={t('Shares', '组成')} aside={choice}>
      <ShareTable
        head={[t('Class', '类别'), t('Counted', '原始计数')]}
        rows={[...classes, ...others].map((entry) => ({
          cells: [
            <span key="name" style={{ display: 'flex', alignItems: 'center' }}>
              <Swatch colour={entry.colour} />
              {entry.name}
            </span>,
            <Typography key="count" color="textSecondary">
              {count(entry.count)} ({percent(entry.count / pieces)})
            </Typography>,
          ],
          share: entry[basis] ?? entry.byCount,
          colour: entry.colour,
        }))}
      />
      <Typography variant="caption" color="textSecondary">
        {t(
          'Shares are corrected for the model’s known errors; counts are not.',
          '占比已按模型的已知误差校正，原始计数未经校正。',
        )}
      </Typography>
    </ResultBlock>
  );
}
