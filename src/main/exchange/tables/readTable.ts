import { inFile, LabError } from '../../../shared/errors.ts';
import { upperMedian } from '../../../shared/percentiles.ts';
import { decodeText, readLimited } from '../textFile.ts';
import { type Grid, headerKey, type Row, rowError, type Table } from './table.ts';

export interface TableOptions {
  /** Headers of which the wanted table has at least one. They pick the header row, and the sheet. */
  expected?: readonly string[];
  sheet?: string;
}

const MAX_MEGABYTES = 100;
/** A last row that begins so sums the others. */
const TOTAL = /^((grand )?totals?|sum|合\s*计|总\s*计)[:：]?$/i;
const HEADER_SEARCH_ROWS = 50;
/** Zip, and the container of old or encrypted workbooks. */
const WORKBOOK_SIGNATURES = ['504b0304', 'd0cf11e0'];

/** The one table of a CSV, TSV or xlsx file. A workbook with several likely sheets needs `sheet`. */
export async function readTable(path: string, options: TableOptions = {}): Promise<Table> {
  const tables = await readTables(path, options);
  if (tables.length === 1) return tables[0];
  const sheets = tables.map(({ sheet }) => sheet).join(', ');
  throw inFile(
    path,
    new LabError(
      `Several sheets hold a table (${sheets}). Name one, or save it as a file of its own.`,
      `多个工作表都含有表格（${sheets}）。请指定其一，或将其另存为单独的文件。`,
    ),
  );
}

/** The likely tables of a file, at least one: a workbook's cover and notes sheets are left out. */
export async function readTables(path: string, { expected = [], sheet }: TableOptions = {}): Promise<Table[]> {
  const grids = await readGrids(path, sheet).catch((error) => Promise.reject(inFile(path, error)));
  const keys = new Set(expected.map(headerKey));
  const isExpected = (cells: string[]): boolean => cells.some((cell) => keys.has(headerKey(cell)));
  const tables = grids.map((grid) => tableOf(path, grid, isExpected));
  const filled = tables.filter(({ rows }) => rows.length > 0);
  const likely = [
    filled.filter(({ columns }) => isExpected(columns)),
    filled.filter(({ columns }) => columns.length > 1),
    filled,
  ].find((some) => some.length > 0);
  if (likely) return likely;
  throw inFile(path, new LabError('The table has no rows below its header.', '表格的表头下方没有数据行。'));
}

async function readGrids(path: string, sheet?: string): Promise<Grid[]> {
  const bytes = await readLimited(path, MAX_MEGABYTES);
  if (!WORKBOOK_SIGNATURES.includes(bytes.toString('hex', 0, 4))) {
    const { parseDelimited } = await import('./delimited.ts');
    return [parseDelimited(await decodeText(bytes))].filter(({ rows }) => rows.length > 0);
  }
  const { parseWorkbook } = await import('./workbook.ts');
  const grids = (await parseWorkbook(bytes)).filter(({ rows }) => rows.length > 0);
  const chosen = grids.filter((grid) => sheet === undefined || grid.sheet?.toLowerCase() === sheet.toLowerCase());
  if (chosen.length > 0 || grids.length === 0) return chosen;
  const sheets = grids.map((grid) => grid.sheet).join(', ');
  throw new LabError(
    `No sheet is named "${sheet}". Choose from: ${sheets}.`,
    `没有工作表“${sheet}”。可选：${sheets}。`,
  );
}

function tableOf(file: string, grid: Grid, isExpected: (cells: string[]) => boolean): Table {
  const start = headerIndex(grid.rows.slice(0, HEADER_SEARCH_ROWS), isExpected);
  const header = grid.rows[start].cells;
  // Pasted or printed tables repeat their header.
  const body = grid.rows.slice(start + 1).filter(({ cells }) => header.some((name, i) => name && cells[i] !== name));
  if (TOTAL.test(body.at(-1)?.cells.find(Boolean) ?? '')) body.pop();
  const used = [...header.keys()].filter((i) => header[i] || body.some(({ cells }) => cells[i]));
  const table = {
    ...grid,
    file,
    columns: used.map((i) => header[i].replace(/\s+/g, ' ')),
    rows: body.map(({ line, cells }) => ({ line, cells: used.map((i) => cells[i] ?? '') })),
  };
  const overlong = body.find((row) => reach(row) > header.length);
  if (!overlong) return table;
  throw rowError(
    table,
    overlong,
    `${reach(overlong)} cells stand under ${header.length} headers. Put text that contains the separator in quotes.`,
    `有 ${reach(overlong)} 个单元格，表头却只有 ${header.length} 列。含分隔符的文字请加引号。`,
  );
}

/** Titles and notes above a table are narrower than its rows, or have few of their cells filled. */
function headerIndex(rows: Row[], isExpected: (cells: string[]) => boolean): number {
  const usualReach = upperMedian(rows.map(reach));
  const usualFill = upperMedian(rows.map(fill));
  const isWide = (row: Row): boolean => reach(row) >= usualReach && fill(row) > usualFill / 2;
  const tests = [
    (row: Row) => isExpected(row.cells) && isWide(row),
    (row: Row) => isExpected(row.cells),
    (row: Row) => isWide(row) && row.line <= rows[rows.length >> 1].line,
  ];
  return tests.map((test) => rows.findIndex(test)).find((index) => index >= 0) ?? 0;
}

function reach({ cells }: Row): number {
  return cells.findLastIndex(Boolean) + 1;
}

function fill({ cells }: Row): number {
  return cells.filter(Boolean).length;
}
