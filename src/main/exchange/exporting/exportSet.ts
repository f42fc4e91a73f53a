import { appendFileSync, writeFileSync } from 'node:fs';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { fileError } from '../../../shared/errors.ts';
import type { Field } from '../../../shared/fields.ts';
import { UNWATCHED } from '../../../shared/task.ts';
import { type Text, text } from '../../../shared/text.ts';
import { type Cell, writeTable } from '../../tables/writeTable.ts';
import { decodePicture, inspectPicture, orientationOf } from '../../vision/decode.ts';
import { encodePicture } from '../../vision/encode.ts';
import type { JobContext } from '../../workspace/operation.ts';
import { readOriginal } from '../../workspace/originals.ts';
import { COMPANION_FILE } from '../formats/companion.ts';
import type { ExportCapture, ExportDataset, ExportFolder } from '../formats/format.ts';
import { FORMATS, type FormatName } from '../formats/registry.ts';
import { withoutExtension } from '../importing/pictureIndex.ts';
import { extensionOf, readerFor } from '../importing/readers.ts';
import { TransferLog, type TransferNotes } from '../transferLog.ts';
import { attributeCells, type CaptureRow, type ExportSource, fieldCells } from './captureRows.ts';
import { CANNOT_CARRY, pictureLine, projectLine } from './companionLines.ts';
import { withParts } from './exportParts.ts';
import { SafeNames } from './safeNames.ts';

export interface ExportReport extends TransferNotes {
  /** The folder or file that was written. */
  out: string;
  images: number;
  objects: number;
  /** What the format has no place for. */
  cannotCarry?: Text[];
}

interface StoredPicture {
  bytes: Uint8Array;
  extension: string;
}

/** Pictures being read and checked while an earlier one is written. */
const READ_AHEAD = 4;
const UPRIGHT = text('Pictures with an EXIF rotation, saved upright as PNG', '带 EXIF 旋转、已转正并另存为 PNG 的图片');
const RENAMED = text('Pictures renamed, because their name was taken or unsafe', '因重名或文件名不合法而改名的图片');
const VALUES_DROPPED = text(
  'Pictures whose pieces differ in a field, which only COCO, CVAT and labelme keep',
  '各物料标注项取值不同的图片（仅 COCO、CVAT、labelme 可保留）',
);
const PARTS_UNCHECKED = text('Pictures whose parts may not all be marked', '局部区域可能尚未标全的图片');

/** Writes a project into a new or empty folder, which a failure or a cancel leaves empty. */
export async function exportSet(
  context: JobContext,
  project: ExportSource,
  format: FormatName,
  out: string,
): Promise<ExportReport> {
  await mkdir(out, { recursive: true });
  if ((await readdir(out)).length > 0) {
    throw fileError(
      out,
      'The folder is not empty. Choose a new or empty one.',
      '文件夹不是空的。请选择新的或空的文件夹。',
    );
  }
  const created = new Set<string>();
  try {
    return await writeSet(context, project, format, out, created);
  } catch (error) {
    for (const name of created) await rm(join(out, name), { recursive: true, force: true });
    throw error;
  }
}

async function writeSet(
  context: JobContext,
  project: ExportSource,
  format: FormatName,
  out: string,
  created: Set<string>,
): Promise<ExportReport> {
  const log = new TransferLog();
  const { attributes } = project;
  const writer = await FORMATS[format].load();
  const { holdsShapes, holdsValues, write } = writer;
  const listsClass = !holdsShapes;
  // What is read off the class comes back with it.
  const fields = project.fields.filter(({ byClass }) => !byClass);
  const listed = holdsValues && project.subject !== 'whole' ? [] : fields;
  const folders = new Set<string>();
  const rows: Cell[][] = [];
  const addLine = (line: object): void => appendFileSync(join(out, COMPANION_FILE), `${JSON.stringify(line)}\n`);
  let objects = 0;

  const target: ExportFolder = {
    log,
    async write(name, content) {
      const path = join(out, name);
      created.add(name.split('/')[0]);
      if (!folders.has(dirname(path))) await mkdir(dirname(path), { recursive: true });
      folders.add(dirname(path));
      // For small files, one blocking call is several times quicker than three trips to the thread pool.
      if (typeof content === 'string' || content instanceof Uint8Array) writeFileSync(path, content, { flag: 'wx' });
      else await writeFile(path, content, { flag: 'wx' });
    },
    async addPicture(name, sample, count) {
      const { bytes, className, lot, cells, shapes } = sample;
      context.signal.throwIfAborted();
      await target.write(name, bytes);
      addLine(pictureLine(context.workspace, project, writer, { file: name, sample, written: count }));
      rows.push([name, ...(listsClass ? [className ?? null] : []), lot, ...cells]);
      objects += project.subject === 'whole' ? 0 : count - shapes.filter(({ isPart }) => isPart).length;
    },
  };
  const written = { ...project, fields, partClasses: holdsShapes ? project.partClasses : [] };
  created.add(COMPANION_FILE);
  addLine(projectLine(written, writer));
  await write(datasetOf(context, written, listed, log), target);
  if (rows.length === 0)
    throw log.failure(
      text(
        'Nothing was exported: the project has no picture for this format.',
        '未导出任何内容：项目中没有可按此格式导出的图片。',
      ),
    );
  // No annotation format has a place for lots, without which a later training run could not split honestly.
  await writeTable(join(out, 'labels.csv'), {
    columns: ['file', ...(listsClass ? ['class'] : []), 'lot', ...listed.map(({ name }) => name), ...attributes],
    rows,
  });
  return { out, images: rows.length, objects, cannotCarry: CANNOT_CARRY, ...log.account };
}

/** @param listed The fields that go to labels.csv, because no shape can carry them. */
function datasetOf(context: JobContext, project: ExportSource, listed: Field[], log: TransferLog): ExportDataset {
  const { workspace } = context;
  const names = new SafeNames();
  const isWhole = project.subject === 'whole';
  const hasParts = project.partClasses.length > 0;

  async function load(row: CaptureRow): Promise<[CaptureRow, StoredPicture | undefined]> {
    const picture = readOriginal(workspace, row.hash).then((bytes) => uprightPicture(bytes, row.name, log));
    return [row, await picture.catch((error) => void log.skip(row.name, error))];
  }

  function sampleOf(row: CaptureRow, { bytes, extension }: StoredPicture): ExportCapture {
    const stem = readerFor(row.name) ? withoutExtension(row.name) : row.name;
    const name = names.claim(stem, `.${extension}`);
    if (withoutExtension(name) !== stem) log.convert(RENAMED);
    const cells = fieldCells(row.objects, listed);
    if (
      listed.some(({ name }, at) => cells[at] === null && row.objects.some(({ values }) => Object.hasOwn(values, name)))
    )
      log.convert(VALUES_DROPPED);
    const pieces = isWhole ? [] : row.objects;
    if (hasParts && !row.partsDone && row.objects.length > 0) log.note(PARTS_UNCHECKED);
    return {
      capture: row,
      name,
      bytes,
      width: row.width,
      height: row.height,
      className: isWhole ? row.objects[0]?.className : undefined,
      shapes: hasParts ? withParts(project, row, pieces) : pieces,
      empty: row.state === 'empty',
      lot: row.lot,
      cells: [...cells, ...attributeCells(row, project.attributes)],
    };
  }

  return {
    subject: project.subject,
    classes: [...new Set([...project.classes, ...project.partClasses].map(({ name }) => name))],
    fields: project.fields,
    async *samples() {
      const rows = Readable.from(project.rows(context), { highWaterMark: 1 });
      for await (const [row, picture] of rows.map(load, { concurrency: READ_AHEAD }))
        if (picture) yield sampleOf(row, picture);
    },
    outlines: () => project.rows(UNWATCHED).flatMap(({ objects }) => objects.map(({ outline }) => outline)),
  };
}

async function uprightPicture(bytes: Uint8Array, name: string, log: TransferLog): Promise<StoredPicture> {
  if ((await orientationOf(bytes)) > 1) {
    log.convert(UPRIGHT);
    return { bytes: await encodePicture(await decodePicture(bytes), 'png'), extension: 'png' };
  }
  const isPictureName = /^(jpe?g|png|bmp|tiff?|webp)$/.test(extensionOf(name));
  return {
    bytes,
    extension: isPictureName ? name.slice(name.lastIndexOf('.') + 1) : (await inspectPicture(bytes)).format,
  };
}
