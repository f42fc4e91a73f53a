import { Box, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { ShareEstimate } from '../../../shared/inspection/result.ts';
import { percent } from '../../../shared/percent.ts';
import { FigureTable } from '../../components/FigureTable.tsx';
import { useText } from '../../i18n/language.ts';
import { IntervalBar } from './IntervalBar.tsx';

interface Props {
  /** The titles of the columns before the share. */
  head: string[];
  rows: { cells: ReactNode[]; share: ShareEstimate; colour: string }[];
}

const SNUG = {
  containerType: 'inline-size',
  '& .MuiTableCell-root': { px: 0.5, py: 0.5 },
  '& tr > .MuiTableCell-root:first-of-type:is(th)': { pl: 0 },
  '& thead th': { whiteSpace: 'nowrap' },
  '& tr > :last-child': { width: '22%', minWidth: 40, pl: 1.5 },
  '@container (width < 380px)': { '& tr > :last-child': { display: 'none' } },
};

export function ShareTable({ head, rows }: Props): ReactNode {
  const t = useText();
  const most = Math.max(...rows.map(({ share }) => share.high));
  return (
    <Box sx={SNUG}>
      <FigureTable
        head={[...head, t('Share', '占比'), t('95% interval', '95% 置信区间'), '']}
        rows={rows.map(({ cells, share: { share, low, high }, colour }) => [
          ...cells,
          <b key="share">{percent(share)}</b>,
          <Typography key="interval" color="textSecondary">
            {(100 * low).toFixed(1)}–{(100 * high).toFixed(1)}
          </Typography>,
          <IntervalBar key="bar" estimate={{ value: share, low, high }} range={[0, most]} colour={colour} />,
        ])}
      />
    </Box>
  );
}
