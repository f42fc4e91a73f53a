import { unzipSync, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import { LabError } from '../../../shared/errors.ts';
import { type Grid, MAX_ROWS, SHEET_ROWS, tooManyRows } from './table.ts';

const MAX_UNPACKED_MEGABYTES = 400;
const MAX_CELLS = 20_000_000;
/** The `e` of `<c t="e">`. */
const ERROR_TYPE = /["']e["'](?<=<(?:\w+:)?c\s[^<>]{0,99}\bt=...)/g;
/** The `r` of a row or cell, and the rest of its tag. */
const PLACE = /<(?:\w+:)?(?:c|row)\s[^<>]{0,99}?\br=["']([A-Z]*)(\d+)([^<>]*)/g;

/** Every sheet of an xlsx file. A formula gives the value or the error that was last saved for it. */
export async function parseWorkbook(bytes: Buffer): Promise<Grid[]> {
  try {
    refuseOversized(bytes);
    return (await readWorkbook(screened(bytes))).map(({ sheet, data }) => {
      if (data.length > MAX_ROWS) throw tooManyRows();
      const rows = data.map((cells, index) => ({ line: index + 1, cells: cells.map(cellText) }));
      return { sheet, rows: rows.filter(({ cells }) => cells.some(Boolean)), pointIsDecimal: true };
    });
  } catch (cause) {
    if (cause instanceof LabError) throw cause;
    throw new LabError(
      'The file is not a readable xlsx workbook. Save it again as xlsx or CSV, without a password.',
      '文件不是可读取的 xlsx 工作簿。请重新另存为不带密码的 xlsx 或 CSV。',
      { cause },
    );
  }
}

function refuseOversized(bytes: Buffer): void {
  let unpacked = 0;
  unzipSync(bytes, {
    filter({ originalSize }) {
      unpacked += originalSize;
      return false;
    },
  });
  if (unpacked <= MAX_UNPACKED_MEGABYTES * 2 ** 20) return;
  throw new LabError(
    `The workbook unpacks to more than ${MAX_UNPACKED_MEGABYTES} MB. Save the sheet as CSV.`,
    `工作簿解压后超过 ${MAX_UNPACKED_MEGABYTES} MB。请将工作表另存为 CSV。`,
  );
}

/** The workbook as the library may see it, which would read #DIV/0! as a cell left empty on purpose. */
function screened(bytes: Buffer): Buffer {
  const parts = unzipSync(bytes, { filter: ({ name }) => /\.(xml|rels)$/i.test(name) });
  for (const [name, part] of Object.entries(parts)) {
    const xml = Buffer.from(part.buffer, part.byteOffset, part.length).toString('latin1');
    refuseSprawling(xml);
    parts[name] = Buffer.from(xml.replace(ERROR_TYPE, '"str"'), 'latin1');
  }
  return Buffer.from(zipSync(parts, { level: 0 }).buffer);
}

/** The library fills the whole rectangle up to the last value, however far that has strayed. */
function refuseSprawling(xml: string): void {
  let [rows, columns] = [0, 1];
  for (const [, letters, number, rest] of xml.matchAll(PLACE)) {
    if (Number(number) > SHEET_ROWS) throw tooManyRows();
    if (!letters || rest.endsWith('/')) continue;
    const column = [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
    [rows, columns] = [Math.max(rows, Number(number)), Math.max(columns, column)];
    if (rows * columns <= MAX_CELLS) continue;
    throw new LabError(
      `With cell ${letters}${number}, a sheet spans more than ${MAX_CELLS} cells. Clear stray cells, or save it as CSV.`,
      `算上单元格 ${letters}${number}，工作表的范围超过 ${MAX_CELLS} 个单元格。请清除多余的单元格，或另存为 CSV。`,
    );
  }
}

function cellText(value: unknown): string {
  if (value instanceof Date) return value.toISOString().replace(/(T00:00:00)?\.\d+Z$/, '');
  // Excel shows 15 digits, and stores the noise of binary arithmetic beyond them.
  if (typeof value === 'number') return String(Number(value.toPrecision(15)));
  return String(value ?? '').trim();
}
