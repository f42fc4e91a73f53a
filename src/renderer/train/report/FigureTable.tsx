import { Table, TableBody, TableCell, TableContainer, TableHead, TableRow } from '@mui/material';
import type { ReactNode } from 'react';

const TABLE = {
  '& thead th': { lineHeight: 1.25, verticalAlign: 'bottom' },
  '& tbody td': { whiteSpace: 'nowrap' },
  '& tbody tr:last-child > *': { borderBottom: 0 },
};

/** More columns fit on A4 only in smaller type. */
const ROOMY_COLUMNS = 7;
const TIGHT = { '& .MuiTableCell-root': { px: 0.5, fontSize: 11.5 } };

interface Props {
  head: ReactNode[];
  /** Each begins with its name. */
  rows: ReactNode[][];
  /** The row in bold. */
  strong?: number;
}

export function FigureTable({ head, rows, strong }: Props): ReactNode {
  const align = (column: number): 'left' | 'right' => (column === 0 ? 'left' : 'right');
  return (
    <TableContainer>
      <Table sx={[TABLE, head.length > ROOMY_COLUMNS && TIGHT]}>
        <TableHead>
          <TableRow>
            {[...head.entries()].map(([column, cell]) => (
              <TableCell key={column} align={align(column)} {...(!cell && { component: 'td' })}>
                {cell}
              </TableCell>
            ))}
          </TableRow>
        </TableHead>
        <TableBody>
          {[...rows.entries()].map(([row, cells]) => (
            <TableRow key={row} sx={row === strong ? { '& > .MuiTableCell-root': { fontWeight: 700 } } : undefined}>
              {[...cells.entries()].map(([column, cell]) => (
                <TableCell key={column} align={align(column)} {...(column === 0 && { component: 'th', scope: 'row' })}>
                  {cell}
                </TableCell>
              ))}
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </TableContainer>
  );
}
