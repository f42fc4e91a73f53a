import { createReadStream, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';
import { fileError, LabError } from '../../../shared/errors.ts';
import { throttled } from '../../../shared/task.ts';
import { text } from '../../../shared/text.ts';
import { assertDestination } from '../../workspace/destination.ts';
import { formatOf } from '../../workspace/migrate.ts';
import type { JobContext } from '../../workspace/operation.ts';
import { type Folder, type Original, originalPath } from '../../workspace/originals.ts';
import { getProject } from '../../workspace/projects.ts';
import { type ArchiveEntry, HEADING, MOST_MEGABYTES, readArchive, verified, writeArchive } from './archive.ts';
import { inBatches } from './batches.ts';
import { binnedIn, stampBinned } from './binned.ts';
import { History } from './history.ts';
import { type CarriedRow, carriedColumns } from './rule.ts';
import { PackageScope } from './scope.ts';
import { CARRIED } from './tables.ts';

export interface PackageReport {
  out: string;
  project: string;
  bytes: number;
  images: number;
  runs: number;
  reports: number;
}

const ROWS_AN_ENTRY = 2 ** 20;
/** A smaller file is read in one call. */
const STREAMED_BYTES = 2 ** 20;

export async function exportProject(context: JobContext, projectId: number, out: string): Promise<PackageReport> {
  const { workspace, signal } = context;
  const { name } = getProject(workspace, projectId);
  assertDestination(dirname(out), 'out');
  await assertReplaceable(out);
  const database = new Database(workspace.database.name, { readonly: true, timeout: 30_000 });
  try {
    const scope = new PackageScope(database, projectId);
    const count = (table: string): number =>
      Number(
        database
          .prepare(`SELECT count(*) ${scope.from(table)}`)
          .pluck()
          .get(),
      );
    context.report({ stage: text('Noting what has changed', '正在记录改动') });
    await inBatches(workspace, stampRows(context, database, scope, projectId), signal);

    // Everything is read as of one moment, while others work on.
    database.exec('BEGIN');
    const [report, total] = [throttled(context.report), count('originals')];
    function* entries(): Generator<ArchiveEntry> {
      yield entryOf(HEADING, JSON.stringify({ format: formatOf(database), project: name }));
      for (const [table, rule] of Object.entries(CARRIED)) {
        const select = (sql: string): Iterable<CarriedRow> => database.prepare<[], CarriedRow>(sql).iterate();
        yield* entriesOf(table, select(`SELECT ${carriedColumns(rule)} ${scope.from(table)}`), rule.stays);
        if (!rule.key) continue;
        const keys = `SELECT ${rule.key} ${scope.from(table)}${table === 'captures' ? ` UNION ${binnedIn(projectId)}` : ''}`;
        yield* entriesOf(
          'travelled',
          select(`SELECT * FROM travelled WHERE target = '${table}' AND row_id IN (${keys})`),
        );
        signal.throwIfAborted();
      }
      let done = 0;
      for (const original of database.prepare<[], Original>(`SELECT * ${scope.from('originals')}`).iterate()) {
        signal.throwIfAborted();
        report({ stage: text('Exporting', '正在导出'), done: done++, total });
        yield entryOfOriginal(workspace, original);
      }
    }
    await writeArchive(out, entries());
    const [images, reports] = [count('captures'), count('reports')];
    const runs = Number(
      database
        .prepare(`SELECT count(*) ${scope.from('runs')} AND version > 0`)
        .pluck()
        .get(),
    );
    return { out, project: name, bytes: statSync(out).size, images, runs, reports };
  } finally {
    database.close();
  }
}

/** Only an earlier package gives way. */
async function assertReplaceable(out: string): Promise<void> {
  const held = statSync(out, { throwIfNoEntry: false });
  if (!held || (held.isFile() && held.size === 0)) return;
  const entries = readArchive(out);
  const first = await entries.next().catch(() => undefined);
  await entries.return(undefined);
  if (first?.value?.name === HEADING) return;
  throw fileError(
    out,
    'Something that is not a project package is there already. Choose another name for the file.',
    '该位置已有内容，且不是项目包。请换一个文件名。',
  );
}

/** Gives each row that leaves a uid, and a stamp for what has changed in it. */
function* stampRows(
  { workspace }: JobContext,
  database: Database.Database,
  scope: PackageScope,
  projectId: number,
): Generator {
  const history = new History(workspace);
  for (const [table, rule] of Object.entries(CARRIED)) {
    if (!rule.key) continue;
    const columns = [rule.key, ...(rule.facets ?? []).flatMap((facet) => facet.columns)];
    const present = `SELECT ${columns} FROM ${table} WHERE ${rule.key} = ?`;
    for (const id of database
      .prepare(`SELECT ${rule.key} ${scope.from(table)}`)
      .pluck()
      .iterate()) {
      const row = workspace.get<CarriedRow>(present, id);
      if (row) yield history.keep(table, rule, row, history.of(table, rule, row), projectId);
    }
  }
  for (const id of database.prepare<[], number>(binnedIn(projectId)).pluck().iterate())
    yield stampBinned(workspace, history, projectId, id);
}

function entryOf(name: string, content: string | Uint8Array, megabytes = MOST_MEGABYTES.rows): ArchiveEntry {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  if (bytes.length <= megabytes * 2 ** 20) return { name, size: bytes.length, content: [bytes] };
  throw new LabError(
    `One record (${name}) is larger than the ${megabytes} MB that a package takes.`,
    `有一条记录（${name}）超过项目包的 ${megabytes} MB 上限。`,
  );
}

/** Rows as JSON arrays. A row's blob is the entry before it, and `true` stands in its place. */
function* entriesOf(table: string, rows: Iterable<CarriedRow>, instead?: CarriedRow): Generator<ArchiveEntry> {
  let [lines, length] = [[] as string[], 0];
  const take = (): ArchiveEntry => {
    const entry = entryOf(`rows/${table}`, `[${lines.join(',\n')}]`);
    [lines, length] = [[], 0];
    return entry;
  };
  for (const row of rows) {
    const column = Object.keys(row).find((name) => row[name] instanceof Uint8Array);
    if (column) yield entryOf('blob', row[column] as Uint8Array, MOST_MEGABYTES.blob);
    length += lines[lines.push(JSON.stringify({ ...row, ...instead, ...(column && { [column]: true }) })) - 1].length;
    if (column || length > ROWS_AN_ENTRY) yield take();
  }
  if (lines.length > 0) yield take();
}

function entryOfOriginal(workspace: Folder, { hash, bytes }: Original): ArchiveEntry {
  const path = originalPath(workspace, hash);
  const fault = (): LabError =>
    fileError(
      path,
      'This stored file is missing or altered, so nothing was exported. "leaflab check" names its capture: import that again, or delete it.',
      '此已存储的文件已丢失或被改动，因此未导出。“leaflab check”会列出对应的图片，请重新导入或将其删除。',
    );
  if (statSync(path, { throwIfNoEntry: false })?.size !== bytes) throw fault();
  const content = bytes < STREAMED_BYTES ? [readFileSync(path)] : createReadStream(path, { highWaterMark: 2 ** 19 });
  return { name: `originals/${hash}`, size: bytes, content: verified(content, hash, fault) };
}
