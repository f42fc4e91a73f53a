import { Table, TableBody, TableCell, TableContainer, TableHead, TablePagination, TableRow } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { CLASS_FIELD, type Field } from '../../../shared/fields.ts';
import type { OutputOf } from '../../api/client.ts';
import { useQueryOf } from '../../api/queries.ts';
import { grouped } from '../../components/classGroups.ts';
import { useProject } from '../../components/project.ts';
import { Section } from '../../components/Section.tsx';
import { Swatch } from '../../components/Swatch.tsx';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';

type Cells = OutputOf<'wall.counts'>;

const LOTS_A_PAGE = 10;

const total = (cells: Cells): string => count(cells.reduce((sum, cell) => sum + cell.count, 0));

export function Counts({ field }: { field: Field }): ReactNode {
  const t = useText();
  const [page, setPage] = useState(0);
  const { classes, byClass } = field;
  const place = { projectId: useProject().id, fieldId: byClass ? CLASS_FIELD : field.id };
  const columnOf = (classId: number | null): number | null => (byClass ? (byClass[classId ?? 0] ?? null) : classId);
  const { data: cells = [] } = useQueryOf('wall.counts', place);
  const paging = { ...place, offset: page * LOTS_A_PAGE, limit: LOTS_A_PAGE };
  const { lots = [], total: lotCount = 0 } = useQueryOf('review.lots', paging, { keepPrevious: true }).data ?? {};
  const title = field.name
    ? t(`Pieces by ${field.name} and lot`, `各${field.name}、各批次数量`)
    : t('Pieces by class and lot', '各类别、各批次数量');
  // Of 42 grades, only those that occur.
  const used = grouped(classes).flatMap(([heading, own]) =>
    own.filter(({ id, archived }) => !(archived || heading) || cells.some(({ classId }) => columnOf(classId) === id)),
  );
  const columns = [...used, { id: null, name: t('Unlabelled', '未标注'), colour: 'transparent' }];
  // Without any lot, the one row would repeat the totals.
  const rows = lots.filter(({ code }) => code !== null || lotCount > 1);
  const row = (key: number | string, name: string, own: Cells): ReactNode => (
    <TableRow key={key} sx={own === cells ? { '& > *': { fontWeight: 600 } } : undefined}>
      <TableCell component="th" scope="row">
        {name}
      </TableCell>
      {columns.map(({ id }) => (
        <TableCell key={id} align="right">
          {total(own.filter(({ classId }) => columnOf(classId) === id))}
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
                  {name || t('With a number', '已填数值')}
                </TableCell>
              ))}
              <TableCell align="right">{t('Total', '合计')}</TableCell>
            </TableRow>
          </TableHead>
          <TableBody>
            {row('all', t('All', '全部'), cells)}
            {rows.map((lot) => row(lot.id, lot.code ?? t('No lot', '无批次'), lot.classes))}
          </TableBody>
        </Table>
      </TableContainer>
      {lotCount > LOTS_A_PAGE && (
        <TablePagination
          component="div"
          count={lotCount}
          page={page}
          rowsPerPage={LOTS_A_PAGE}
          rowsPerPageOptions={[]}
          onPageChange={(_, next) => setPage(next)}
        />
      )}
    </Section>
  );
}
