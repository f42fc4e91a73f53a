import { fileError } from '../../../shared/errors.ts';
import { type Field, MOST_VALUES } from '../../../shared/fields.ts';
import { unknownName } from '../../../shared/names.ts';
import { text } from '../../../shared/text.ts';
import { numberReader } from '../../tables/numbers.ts';
import { findColumn, type Row, rowError, storedCell, type Table } from '../../tables/table.ts';
import type { NewField } from '../../workspace/fields.ts';
import { inferField, isBlank, splitUnit } from './fieldKinds.ts';

/** A column of a label table that fills a field. */
export interface FieldColumn {
  column: number;
  field: NewField;
  /** A value's name, or a number as JavaScript writes it. */
  read(row: Row): string | undefined;
}

/** With the digits that a workbook's format hides. It stores 12% as 0.12. */
function exactCell(row: Row, column: number): string {
  const [shown, stored] = [row.cells[column], storedCell(row, column)];
  if (shown === stored || !shown.endsWith('%')) return stored;
  return `${Number((100 * Number(stored)).toPrecision(15))}%`;
}

/** A fraction that is shown as a whole number is a measurement, and no step of a scale. */
function writtenCell(row: Row, column: number): string {
  const isFraction = Number(storedCell(row, column)) % 1;
  return isFraction ? exactCell(row, column) : row.cells[column];
}

/** Numbers may have a unit, as long as it is the same all down the column. */
function numbersIn(table: Table, column: number): FieldColumn['read'] {
  const bare = (row: Row): Row => ({
    line: row.line,
    cells: row.cells.with(column, splitUnit(exactCell(row, column))[0]),
  });
  const numberAt = numberReader({ ...table, rows: table.rows.map(bare) });
  let usual: string | undefined;
  return (row) => {
    const [, unit] = splitUnit(row.cells[column]);
    usual ??= unit;
    if (unit && unit !== usual) {
      const name = table.columns[column];
      throw rowError(
        table,
        row,
        `"${name}" is in ${unit} here, and in ${usual} above. Use one unit.`,
        `“${name}”此处单位为 ${unit}，上文为 ${usual}。请统一单位。`,
      );
    }
    return isBlank(row.cells[column]) ? undefined : numberAt(bare(row), column)?.toString();
  };
}

/**
 * The columns that were asked for, and those that are headed by a field of the project.
 * @param taken The columns of files, classes and lots.
 */
export function fieldColumns(table: Table, taken: number[], asked: string[], known: Field[]): FieldColumn[] {
  const free = table.columns.filter((header, column) => header && !taken.includes(column));
  const columnOf = (name: string): number => findColumn(table, [name]);
  for (const name of asked) {
    if (free.includes(table.columns[columnOf(name)])) continue;
    const { en, zh } = unknownName(text('further column', '其他列'), name, free).text;
    throw fileError(table.file, en, zh);
  }
  const columns = new Set([...asked, ...known.map(({ name }) => name)].map(columnOf));
  return [...columns]
    .filter((column) => column >= 0 && !taken.includes(column))
    .map((column) => {
      const own = known.find(({ name }) => columnOf(name) === column);
      const cells = table.rows.map((row) => writtenCell(row, column));
      const field = own ? { name: own.name, kind: own.kind, values: [] } : inferField(table.columns[column], cells);
      if (field.values.length > MOST_VALUES) {
        throw fileError(
          table.file,
          `"${field.name}" has ${field.values.length} different values, and a choice can have ${MOST_VALUES}. Leave it out of the fields: it is kept as an attribute.`,
          `“${field.name}”列有 ${field.values.length} 种不同的值，而选项最多 ${MOST_VALUES} 个。请不要将其设为标注项，它会作为属性保留。`,
        );
      }
      const named = ({ cells }: Row): string | undefined => (isBlank(cells[column]) ? undefined : cells[column]);
      return { column, field, read: field.kind === 'number' ? numbersIn(table, column) : named };
    });
}
