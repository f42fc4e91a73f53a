import { join, relative, sep, win32 } from 'node:path';
import { fileError, LabError } from '../../../shared/errors.ts';
import type { Field } from '../../../shared/fields.ts';
import { text } from '../../../shared/text.ts';
import { isWithin } from '../../paths.ts';
import { readTable } from '../../tables/readTable.ts';
import { tableNameOf } from '../../tables/registry.ts';
import { skippedNote } from '../../tables/summaryRows.ts';
import {
  findColumn,
  isFormulaError,
  LOT_HEADERS,
  otherCells,
  type Row,
  rowError,
  type Table,
} from '../../tables/table.ts';
import type { Item } from '../formats/format.ts';
import { fieldColumns } from './fieldColumns.ts';
import { foldersIn } from './pictureIndex.ts';
import { absentPicture, type ImportSource } from './source.ts';

const FILE_HEADERS =
  'file,filename,file path,path,image,image name,image file,image path,picture,photo,文件,文件名,图片,图像,图片名,路径'.split(
    ',',
  );
const CLASS_HEADERS = 'class,class name,label,category,类别,分类,标签'.split(',');

type Facts = Pick<Item, 'className' | 'lot' | 'attributes' | 'values'>;

/** What a table says of each picture, by the picture's name. */
export interface LabelTable {
  file: string;
  facts: Map<string, Facts>;
  /** In the order of their first rows. */
  classes: string[];
}

/** The table that was chosen in place of a folder, or else the folder's own labels.csv. */
export function tableIn(source: ImportSource): string | undefined {
  if (source.only && tableNameOf(source.only)) return join(source.root, source.only);
  const [name] = source.named(/^labels\.\w+$/i).filter(tableNameOf);
  const covers = (picture: string): boolean => picture.startsWith(name.replace(/[^/]*$/, ''));
  return name && source.pictures.every(covers) ? join(source.root, name) : undefined;
}

/** @param known The project's fields, which columns of their names fill unasked. */
export async function readLabelTable(
  file: string,
  source: ImportSource,
  { sheet, fields: asked = [] }: { sheet?: string; fields?: string[] } = {},
  known: Field[] = [],
): Promise<LabelTable> {
  const table = await readTable(file, { expected: FILE_HEADERS, sheet, encoding: source.encoding });
  const passedOver = skippedNote(table);
  if (passedOver) source.log.note(passedOver, table.skipped?.length);
  const columns = [FILE_HEADERS, CLASS_HEADERS, LOT_HEADERS].map((names) => findColumn(table, names));
  const [fileColumn, classColumn, lotColumn] = columns;
  if (fileColumn < 0) throw lacksFileColumn(table);
  const fields = fieldColumns(table, columns, asked, known);
  source.fields.push(...fields.map(({ field }) => field));
  const ofFields = fields.map(({ column }) => column);

  const name = isWithin(source.root, file) ? relative(source.root, file).replaceAll(sep, '/') : '';
  const named = table.rows.flatMap((row) => {
    const [reference, picture] = [row.cells[fileColumn], pictureOf(row, row.cells[fileColumn])];
    return picture ? { row, reference, picture, inPlace: liesAt(join(source.root, picture), reference) } : [];
  });
  // Once some folders in the table are the real ones, a row of another folder is about a namesake that is not here.
  const knowsFolders = named.some(({ inPlace }) => inPlace);
  const rows = new Map<string, Row>();
  for (const { row, reference, picture, inPlace } of named) {
    if (knowsFolders && inPlace === false) {
      skip(row, absentPicture(reference));
      continue;
    }
    const broken = [classColumn, lotColumn, ...ofFields].map((column) => row.cells[column] ?? '').find(isFormulaError);
    if (broken)
      throw rowError(
        table,
        row,
        `a formula gave ${broken}. Mend or clear the cell.`,
        `公式结果为 ${broken}。请修正或清空该单元格。`,
      );
    const earlier = rows.get(picture) ?? row;
    if (earlier.cells.some((cell, i) => i !== fileColumn && cell !== row.cells[i])) {
      const [en, zh] = [
        `line ${earlier.line} says otherwise of ${picture}`,
        `与第 ${earlier.line} 行对 ${picture} 的记录不一致`,
      ];
      throw rowError(table, row, `${en}. Keep one row for each picture.`, `${zh}。每张图片请只保留一行。`);
    }
    rows.set(picture, earlier);
  }
  if (rows.size === 0)
    throw source.log.failure(
      text('No row of the table names a picture in the folder.', '表格中没有一行对应文件夹里的图片。'),
    );

  const factsOf = (row: Row): Facts => ({
    className: filled(row.cells[classColumn]),
    lot: filled(row.cells[lotColumn]),
    attributes: otherCells(table, row, [...columns, ...ofFields]),
    values:
      fields.length > 0
        ? {
            file: name || file,
            written: Object.fromEntries(fields.map(({ field, read }) => [field.name, read(row) ?? ''])),
          }
        : undefined,
  });
  const facts = new Map(rows.entries().map(([picture, row]) => [picture, factsOf(row)]));
  return { file, facts, classes: [...new Set([...facts.values()].flatMap(({ className }) => className ?? []))] };

  function pictureOf(row: Row, reference: string): string | undefined {
    try {
      if (!reference) throw new LabError('The row names no file.', '该行没有文件名。');
      // A bare name can recur in several class folders.
      const className = /[/\\]/.test(reference) ? '' : row.cells[classColumn];
      return source.pictureFor(name, reference, className && `${className}/${reference}`);
    } catch (error) {
      skip(row, error);
      return undefined;
    }
  }

  function skip(row: Row, reason: unknown): void {
    source.log.skip(`${name || file}:${row.line}`, reason);
  }
}

/** A dash or N/A stands for no value, but "none" can be a class. */
function filled(cell = ''): string | undefined {
  return /^(n\/a|[-–—/]*)$/i.test(cell) ? undefined : cell;
}

/** Whether the folders of a reference are those that hold `path`; undefined if it has none. */
function liesAt(path: string, reference: string): boolean | undefined {
  const written = foldersIn(reference).filter((folder) => folder !== '..' && folder !== '');
  // Of an absolute path, only the end has come along from the other computer.
  const compared = win32.isAbsolute(reference) ? written.slice(-1) : written;
  return compared.length === 0 ? undefined : foldersIn(path).slice(-compared.length).join() === compared.join();
}

function lacksFileColumn({ file, columns }: Table): LabError {
  const present = columns.slice(0, 10).join(', ');
  return fileError(
    file,
    `No column is headed "file" (there are: ${present}). Rename the column of file names, or import without the table (--no-table).`,
    `没有名为“file”或“文件”的列（现有：${present}）。请给文件名所在的列改名，或不使用表格导入（--no-table）。`,
  );
}
