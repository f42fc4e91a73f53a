import { isMissing } from './numbers.ts';
import { type Row, rowError, type Table } from './table.ts';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const DAY_MS = 86_400_000;
/** Day 0 of Excel's serial dates, for those after February 1900. */
const EXCEL_EPOCH = Date.UTC(1899, 11, 30);

/** Whether a cell holds a date in any spelling. */
export function isDate(cell: string): boolean {
  return readings(cell).some(Boolean);
}

/**
 * Reads a column of dates as YYYY-MM-DD; a missing one is null. `03/04/2024` could be either
 * order, so the column's other dates decide, and it is refused if they do not.
 */
export function dateReader(table: Table, column: number): (row: Row) => string | null {
  const all = table.rows.map(({ cells }) => readings(cells[column] ?? ''));
  const orders = [0, 1].filter((order) => all.every((dates) => dates[order] || !dates[1 - order]));
  return (row) => {
    const cell = row.cells[column] ?? '';
    if (isMissing(cell)) return null;
    const dates = readings(cell);
    const possible = [...new Set(dates)].filter((date) => date !== undefined);
    if (possible.length === 1) return possible[0];
    if (possible.length === 2 && orders.length === 1) return possible[orders[0]];
    const [en, zh] =
      possible.length === 0
        ? ['is not a date', '不是日期']
        : [`could be ${possible.join(' or ')}`, `可能是 ${possible.join(' 或 ')}`];
    throw rowError(
      table,
      row,
      `"${cell}" ${en}. Write it as 2024-04-30.`,
      `“${cell}”${zh}。请写成 2024-04-30 的形式。`,
    );
  };
}

/** The date if days come before months, and if they come after. */
function readings(cell: string): (string | undefined)[] {
  const day = cell
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[t ,]+\d{1,2}:\d\d.*$/, '')
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3');
  const certain = (date?: string): (string | undefined)[] => [date, date];
  if (/^[2-6]\d{4}([.,]\d+)?$/.test(day)) {
    return certain(new Date(EXCEL_EPOCH + Number.parseInt(day, 10) * DAY_MS).toISOString().slice(0, 10));
  }
  const parts = day.match(/\d+/g) ?? [];
  const [first, second, third] = parts.map(Number);
  const yearFirst = parts[0]?.length === 4 || day.includes('年');
  const month = MONTHS.findIndex((name) => day.includes(name)) + 1;
  if (month > 0 && parts.length === 2) {
    return certain(yearFirst ? isoDate(first, month, second) : isoDate(second, month, first));
  }
  if (parts.length !== 3) return [];
  if (yearFirst) return certain(isoDate(first, second, third));
  // Nobody writes the month first between dots.
  if (day.includes('.')) return certain(isoDate(third, second, first));
  return [isoDate(third, second, first), isoDate(third, first, second)];
}

function isoDate(year: number, month: number, day: number): string | undefined {
  // Two-digit years turn over at 69, as in POSIX.
  const fullYear = year >= 100 ? year : year + (year < 69 ? 2000 : 1900);
  const date = new Date(Date.UTC(fullYear, month - 1, day));
  const exists = fullYear >= 1800 && fullYear < 2200 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? date.toISOString().slice(0, 10) : undefined;
}
