import { unzipSync } from 'fflate';
import { readXlsx } from 'hucre/xlsx';
import { format, getFormatDateInfo } from 'numfmt';
import { LabError } from '../../shared/errors.ts';
import { type Cell, type Grid, linesOf, MAX_ROWS, type OutputSheet, type Row, tooManyRows } from './table.ts';

type Worksheet = Awaited<ReturnType<typeof readXlsx>>['sheets'][number];

/** Where Excel's own sheets end. */
const SHEET_ROWS = 1_048_576;
const MAX_UNPACKED_MEGABYTES = 100;
/** Formats that show no fixed text: Excel rounds these to fit the column, or spells them as the PC's region does. */
const UNFIXED_FORMAT = /^general$|0E[-+]0|^m\/d\/yyyy( h:mm)?$|^mm-dd-yy$|^\[\$-(F800|x-sysdate)\]/i;
/** Programs other than spreadsheets save a formula without its value. That is a failed formula, not an empty cell. */
const UNCALCULATED = '#UNCALCULATED!';

/** Every sheet of an xlsx file. A formula gives the value or the error that was last saved for it. */
export async function parseWorkbook(bytes: Buffer): Promise<Grid[]> {
  try {
    refuseOversized(bytes);
    return (await readXlsx(bytes, { readStyles: true })).sheets.map(gridOf);
  } catch (cause) {
    if (cause instanceof LabError) throw cause;
    throw new LabError(
      'The file is not a readable xlsx workbook. Clear any stray cells far from the table, and save it again as xlsx or CSV, without a password.',
      '文件不是可读取的 xlsx 工作簿。请清除远离表格的多余单元格，再另存为不带密码的 xlsx 或 CSV。',
      { cause },
    );
  }
}

function refuseOversized(bytes: Buffer): void {
  let unpacked = 0;
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!name.includes('/media/')) unpacked += originalSize;
      return false;
    },
  });
  if (unpacked <= MAX_UNPACKED_MEGABYTES * 2 ** 20) return;
  throw new LabError(
    `The workbook unpacks to more than ${MAX_UNPACKED_MEGABYTES} MB. Save the sheet as CSV.`,
    `工作簿解压后超过 ${MAX_UNPACKED_MEGABYTES} MB。请将工作表另存为 CSV。`,
  );
}

function gridOf(sheet: Worksheet): Grid {
  const rows = new Map<number, Required<Row>>();
  for (const [y, values] of sheet.rows.entries()) {
    const texts = values.map((value, x) => {
      const cell = sheet.cells?.get(`${y},${x}`);
      return textsOf(value ?? (cell?.type === 'formula' ? UNCALCULATED : null), cell?.style?.numFmt);
    });
    const row = { line: y + 1, cells: texts.map(([shown]) => shown), stored: texts.map(([, stored]) => stored) };
    if (row.cells.some(Boolean)) rows.set(y, row);
  }
  if (rows.size > MAX_ROWS) throw tooManyRows();
  // A merged cell stands beside each of its rows. One merged across columns is a heading, and stays in the first.
  for (const { startRow, endRow, startCol: x } of sheet.merges ?? []) {
    const top = rows.get(startRow);
    for (let y = startRow + 1; top?.cells[x] && y <= Math.min(endRow, sheet.rows.length); y++) {
      const row = rows.get(y);
      if (row) [row.cells[x], row.stored[x]] = [top.cells[x], top.stored[x]];
    }
  }
  return {
    sheet: sheet.name,
    hidden: sheet.hidden || sheet.veryHidden,
    rows: [...rows.values()],
    pointIsDecimal: true,
  };
}

function textsOf(value: unknown, pattern = 'General'): [shown: string, stored: string] {
  const stored = plainText(value);
  if (UNFIXED_FORMAT.test(pattern) || !(typeof value === 'number' || value instanceof Date)) return [stored, stored];
  const shown = format(pattern, value, { ignoreTimezone: true, throws: false, invalid: stored }).trim();
  if (typeof value === 'number') return [shown, stored];
  // Excel makes a whole date of a typed month, or of "3-5", and hides the parts that it made up.
  const { year, day } = getFormatDateInfo(pattern);
  return [shown, year && day ? stored : shown];
}

function plainText(value: unknown): string {
  if (value instanceof Date) return value.toJSON()?.replace(/(T00:00:00)?\.\d+Z$/, '') ?? '#NUM!';
  // Excel shows 15 digits, and stores the noise of binary arithmetic beyond them.
  if (typeof value === 'number') return String(Number(value.toPrecision(15)));
  return String(value ?? '').trim();
}

export async function writeWorkbook(path: string, sheets: OutputSheet[]): Promise<void> {
  const { default: write } = await import('write-excel-file/node');
  const tabs = sheets.map((sheet) => {
    const data = Array.from(linesOf(sheet).take(SHEET_ROWS + 1), (row) => row.map(safeForWorkbook));
    if (data.length > SHEET_ROWS) {
      throw new LabError(
        `A sheet holds at most ${SHEET_ROWS} rows. Export as CSV instead.`,
        `一个工作表最多 ${SHEET_ROWS} 行。请改为导出 CSV。`,
      );
    }
    const columns = sheet.columns.map((name) => ({ width: Math.max(12, name.length + 2) }));
    return { data, columns, sheet: sheet.name?.replace(/[\\/?*[\]:']/g, ' ').slice(0, 31), stickyRowsCount: 1 };
  });
  await write(tabs).toFile(path);
}

/** The library keeps its strings as keys of a plain object, where `constructor` and its like corrupt the file. */
export function safeForWorkbook<Value extends Cell>(cell: Value): Value | string {
  return typeof cell === 'string' && cell in Object.prototype ? `${cell} ` : cell;
}
