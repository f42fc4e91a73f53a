import { Button, Dialog, DialogActions, DialogContent, DialogTitle, Pagination, Typography } from '@mui/material';
import { type ReactNode, useState } from 'react';
import type { Run } from '../../../main/models/runs.ts';
import { useQueryOf } from '../../api/queries.ts';
import { useText } from '../../i18n/language.ts';
import { Pieces } from './Pieces.tsx';
import { type ConfusionCell, isScored, samplesIn, useCellName } from './samples.ts';

const PAGE = 36;

/** The pictures behind one number of a confusion matrix. */
export function CellDialog({ run, cell, onClose }: { run: Run; cell: ConfusionCell; onClose(): void }): ReactNode {
  const t = useText();
  const nameOf = useCellName(run.basis);
  const [page, setPage] = useState(1);
  const all = useQueryOf('runs.samples', { runId: run.id }, { live: false }).data ?? [];
  const samples = samplesIn(all.filter(isScored), cell);
  return (
    <Dialog open fullWidth maxWidth="md" onClose={onClose}>
      <DialogTitle>{nameOf(cell)}</DialogTitle>
      <DialogContent>
        <Typography color="textSecondary" sx={{ mb: 1 }}>
          {t('The surest first. A picture opens in Label.', '按置信度从高到低排列。单击图片可前往标注。')}
        </Typography>
        <Pieces basis={run.basis} samples={samples.slice((page - 1) * PAGE, page * PAGE)} />
      </DialogContent>
      <DialogActions sx={{ px: 3, pb: 2, justifyContent: 'space-between' }}>
        <Pagination
          size="small"
          count={Math.ceil(samples.length / PAGE)}
          page={page}
          onChange={(_, to) => setPage(to)}
        />
        <Button onClick={onClose}>{t('Close', '关闭')}</Button>
      </DialogActions>
    </Dialog>
  );
}
