import { join, resolve } from 'node:path';
import { FieldError, LabError } from '../../../shared/errors.ts';
import { findByName, unknownName } from '../../../shared/names.ts';
import { type Subject, segmentationSchema } from '../../../shared/segmentation.ts';
import { text } from '../../../shared/text.ts';
import { capturesNamed } from '../../store/captures.ts';
import { tableNameOf } from '../../tables/registry.ts';
import { findingOf } from '../../workspace/finders.ts';
import type { JobContext } from '../../workspace/operation.ts';
import { findProject, type Project } from '../../workspace/projects.ts';
import { ownClass } from '../formats/folderClasses.ts';
import type { Format, Item } from '../formats/format.ts';
import { recognise } from '../formats/recognise.ts';
import { FORMATS, type FormatName } from '../formats/registry.ts';
import { TransferLog, type TransferNotes } from '../transferLog.ts';
import { Companion } from './companion.ts';
import { judgeSubject } from './judgeSubject.ts';
import { readLabelTable, tableIn } from './labelTable.ts';
import { listItems, skipUnreadable } from './listItems.ts';
import { prepareAll } from './prepareAll.ts';
import type { Prepared, ReadRequest } from './readers.ts';
import { classKey, type ImportCounts, Recorder } from './recorder.ts';
import { areMadeOfParts, separateParts } from './separateParts.ts';
import { type ImportSource, openSource } from './source.ts';

export interface ImportRequest {
  paths: string[];
  /** The project's name. It is made if missing. */
  project: string;
  subject?: Subject;
  format?: FormatName;
  /** A label table's path, or false to ignore the folder's own. */
  table?: string | false;
  /** False where the name of a folder of pictures that is imported alone is not their class. */
  folderClass?: boolean;
  /** Shapes of these classes are parts of the pieces that hold them. */
  parts?: string[];
  /** The label table's columns that are label fields. */
  fields?: string[];
  /** Of the label table. */
  sheet?: string;
  encoding?: string;
  /** Takes just the picture of this name, with the class and lot that the whole set gives it. */
  only?: string;
}

export interface ImportReport extends ImportCounts, TransferNotes {
  projectId: number;
  format: FormatName;
  subject: Subject;
  table: string | null;
  classes: Record<string, number>;
  parts: Record<string, number>;
  fields: ReturnType<Recorder['fields']['report']>;
}

/** Each commit waits for the disk, and holds other writers up. */
const BATCH = { captures: 250, objects: 5000, milliseconds: 1000 };
/** How many items may be read ahead to learn what a set's pictures show. */
const PEEK = 50;
const NOTHING = text('Nothing was imported: no usable picture was found.', '未导入任何内容：没有找到可用的图片。');

/** After a cancel or a failure, what was finished stays, and the same import goes on from there. */
export async function importSet(context: JobContext, request: ImportRequest): Promise<ImportReport> {
  context.report({ stage: text('Looking for files', '正在查找文件') });
  const log = new TransferLog();
  const source = await openSource(request, log, context.signal);
  skipUnreadable(source);
  const format = request.format ?? (await recognise(source));
  if (source.only && format === 'folders' && !tableNameOf(source.only)) throw unrecognised(source.only, log);
  const tableFile = request.table ? resolve(request.table) : request.table === undefined && tableIn(source);
  if (!tableFile && request.fields?.length && format === 'folders') throw lacksTable();
  const existing = findProject(context.workspace, request.project);
  const companion = await Companion.of(source);
  const exported = companion?.project;
  source.fields.push(...(exported?.fields ?? []));
  const known = [
    ...(existing?.fields ?? []),
    ...source.fields.map(({ name, kind }) => ({ id: 0, name, kind, classes: [] })),
  ];
  const table = tableFile ? await readLabelTable(tableFile, source, request, known) : undefined;

  const reader = await FORMATS[format].load();
  if (format === 'folders' && request.folderClass !== false)
    source.ownClass = ownClass(source, existing?.classes.map(({ name }) => name) ?? []);
  const classes = new Set<string>();
  const parts = [
    ...(request.parts ?? []),
    ...partNamesOf(existing),
    ...(exported?.parts ?? []).filter((name) => !findByName(exported?.classes ?? [], name)),
  ];
  const items = withParts(listItems(source, reader, table, classes), parts);
  const first = await readAhead(items, classes, request.parts, existing);
  if (first.length === 0) throw log.failure(NOTHING);

  if (existing && request.subject && request.subject !== existing.subject) throw otherSubject(existing);
  const subject = existing?.subject ?? request.subject ?? exported?.subject ?? (await subjectOf(source, reader, first));
  const project = existing
    ? findingOf(context.workspace, existing)
    : { subject, segmentation: segmentationSchema.parse(areMadeOfParts(first) ? { branched: true } : {}) };

  async function* orders(): AsyncGenerator<ReadRequest> {
    for (const some of [first, items]) {
      for await (const given of some) {
        if (context.signal.aborted) return;
        const item = companion?.restored(given, subject) ?? given;
        if (request.only && item.name !== request.only) continue;
        if (
          existing &&
          item.exported?.isCutOut &&
          companion?.captureOf(context.workspace, existing.id, item.exported)
        ) {
          recorder.counts.duplicates++;
          continue;
        }
        if (subject === 'whole' && item.shapes?.length) throw shapesInWhole(request.project);
        const rows = existing ? capturesNamed(context.workspace, existing.id, item.name.normalize('NFC')) : [];
        const path = join(source.root, item.name);
        yield { folder: context.workspace.folder, path, project, item, known: rows.map(({ hash }) => hash) };
      }
    }
  }

  const recorder = new Recorder(
    context,
    {
      name: request.project,
      subject,
      segmentation: project.segmentation,
      parts,
      namesParts: Boolean(request.parts?.length),
      fields: source.fields,
      companion,
    },
    log,
  );
  recorder.projectId = existing?.id ?? 0;
  try {
    for await (const batch of batches(orders(), request.only ? 1 : source.pictures.length, log, context))
      recorder.record(batch, classes);
  } finally {
    recorder.close();
  }
  context.signal.throwIfAborted();
  if (recorder.counts.images + recorder.counts.duplicates === 0) throw log.failure(NOTHING);
  return {
    projectId: recorder.projectId,
    format,
    subject,
    table: table?.file ?? null,
    ...recorder.counts,
    classes: recorder.classCounts(),
    parts: recorder.partCounts(),
    fields: recorder.fields.report(recorder.projectId),
    ...log.account,
  };
}

/** A project's classes of part need not be named again, unless its pieces have a class of the same name. */
function partNamesOf(project?: Project): string[] {
  const ofPieces = new Set(project?.classes.map(({ name }) => classKey(name)));
  return (project?.partClasses ?? []).map(({ name }) => name).filter((name) => !ofPieces.has(classKey(name)));
}

async function* withParts(items: AsyncIterable<Item>, names: string[]): AsyncGenerator<Item> {
  const keys = new Set(names.map(classKey));
  for await (const item of items) yield separateParts(item, (name) => keys.has(classKey(name)));
}

/** The first items, and on until each of the `wanted` classes has shown itself, so that a misspelt one imports nothing. */
async function readAhead(
  items: AsyncIterator<Item>,
  declared: Set<string>,
  wanted: string[] = [],
  project?: Project,
): Promise<Item[]> {
  const first: Item[] = [];
  const seen = new Set(project?.partClasses.map(({ name }) => name));
  const unseen = (): string | undefined =>
    wanted.find((name) => ![...seen, ...declared].some((other) => classKey(other) === classKey(name)));
  while (first.length < PEEK || unseen()) {
    const { value, done } = await items.next();
    if (done) break;
    first.push(value);
    for (const { className } of [...(value.shapes ?? []), ...(value.parts ?? [])]) if (className) seen.add(className);
  }
  const missing = unseen();
  if (missing === undefined || first.length === 0) return first;
  const { en, zh } = unknownName(text('class of shape', '形状类别'), missing, seen.union(declared)).text;
  throw new FieldError('parts', en, zh);
}

async function* batches(
  orders: AsyncIterable<ReadRequest>,
  count: number,
  log: TransferLog,
  { report }: JobContext,
): AsyncGenerator<[Item, Prepared][]> {
  let batch: [Item, Prepared][] = [];
  let [done, objects, since] = [0, 0, performance.now()];
  for await (const [{ item }, outcome] of prepareAll(orders, count)) {
    if ('failed' in outcome) {
      yield batch;
      throw new LabError(outcome.failed.en, outcome.failed.zh);
    }
    if ('skipped' in outcome) log.skip(item.name, outcome.skipped);
    else {
      batch.push([item, outcome.prepared]);
      objects += outcome.prepared.objects.length;
    }
    done++;
    report({ stage: text('Importing', '正在导入'), done, total: Math.max(done, count) });
    if (batch.length < BATCH.captures && objects < BATCH.objects && performance.now() - since < BATCH.milliseconds)
      continue;
    yield batch;
    [batch, objects, since] = [[], 0, performance.now()];
  }
  yield batch;
}

async function subjectOf(source: ImportSource, format: Format, first: Item[]): Promise<Subject> {
  const outlined = first.filter(({ shapes }) => shapes?.length);
  const hasParts = first.some(({ parts }) => parts);
  if (!format.holdsShapes || (hasParts && outlined.length === 0)) return judgeSubject(source);
  // Among loose pieces, a large leaf can pass for a tray and its spots for the pieces.
  if (hasParts && outlined.every(({ shapes }) => shapes?.length === 1)) return 'single';
  const onlyTagged = first.some(({ className }) => className) && first.every(({ shapes }) => !shapes?.length);
  return onlyTagged ? 'whole' : 'many';
}

function unrecognised(file: string, log: TransferLog): LabError {
  return log.failure(
    text(
      `${file} is not a picture, a label table, or an annotation file in a known format.`,
      `${file} 不是图片、标注表，也不是已知格式的标注文件。`,
    ),
  );
}

function lacksTable(): FieldError {
  return new FieldError(
    'fields',
    'Fields are columns of a label table, and there is none. Name the table too.',
    '标注项取自标注表的列，但没有标注表。请同时指定表格。',
  );
}

function otherSubject({ name, subject }: Project): LabError {
  return new LabError(
    `The project "${name}" has the subject "${subject}". Leave the subject out, or import into a new project.`,
    `项目“${name}”的拍摄对象是“${subject}”。请不要另行指定，或导入到新项目。`,
  );
}

function shapesInWhole(project: string): LabError {
  return new LabError(
    `These annotations have shapes, but "${project}" labels whole pictures. Import them into a project of loose pieces (subject "many").`,
    `这些标注含有形状，而项目“${project}”标注的是整张图片。请导入到散料项目（拍摄对象为“many”）。`,
  );
}
