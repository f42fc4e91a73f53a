import { Table, TableBody, TableCell, TableContainer, TableHead, TableRow } from '@mui/material';
import type { ReactNode } from 'react';

const TABLE = {
  '& thead th': { lineHeight: 1.25, verticalAlign: 'bottom' },
  // A Chinese name would otherwise break before its last character.
  '& th': { textWrap: 'balance' },
  '& tbody tr:last-child > *': { borderBottom: 0 },
};
const STRONG = { '& > .MuiTableCell-root': { fontWeight: 700 } };

/** More columns fit on A4 only in smaller type. */
const ROOMY_COLUMNS = 7;
const TIGHT = { '& .MuiTableCell-root': { px: 0.5, fontSize: 11.5 } };

interface Props {
  /** A table with a name scrolls sideways, by keyboard too. One without is squeezed to fit, as paper needs. */
  label?: string;
  head: ReactNode[];
  /** The first cell of each names its row. */
  rows: ReactNode[][];
  /** Columns of words, which are set left. Figures are set right. */
  words?: number[];
  /** The row in bold. */
  strong?: number;
}

export function FigureTable({ label, head, rows, words = [], strong }: Props): ReactNode {
  const cells = (row: ReactNode[], scope: 'col' | 'row'): ReactNode =>
    [...row.entries()].map(([column, cell]) => {
      const isHeader = scope === 'col' || column === 0;
      const wraps = words.includes(column) || (isHeader && !label);
      return (
        <TableCell
          key={column}
          align={column === 0 || words.includes(column) ? 'left' : 'right'}
          sx={{ whiteSpace: wraps ? 'normal' : 'nowrap' }}
          {...(isHeader && cell ? { component: 'th', scope } : { component: 'td' })}
        >
          {cell}
        </TableCell>
      );
    });
  return (
    <TableContainer {...(label && { tabIndex: 0, role: 'group', 'aria-label': label })}>
      <Table aria-label={label} sx={[TABLE, !label && head.length > ROOMY_COLUMNS && TIGHT]}>
        <TableHead>
          <TableRow>{cells(head, 'col')}</TableRow>
        </TableHead>
        <TableBody>
          {[...rows.entries()].map(([place, row]) => (
            <TableRow key={place} hover sx={[place === strong && STRONG]}>
              {cells(row, 'row')}
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </TableContainer>
  );
}
