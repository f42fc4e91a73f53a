import { unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import { LabError } from '../../../shared/errors.ts';
import { type Grid, MAX_ROWS, tooManyRows } from './table.ts';

const MAX_UNPACKED_MEGABYTES = 400;

/** Every sheet of an xlsx file. A formula gives the value that was last saved for it. */
export async function parseWorkbook(bytes: Buffer): Promise<Grid[]> {
  try {
    refuseOversized(bytes);
    return (await readWorkbook(bytes)).map(({ sheet, data }) => {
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

function cellText(value: unknown): string {
  if (value instanceof Date) return value.toISOString().replace(/(T00:00:00)?\.\d+Z$/, '');
  // Excel shows 15 digits, and stores the noise of binary arithmetic beyond them.
  if (typeof value === 'number') return String(Number(value.toPrecision(15)));
  return String(value ?? '').trim();
}
