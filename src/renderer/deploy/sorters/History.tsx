import { Button, Table, TableBody, TableCell, TableContainer, TableHead, TableRow, Typography } from '@mui/material';
import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Deployment } from '../../../main/line/deployments.ts';
import { runName } from '../../../shared/modelRoles.ts';
import { Section } from '../../components/Section.tsx';
import { dateTime } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { outcomeTitle } from '../Outcomes.tsx';
import { isBare } from './useSorters.ts';

interface Props {
  /** The newest first. */
  history: Deployment[];
  busy: boolean;
  onRollBack(target: string): void;
}

export function History({ history, busy, onRollBack }: Props): ReactNode {
  const t = useText();
  const canRollBack = (entry: Deployment): boolean =>
    isBare(entry.sorter) &&
    (entry.restores ?? entry.version ?? 0) > 1 &&
    entry === history.find(({ sorter, state }) => sorter === entry.sorter && state === 'delivered');
  return (
    <Section title={t('History', '下发记录')}>
      <TableContainer tabIndex={0} sx={{ maxHeight: '45vh' }}>
        <Table
          stickyHeader
          sx={{ '& th': { bgcolor: 'background.paper' }, '& th, & button': { whiteSpace: 'nowrap' } }}
        >
          <TableHead>
            <TableRow>
              <TableCell>{t('When, by whom', '时间与操作员')}</TableCell>
              <TableCell>{t('Action', '操作')}</TableCell>
              <TableCell>{t('To', '目标')}</TableCell>
              <TableCell>{t('Result', '结果')}</TableCell>
              <TableCell component="td" sx={{ bgcolor: 'background.paper' }} />
            </TableRow>
          </TableHead>
          <TableBody>
            {history.map((entry) => (
              <TableRow key={entry.id} sx={{ verticalAlign: 'top' }}>
                <TableCell sx={{ whiteSpace: 'nowrap' }}>
                  {dateTime(entry.at)}
                  <Typography color="textSecondary">{entry.by}</Typography>
                </TableCell>
                <TableCell sx={{ whiteSpace: 'nowrap' }}>
                  {entry.kind === 'push' ? t('Push', '下发') : t('Rollback', '回退')}
                  <Typography color="textSecondary">
                    {entry.modelVersion && t(runName(entry.modelVersion, entry.role))}
                  </Typography>
                </TableCell>
                <TableCell sx={{ minWidth: '7em', overflowWrap: 'anywhere' }}>{entry.sorter}</TableCell>
                <TableCell
                  sx={{
                    minWidth: '16em',
                    overflowWrap: 'anywhere',
                    color: ['failed', 'refused'].includes(entry.state) ? 'error.main' : undefined,
                  }}
                >
                  {entry.underWay ? t('Delivering…', '正在下发…') : t(entry.error ?? outcomeTitle(entry))}
                </TableCell>
                <TableCell sx={{ py: 0 }}>
                  {canRollBack(entry) && (
                    <Button
                      color="warning"
                      startIcon={<Undo2 />}
                      disabled={busy}
                      aria-label={t(`Roll back ${entry.sorter}`, `回退 ${entry.sorter}`)}
                      onClick={() => onRollBack(entry.sorter)}
                    >
                      {t('Roll back', '回退')}
                    </Button>
                  )}
                </TableCell>
              </TableRow>
            ))}
          </TableBody>
        </Table>
      </TableContainer>
    </Section>
  );
}
