import { Table, TableBody, TableCell, TableContainer, TableHead, TableRow } from '@mui/material';
import type { ReactNode } from 'react';

interface Props {
  label: string;
  head: ReactNode[];
  /** The first cell of each names its row. */
  rows: ReactNode[][];
  /** Columns of words, which are set left. Figures are set right. */
  words?: number[];
}

/** A table that scrolls sideways when it is too wide, by keyboard too. */
export function Figures({ label, head, rows, words = [] }: Props): ReactNode {
  const cells = (row: ReactNode[], scope: 'col' | 'row'): ReactNode =>
    [...row.entries()].map(([column, cell]) => (
      <TableCell
        key={column}
        align={column === 0 || words.includes(column) ? 'left' : 'right'}
        sx={{ whiteSpace: words.includes(column) ? 'normal' : 'nowrap' }}
        {...((scope === 'col' || column === 0) && { component: 'th', scope })}
      >
        {cell}
      </TableCell>
    ));
  return (
    <TableContainer tabIndex={0} role="group" aria-label={label}>
      <Table aria-label={label}>
        <TableHead>
          <TableRow>{cells(head, 'col')}</TableRow>
        </TableHead>
        <TableBody>
          {[...rows.entries()].map(([place, row]) => (
            <TableRow key={place} hover>
              {cells(row, 'row')}
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </TableContainer>
  );
}
