import { LabError } from '../../shared/errors.ts';
import { sum } from '../../shared/vector.ts';

/** A table of numbers, stored row after row: plain data, so it crosses to a worker thread as it is. */
export interface Matrix {
  readonly rows: number;
  readonly columns: number;
  readonly values: Float64Array;
}

/** Zeros, or `values` row after row. A Float64Array is shared, anything else is copied. */
export function matrix(rows: number, columns: number, values?: ArrayLike<number>): Matrix {
  if (!values) return { rows, columns, values: new Float64Array(rows * columns) };
  if (values.length !== rows * columns) {
    throw new LabError(
      `A table of ${rows} × ${columns} needs ${rows * columns} values, but ${values.length} were given.`,
      `${rows} × ${columns} 的表需要 ${rows * columns} 个数值，但给出了 ${values.length} 个。`,
    );
  }
  return { rows, columns, values: values instanceof Float64Array ? values : new Float64Array(values) };
}

export function fromRows(rows: readonly ArrayLike<number>[]): Matrix {
  const result = matrix(rows.length, rows[0]?.length ?? 0);
  rows.forEach((row, index) => {
    result.values.set(matrix(1, result.columns, row).values, index * result.columns);
  });
  return result;
}

export function toRows(table: Matrix): number[][] {
  return Array.from({ length: table.rows }, (_, row) => Array.from(rowOf(table, row)));
}

/** A view, not a copy. */
export function rowOf({ columns, values }: Matrix, row: number): Float64Array {
  return values.subarray(row * columns, (row + 1) * columns);
}

export function takeRows({ columns, values }: Matrix, rows: ArrayLike<number>): Matrix {
  const result = new Float64Array(rows.length * columns);
  // Rows are short, and making a view of each takes longer than copying it.
  for (let row = 0, at = 0; row < rows.length; row++) {
    for (let from = rows[row] * columns, end = from + columns; from < end; from++) result[at++] = values[from];
  }
  return matrix(rows.length, columns, result);
}

export function takeColumns(table: Matrix, columns: ArrayLike<number>): Matrix {
  const result = matrix(table.rows, columns.length);
  for (let row = 0, at = 0; row < table.rows; row++) {
    const start = row * table.columns;
    for (let column = 0; column < columns.length; column++) result.values[at++] = table.values[start + columns[column]];
  }
  return result;
}

/** Tables with the same number of rows, side by side. */
export function joinColumns(tables: readonly Matrix[]): Matrix {
  const result = matrix(tables[0].rows, sum(tables.map(({ columns }) => columns)));
  for (let row = 0, at = 0; row < result.rows; row++) {
    for (const table of tables) {
      result.values.set(rowOf(table, row), at);
      at += table.columns;
    }
  }
  return result;
}

/** With a last column of ones, whose weight serves as a bias. */
export function withOnes({ rows, columns, values }: Matrix): Matrix {
  const result = new Float64Array(values.length + rows).fill(1);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, at++) result[at + row] = values[at];
  }
  return matrix(rows, columns + 1, result);
}

/** Tables with the same number of columns, one under another. */
export function stackRows(tables: readonly Matrix[]): Matrix {
  const result = matrix(sum(tables.map(({ rows }) => rows)), tables[0].columns);
  let at = 0;
  for (const { values } of tables) {
    result.values.set(values, at);
    at += values.length;
  }
  return result;
}

export function transpose({ rows, columns, values }: Matrix): Matrix {
  const result = new Float64Array(values.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) result[column * rows + row] = values[row * columns + column];
  }
  return matrix(columns, rows, result);
}

export function mapValues(
  { rows, columns, values }: Matrix,
  change: (value: number, column: number) => number,
): Matrix {
  const result = new Float64Array(values.length);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, at++) result[at] = change(values[at], column);
  }
  return matrix(rows, columns, result);
}

export function columnMeans({ rows, columns, values }: Matrix): Float64Array {
  const sums = new Float64Array(columns);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) sums[column] += values[at++];
  }
  return sums.map((sum) => sum / rows);
}
