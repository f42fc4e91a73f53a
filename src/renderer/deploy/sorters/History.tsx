import { Table, TableBody, TableCell, TableContainer, TableHead, TableRow } from '@mui/material';
import type { ReactNode } from 'react';
import type { Deployment } from '../../../main/line/deployments.ts';
import { Section } from '../../components/Section.tsx';
import { dateTime } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { outcomeTitle } from '../Outcomes.tsx';
import { runName } from '../runs.ts';

export function History({ history }: { history: Deployment[] }): ReactNode {
  const t = useText();
  return (
    <Section title={t('History', '下发记录')}>
      <TableContainer tabIndex={0} sx={{ maxHeight: '45vh' }}>
        <Table stickyHeader sx={{ '& th': { bgcolor: 'background.paper' }, whiteSpace: 'nowrap' }}>
          <TableHead>
            <TableRow>
              <TableCell>{t('When', '时间')}</TableCell>
              <TableCell>{t('By', '操作人')}</TableCell>
              <TableCell>{t('Action', '操作')}</TableCell>
              <TableCell>{t('Model', '模型')}</TableCell>
              <TableCell>{t('To', '目标')}</TableCell>
              <TableCell>{t('Result', '结果')}</TableCell>
            </TableRow>
          </TableHead>
          <TableBody>
            {history.map((entry) => (
              <TableRow key={entry.id} sx={{ verticalAlign: 'top' }}>
                <TableCell>{dateTime(entry.at)}</TableCell>
                <TableCell>{entry.by}</TableCell>
                <TableCell>{entry.kind === 'push' ? t('Push', '下发') : t('Rollback', '回退')}</TableCell>
                <TableCell>{entry.modelVersion && t(runName(entry.modelVersion))}</TableCell>
                <TableCell title={entry.sorter} sx={{ maxWidth: 220, overflow: 'hidden', textOverflow: 'ellipsis' }}>
                  {entry.sorter}
                </TableCell>
                <TableCell
                  sx={{
                    width: '100%',
                    whiteSpace: 'normal',
                    overflowWrap: 'anywhere',
                    color: entry.error && 'error.main',
                  }}
                >
                  {t(entry.error ?? outcomeTitle(entry))}
                </TableCell>
              </TableRow>
            ))}
          </TableBody>
        </Table>
      </TableContainer>
    </Section>
  );
}
