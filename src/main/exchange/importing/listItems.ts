import { posix } from 'node:path';
import { text } from '../../../shared/text.ts';
import type { AnnotatedShape, Format, Item } from '../formats/format.ts';
import { isPseudoClass } from '../formats/reading.ts';
import { onceEach } from '../formats/shapes.ts';
import type { LabelTable } from './labelTable.ts';
import { extensionOf } from './readers.ts';
import type { ImportSource } from './source.ts';

const OTHER_PICTURES = ['gif', 'heic', 'heif', 'avif', 'jxl', 'jp2', 'svg', 'psd', 'dng', 'cr2', 'cr3', 'nef', 'arw'];
const UNSUPPORTED = text(
  'LeafLab reads JPEG, PNG, TIFF, BMP and WebP. Save the picture as one of these.',
  'LeafLab 可读取 JPEG、PNG、TIFF、BMP 和 WebP。请另存为其中一种格式。',
);
const ARCHIVE = text('This is an archive. Unpack it, and import the folder.', '这是压缩包。请先解压，再导入文件夹。');
const UNANNOTATED = text('Pictures without annotations, imported unlabelled', '没有标注、按未标注导入的图片');
const ELSEWHERE = text(
  'Pictures left out, in folders that no annotation refers to',
  '所在文件夹未被任何标注引用、未导入的图片',
);
const UNLISTED = text('Pictures that the table does not list', '表格中未列出的图片');
const OVERRULED = text("Pictures that took the table's class in place of their own", '改用表格中类别的图片');
const OWN_CLASS = text("Pictures that took the chosen folder's name as their class", '以所选文件夹名称为类别的图片');

/** Reports the files that a user may expect to be imported, and that cannot be. */
export function skipUnreadable({ files, only, log }: ImportSource): void {
  for (const name of only ? [only] : files) {
    if (OTHER_PICTURES.includes(extensionOf(name))) log.skip(name, UNSUPPORTED);
    if (['zip', '7z', 'rar', 'tar', 'gz'].includes(extensionOf(name))) log.skip(name, ARCHIVE);
  }
}

/** Every picture to import, with what its annotations and the table say. `classes` fills as they are declared. */
export async function* listItems(
  source: ImportSource,
  format: Format,
  table: LabelTable | undefined,
  classes: Set<string>,
): AsyncGenerator<Item> {
  const declared = new Set<string>();
  const tableClasses = new Set(table?.classes.map((name) => name.toLowerCase()));
  const folders = new Set(source.pictures.values().flatMap((name) => name.split('/').slice(0, -1)));
  if (source.ownClass) folders.add(source.ownClass);
  // Where a table gives the classes, a folder such as "day 1" is none.
  const isClass = (name: string): boolean =>
    format.holdsShapes || tableClasses.size === 0 || tableClasses.has(name.toLowerCase()) || !folders.has(name);
  let taken = 0;

  for await (const item of withUnannotated(format.read(source, declared), source)) {
    if (declared.size > taken) for (const name of declared.values().drop(taken).filter(isClass)) classes.add(name);
    taken = declared.size;
    const own = item.className && isClass(item.className) ? item.className : undefined;
    const facts = table?.facts.get(item.name);
    if (table && !facts && source.only && !format.holdsShapes) continue;
    if (table && !facts) source.log.note(UNLISTED);
    const className = facts?.className ?? own;
    if (own && own.toLowerCase() !== className?.toLowerCase()) source.log.note(OVERRULED);
    if (own && own === source.ownClass && !facts?.className) source.log.note(OWN_CLASS);
    yield {
      ...item,
      shapes: item.shapes && realShapes(item.shapes, source),
      className,
      lot: facts?.lot,
      values: facts?.values ?? item.values,
      attributes: { ...item.attributes, ...facts?.attributes },
    };
  }
}

function realShapes(shapes: AnnotatedShape[], { log }: ImportSource): AnnotatedShape[] {
  return onceEach(shapes, log).map(({ className, ...shape }) => ({
    ...shape,
    className: isPseudoClass(className ?? '') ? undefined : className,
  }));
}

/** Adds the pictures not yet labelled, but not the masks and previews that sets keep in other folders. */
async function* withUnannotated(items: AsyncIterable<Item>, source: ImportSource): AsyncGenerator<Item> {
  const seen = new Set<string>();
  for await (const item of items) {
    seen.add(item.name);
    yield item;
  }
  if (source.only || seen.size === 0) return;
  const folders = new Set(seen.values().map((name) => posix.dirname(name)));
  for (const name of source.pictures.filter((picture) => !seen.has(picture))) {
    const belongs = folders.has(posix.dirname(name)) || /(^|\/)(jpeg)?images\//i.test(name);
    source.log.note(belongs ? UNANNOTATED : ELSEWHERE);
    if (belongs) yield { name, shapes: [] };
  }
}
