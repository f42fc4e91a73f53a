import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { inFile, LabError } from '../../../shared/errors.ts';
import { SHEET_ROWS } from './table.ts';

export type Cell = string | number | null;

export interface Sheet {
  /** The tab's name in a workbook. */
  name?: string;
  columns: string[];
  rows: Iterable<Cell[]>;
}

/**
 * Writes xlsx, TSV or CSV, by the path's extension; only a workbook takes `more` sheets.
 * Text never becomes a formula, and the file appears whole or not at all.
 */
export async function writeTable(path: string, sheet: Sheet, ...more: Sheet[]): Promise<void> {
  const draft = `${path}.${process.pid}.part`;
  const extension = extname(path).toLowerCase();
  await mkdir(dirname(path), { recursive: true });
  try {
    if (extension === '.xlsx') await writeWorkbook(draft, [sheet, ...more]);
    else await writeDelimited(draft, sheet, extension === '.tsv' ? '\t' : ',');
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw error instanceof LabError ? inFile(path, error) : error;
  }
}

function* linesOf({ columns, rows }: Sheet): Generator<Cell[]> {
  yield columns;
  for (const row of rows) yield row.map((cell) => (typeof cell === 'number' && !Number.isFinite(cell) ? null : cell));
}

async function writeDelimited(path: string, sheet: Sheet, delimiter: string): Promise<void> {
  const { stringify } = await import('csv-stringify');
  // Excel reads UTF-8 only after a byte-order mark, and in some countries splits at semicolons.
  const options = { delimiter, bom: true, escape_formulas: true, record_delimiter: '\r\n', quoted_match: /[;\t\r\n]/ };
  await pipeline(linesOf(sheet), stringify(options), createWriteStream(path));
}

async function writeWorkbook(path: string, sheets: Sheet[]): Promise<void> {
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
function safeForWorkbook(cell: Cell): Cell {
  return typeof cell === 'string' && cell in Object.prototype ? `${cell} ` : cell;
}
