import { Table, TableBody, TableCell, TableHead, TableRow } from '@mui/material';
import type { ReactNode } from 'react';

const TABLE = {
  '& thead th': { lineHeight: 1.25, verticalAlign: 'bottom' },
  '& tbody td': { whiteSpace: 'nowrap' },
  '& tbody tr:last-child > *': { borderBottom: 0 },
};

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
    <Table sx={TABLE}>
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
