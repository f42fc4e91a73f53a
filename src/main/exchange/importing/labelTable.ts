import { join, relative, sep } from 'node:path';
import { inFile, LabError } from '../../../shared/errors.ts';
import { text } from '../../../shared/text.ts';
import type { Item } from '../formats/format.ts';
import { readTable } from '../tables/readTable.ts';
import { findColumn, LOT_HEADERS, otherCells, type Row, rowError, type Table } from '../tables/table.ts';
import { extensionOf } from './readers.ts';
import type { Source } from './source.ts';
import { isWithin } from './walk.ts';

const FILE_HEADERS =
  'file,filename,file path,path,image,image name,image file,image path,picture,photo,文件,文件名,图片,图像,图片名,路径'.split(
    ',',
  );
const CLASS_HEADERS = 'class,class name,label,category,类别,分类,标签'.split(',');

type Facts = Pick<Item, 'className' | 'lot' | 'attributes'>;

/** What a table says of each picture, by the picture's name. */
export interface LabelTable {
  file: string;
  facts: Map<string, Facts>;
  /** In the order of their first rows. */
  classes: string[];
}

export function isTable(name: string): boolean {
  return ['csv', 'tsv', 'xlsx'].includes(extensionOf(name));
}

/** The table that was chosen in place of a folder, or else the folder's own labels.csv. */
export function tableIn(source: Source): string | undefined {
  if (source.only && isTable(source.only)) return join(source.root, source.only);
  const [name] = source.named(/^labels\.(csv|tsv|xlsx)$/i);
  const covers = (picture: string): boolean => picture.startsWith(name.replace(/[^/]*$/, ''));
  return name && source.pictures.every(covers) ? join(source.root, name) : undefined;
}

export async function readLabelTable(file: string, source: Source): Promise<LabelTable> {
  const table = await readTable(file, { expected: FILE_HEADERS });
  const columns = [FILE_HEADERS, CLASS_HEADERS, LOT_HEADERS].map((names) => findColumn(table, names));
  const [fileColumn, classColumn, lotColumn] = columns;
  if (fileColumn < 0) throw lacksFileColumn(table);

  const name = isWithin(source.root, file) ? relative(source.root, file).replaceAll(sep, '/') : '';
  const rows = new Map<string, Row>();
  for (const row of table.rows) {
    const picture = pictureOf(row, row.cells[fileColumn]);
    if (!picture) continue;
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
    throw source.ledger.failure(
      text('No row of the table names a picture in the folder.', '表格中没有一行对应文件夹里的图片。'),
    );

  const factsOf = (row: Row): Facts => ({
    className: row.cells[classColumn] || undefined,
    lot: row.cells[lotColumn] || undefined,
    attributes: otherCells(table, row, columns),
  });
  const classes = new Set(
    rows
      .values()
      .map(({ cells }) => cells[classColumn])
      .filter(Boolean),
  );
  return {
    file,
    classes: [...classes],
    facts: new Map(rows.entries().map(([picture, row]) => [picture, factsOf(row)])),
  };

  function pictureOf(row: Row, reference: string): string | undefined {
    try {
      if (!reference) throw new LabError('The row names no file.', '该行没有文件名。');
      // A bare name can recur in several class folders.
      return source.pictureFor(
        name,
        reference,
        ...(row.cells[classColumn] ? [`${row.cells[classColumn]}/${reference}`] : []),
      );
    } catch (error) {
      source.ledger.skip(`${name || file}:${row.line}`, error);
      return undefined;
    }
  }
}

function lacksFileColumn({ file, columns }: Table): LabError {
  const present = columns.slice(0, 10).join(', ');
  return inFile(
    file,
    new LabError(
      `No column is headed "file" (there are: ${present}). Rename the column of file names, or import without the table (--no-table).`,
      `没有名为“file”或“文件”的列（现有：${present}）。请给文件名所在的列改名，或不使用表格导入（--no-table）。`,
    ),
  );
}
