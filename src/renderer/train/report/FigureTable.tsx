import { Table, TableBody, TableCell, TableHead, TableRow } from '@mui/material';
import type { ReactNode } from 'react';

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
    <Table sx={{ '& tbody tr:last-child > *': { borderBottom: 0 }, '& tbody td': { whiteSpace: 'nowrap' } }}>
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
  );
}
