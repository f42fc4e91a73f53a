import { Table, TableBody, TableCell, TableContainer, TableHead, TablePagination, TableRow } from '@mui/material';
import { type ReactNode, useState } from 'react';
import type { OutputOf } from '../../api/client.ts';
import { useProject } from '../../components/project.ts';
import { Section } from '../../components/Section.tsx';
import { Swatch } from '../../components/Swatch.tsx';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';

type Cells = OutputOf<'review.counts'>['cells'];

const LOTS_A_PAGE = 10;

const total = (cells: Cells): string => count(cells.reduce((sum, cell) => sum + cell.count, 0));

export function Counts({ counts: { cells, lots } }: { counts: OutputOf<'review.counts'> }): ReactNode {
  const t = useText();
  const [page, setPage] = useState(0);
  const title = t('Objects by class and lot', '各类别、各批次数量');
  const used = useProject().classes.filter(
    ({ id, archived }) => !archived || cells.some(({ classId }) => classId === id),
  );
  const columns = [...used, { id: null, name: t('Unlabelled', '未标注'), colour: 'transparent' }];
  const byLot = Map.groupBy(cells, ({ lotId }) => lotId);
  const rows =
    lots.length > 0 ? [...lots, { id: null, code: t('No lot', '无批次') }].filter(({ id }) => byLot.has(id)) : [];
  const row = (key: number | string, name: string, own: Cells): ReactNode => (
    <TableRow key={key} sx={own === cells ? { '& > *': { fontWeight: 600 } } : undefined}>
      <TableCell component="th" scope="row">
        {name}
      </TableCell>
      {columns.map(({ id }) => (
        <TableCell key={id} align="right">
          {total(own.filter(({ classId }) => classId === id))}
        </TableCell>
      ))}
      <TableCell align="right">{total(own)}</TableCell>
    </TableRow>
  );
  return (
    <Section title={title}>
      <TableContainer tabIndex={0}>
        <Table aria-label={title} sx={{ whiteSpace: 'nowrap' }}>
          <TableHead>
            <TableRow>
              <TableCell>{t('Lot', '批次')}</TableCell>
              {columns.map(({ id, name, colour }) => (
                <TableCell key={id} align="right">
                  <Swatch colour={colour} />
                  {name}
                </TableCell>
              ))}
              <TableCell align="right">{t('Total', '合计')}</TableCell>
            </TableRow>
          </TableHead>
          <TableBody>
            {row('all', t('All', '全部'), cells)}
            {rows
              .slice(page * LOTS_A_PAGE, (page + 1) * LOTS_A_PAGE)
              .map(({ id, code }) => row(id ?? 0, code, byLot.get(id) ?? []))}
          </TableBody>
        </Table>
      </TableContainer>
      {rows.length > LOTS_A_PAGE && (
        <TablePagination
          component="div"
          count={rows.length}
          page={page}
          rowsPerPage={LOTS_A_PAGE}
          rowsPerPageOptions={[]}
          onPageChange={(_, next) => setPage(next)}
        />
      )}
    </Section>
  );
}
