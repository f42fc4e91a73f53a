import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PYTHON } from '../../scripts/python.ts';
import { dateReader } from '../../src/main/tables/dates.ts';
import { numberReader } from '../../src/main/tables/numbers.ts';
import { readTable, readTables } from '../../src/main/tables/readTable.ts';
import { findColumn } from '../../src/main/tables/table.ts';
import { writeTable } from '../../src/main/tables/writeTable.ts';
import { LabError } from '../../src/shared/errors.ts';
import { lacksPython } from '../support/needs.ts';
import { scratchFolder } from '../support/scratch.ts';

const folder = scratchFolder();

function read(content: string | Uint8Array, expected?: string[], encoding?: string) {
  const path = join(folder, 'table.csv');
  writeFileSync(path, content);
  return readTable(path, { expected, encoding });
}

const CLEAN = 'lot,part,weight\nA1,茶梗,1.5\nA2,芽,2\n';
const gbk = (...pieces: string[]) =>
  Buffer.concat(pieces.map((piece, i) => Buffer.from(piece, i % 2 ? 'hex' : 'ascii')));

describe('reading', () => {
  test.each([
    ['a clean file', CLEAN],
    ['a byte-order mark and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
    ['old Mac line ends', CLEAN.replaceAll('\n', '\r')],
    ['UTF-16 with tabs', Buffer.from(`\ufeff${CLEAN.replaceAll(',', '\t')}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16()],
    ['semicolons and decimal commas', 'lot;part;weight\nA1;茶梗;1,5\nA2;芽;2'],
    ['a sep= line', `sep=|\n${CLEAN.replaceAll(',', '|')}`],
    ['titles and empty rows', `Spring lots,,\nChecked,May\n,,\n${CLEAN.replace('A2', '\n,,\nA2')}\n\n`],
    ['spaces and quotes', 'lot , part, "weight"\n ="A1" , "茶梗", 1.5\nA2,芽 ,２\n'],
    ['empty outer columns', CLEAN.replace(/^(.+)$/gm, ',$1,,')],
    ['a total row', `${CLEAN}合计,,3.5`],
    ['totals with a count', `${CLEAN.replace('A2', 'Total 1 lot,,1.5\nA2')}合计2批,,3.5\n共2批,,3.5`],
    ['subtotals and signatures', `${CLEAN.replace('A2', '小 计,,1.5\nA2')}绿茶小计,,2\n制表人：张三,,审核：李四`],
    ['statistics and a footnote', `${CLEAN}Max,,2\nMin,,1.5\nSD,,0.35\nWeighed on the small scale`],
    ['a title that begins like the header', `Lot,Spring 2026,Printed\n${CLEAN}`],
    ['a title on each page', `Spring lots\n${CLEAN.replace('A2', 'Spring lots\nlot,part,weight\nA2')}`],
    ['a repeated header', CLEAN.replace('A2', 'lot,part,weight\nA2')],
  ])('%s', async (_, content) => {
    const table = await read(content, ['lot']);
    const number = numberReader(table);
    expect(table.columns).toEqual(['lot', 'part', 'weight']);
    expect(table.rows.map((row) => [row.cells[0], row.cells[1], number(row, 2)])).toEqual([
      ['A1', '茶梗', 1.5],
      ['A2', '芽', 2],
    ]);
  });

  test('GBK is read unasked where the detector is sure', async () => {
    const table = await read(gbk('', 'c5fabac5', ',', 'b2fab5d8', '\nA1,', 'b0b2bbd5'));
    expect([table.columns, table.rows[0].cells]).toEqual([
      ['批号', '产地'],
      ['A1', '安徽'],
    ]);
  });

  test('a taster called Max stays, even on the last row', async () => {
    const { rows, skipped } = await read('taster,A,B\nMin,3,4\nAnn,5,6\nMax,4,7\nMean,4,5.7');
    expect(rows.map(({ cells }) => cells[0])).toEqual(['Min', 'Ann', 'Max']);
    expect(skipped).toMatchObject([{ line: 5 }]);
  });

  test.each([
    ['叶片', 'gb18030', 'd2b6c6ac'],
    ['Müller', 'windows-1252', '4dfc6c6c6572'],
    ['茶梗', 'big5', 'aff9b1f0'],
    ['é', 'utf-8', 'c3a9'],
  ])('%s in %s is a question, whose answer reads it', async (word, encoding, hex) => {
    const bytes = gbk('lot,part\nA1,', hex);
    const choice = { value: encoding, label: expect.objectContaining({ en: expect.stringContaining(word) }) };
    await expect(read(bytes)).rejects.toMatchObject({ field: 'encoding', choices: expect.arrayContaining([choice]) });
    expect((await read(bytes, [], encoding)).rows[0].cells).toEqual(['A1', word]);
  });

  test.each(['Müller', 'Mu\u0308ller', '叶', '5 µm', '3×4'])(
    '%s in UTF-8 is no question, and outranks an answer',
    async (word) => {
      for (const encoding of [undefined, 'gbk'])
        expect((await read(`lot,part\nA1,${word}`, [], encoding)).rows[0].cells[1]).toBe(word);
    },
  );

  test.skipIf(lacksPython('openpyxl'))('a formula without a saved value is a failed one', async () => {
    const path = join(folder, 'uncalculated.xlsx');
    const script = `
import openpyxl, sys
book = openpyxl.Workbook()
for row in [['lot', 'weight', 'note'], ['A1', '=2*4', 'dry'], ['A2', None, 'wet']]: book.active.append(row)
book.save(sys.argv[1])`;
    spawnSync(PYTHON, ['-c', script, path]);
    const { rows } = await readTable(path, { expected: ['lot'] });
    expect(rows.map(({ cells }) => cells[1])).toEqual(['#UNCALCULATED!', '']);
  });

  test.skipIf(lacksPython('openpyxl'))('a workbook reads as it is shown, and reckons with what it holds', async () => {
    const path = join(folder, 'shown.xlsx');
    const script = `
import datetime, openpyxl, sys
book = openpyxl.Workbook(); sheet = book.active
for row in [['Spring lots'], ['lot', 'class', 'weight', 'day'], [2026.1, 'leaf', 8.25, datetime.date(2026, 5, 3)],
            [None, None, '#DIV/0!', datetime.date(2026, 5, 1)], [7, 'bud', 0.1 + 0.2, 46145]]: sheet.append(row)
for cell, pattern in dict(D5='0', A3='0.00', A5='000', C3='0.0" kg"', D3='d/m/yy', D4='yyyy"年"m"月"').items():
    sheet[cell].number_format = pattern
sheet['D5']._style.numFmtId = 31  # A date in Chinese Excel, whose pattern no file spells out
for cells in ['A1:D1', 'A3:A4', 'B3:B4']: sheet.merge_cells(cells)
old = book.create_sheet('Old'); old.append(['lot']); old.append(['X']); old.sheet_state = 'hidden'
book.save(sys.argv[1])`;
    spawnSync(PYTHON, ['-c', script, path]);
    const table = await readTable(path, { expected: ['lot'] });
    expect(table.rows.map(({ cells }) => cells)).toEqual([
      ['2026.10', 'leaf', '8.3 kg', '3/5/26'],
      ['2026.10', 'leaf', '#DIV/0!', '2026年5月'],
      ['007', 'bud', '0.3', '2026-05-03'],
    ]);
    expect(numberReader(table)(table.rows[0], 2)).toBe(8.25);
    expect(table.rows.map(dateReader(table, 3))).toEqual(['2026-05-03', null, '2026-05-03']);
  });

  test('lines are numbered as an editor numbers them', async () => {
    const { rows } = await read('sep=,\r\nTitle\r\n\r\na,b\r\n1,"two\r\nlines"\r\n\r\n3,4');
    expect(rows.map(({ line }) => line)).toEqual([5, 8]);
  });

  test('headers match whatever their case and spacing', async () => {
    const table = await read('Notes\n\n File Name ,CLASS\na,b', ['file_name']);
    expect([findColumn(table, ['class']), findColumn(table, ['file_name']), findColumn(table, ['lot'])]).toEqual([
      1, 0, -1,
    ]);
  });

  test.each([
    ['a,b\n1,2\n3,4,5\n6,7', /Line 3: 3 cells/],
    ['a,b\n1,2\n3,"4\n5,6', /Line 3: a quotation mark/],
    ['a,b\n', /no rows/],
    ['', /no rows/],
    ['PK\x03\x04broken', /not a readable xlsx/],
    ['a,b\n\0\0,1\n', /Save it as UTF-8/],
  ])('refuses %j', (content, message) => expect(read(content)).rejects.toThrow(message));

  test('any text gives a table or a message', () =>
    fc.assert(
      fc.asyncProperty(fc.string({ unit: fc.constantFrom(...'a1,;"\t\n\r 叶='), maxLength: 40 }), async (content) => {
        const result = await read(content).catch((error) => error);
        if (!(result instanceof LabError)) expect(result.rows[0].cells).toHaveLength(result.columns.length);
      }),
      { seed: 1, numRuns: 300 },
    ));
});

describe('values', () => {
  const column = (...cells: string[]) => read(`id;value\n${cells.map((cell, i) => `${i};${cell}`).join('\n')}`);
  async function numbers(...cells: string[]) {
    const table = await column(...cells);
    return table.rows.map((row) => numberReader(table)(row, 1));
  }
  async function dates(...cells: string[]) {
    const table = await column(...cells);
    return table.rows.map(dateReader(table, 1));
  }

  test('numbers', async () => {
    expect(await numbers('1.234', '2,5', '1 234,5', '−3', 'N/A')).toEqual([1234, 2.5, 1234.5, -3, null]);
    expect(await numbers('1,234', '2.5', '1e3')).toEqual([1234, 2.5, 1000]);
    await expect(numbers('1,234')).rejects.toThrow(/Line 2.*could be 1234 or 1.234/);
    await expect(numbers('7', '0x10')).rejects.toThrow(/Line 3.*not a number/);
  });

  test('dates', async () => {
    const spellings = ['2024/4/3', '2024年4月3日', '20240403', '3.4.2024', '3-Apr-24', 'April 3, 2024', '45385'];
    expect(new Set(await dates(...spellings, '2024-04-03T08:00:00'))).toEqual(new Set(['2024-04-03']));
    expect(await dates('03/04/2024', '04/25/2024')).toEqual(['2024-03-04', '2024-04-25']);
    expect(await dates('03/04/2024', '25/04/2024')).toEqual(['2024-04-03', '2024-04-25']);
    await expect(dates('03/04/2024')).rejects.toThrow(/could be 2024-04-03 or 2024-03-04/);
  });

  test('a year of two digits comes first where nothing else fits, and is otherwise asked about', async () => {
    expect(await dates('26/5/3', '26/4/21', '26年5月4日')).toEqual(['2026-05-03', '2026-04-21', '2026-05-04']);
    const table = await column('26.05.03', '26.04.21');
    const choices = [{ value: 'ymd' }, { value: 'dmy', label: { en: '26.05.03 is 2003-05-26' } }];
    await expect(dates('26.05.03', '26.04.21')).rejects.toMatchObject({ field: 'dates', choices });
    expect(table.rows.map(dateReader(table, 1, 'ymd'))).toEqual(['2026-05-03', '2026-04-21']);
  });

  test.each([
    'May 3-5',
    '3-5 May',
    '3-5 May 2026',
    '2026年4-5月',
    '2026/4-5',
    '2026.10',
    '2026-02-30',
    'Market 3 2026',
  ])('%s is no date', async (cell) => expect(await dates(cell)).toEqual([null]));
});

describe('writing', () => {
  const rows = [
    ['=1+1', -2.5],
    ['叶, "梗"\n<b>', null],
    ['a;=1+1', 0],
    ['__proto__', 1],
    ['constructor', 2],
  ];
  const sheet = { columns: ['name', 'value'], rows };

  test.each(['csv', 'tsv', 'xlsx'])('%s reads back the same', async (extension) => {
    const path = join(folder, `out.${extension}`);
    await writeTable(path, sheet);
    const table = await readTable(path);
    expect(table.rows.map(({ cells }) => cells)).toEqual(rows.map((row) => row.map((cell) => String(cell ?? ''))));
  });

  test('CSV has the mark that Excel needs, and no formula', async () => {
    await writeTable(join(folder, 'out.csv'), sheet);
    expect(readFileSync(join(folder, 'out.csv'), 'utf8')).toMatch(/^\ufeffname,value\r\n'=1\+1,-2.5\r\n.*"a;=1\+1"/s);
  });

  test.skipIf(lacksPython('openpyxl'))('openpyxl finds text, not a formula', async () => {
    const path = join(folder, 'checked.xlsx');
    await writeTable(path, sheet);
    const script = 'import openpyxl,sys; print(*[c.data_type for c in openpyxl.load_workbook(sys.argv[1]).active[2]])';
    expect(spawnSync(PYTHON, ['-c', script, path], { encoding: 'utf8' }).stdout.trim()).toBe('s n');
  });

  test('among several sheets, one is picked by its headers or its name', async () => {
    const path = join(folder, 'book.xlsx');
    const notes = { name: 'Notes', columns: ['Read me'], rows: [['Nothing here']] };
    await writeTable(path, notes, { ...sheet, name: 'A' }, { name: 'B', columns: ['lot', 'g'], rows: [['L', 1]] });
    expect((await readTables(path)).map((table) => table.sheet)).toEqual(['A', 'B']);
    expect((await readTable(path, { expected: ['Lot'] })).sheet).toBe('B');
    expect((await readTable(path, { sheet: 'a' })).sheet).toBe('A');
    await expect(readTable(path)).rejects.toMatchObject({ field: 'sheet', choices: [{ value: 'A' }, { value: 'B' }] });
  });
});
