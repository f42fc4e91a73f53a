// A package is read into a scratch database before any workspace is touched. Our own migrations make that database, in
// the package's format, and then bring it to the present one: so the schema checks every row, an older package stays
// readable for as long as an older workspace does, and a package has no SQL of its own.
import { statSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import Database, { type Statement } from 'better-sqlite3';
import { z } from 'zod';
import { inFile, LabError } from '../../../shared/errors.ts';
import { type Task, throttled } from '../../../shared/task.ts';
import { text } from '../../../shared/text.ts';
import { hashedFilesOf } from '../../bundle/manifest.ts';
import { hashOf } from '../../hash.ts';
import { readMigrations } from '../../workspace/migrate.ts';
import { type ArchiveEntry, damagedPackage, HEADING, MOST_MEGABYTES, readArchive, verified } from './archive.ts';
import * as is from './checks.ts';
import { type CarriedRow, replaceAt } from './rule.ts';
import { keyOf, PackageScope } from './scope.ts';
import { CARRIED } from './tables.ts';

const headingSchema = z.object({ format: z.int().positive() });
const rowsSchema = z.array(z.record(z.string(), z.union([z.string(), z.number(), z.null(), z.literal(true)])));

/** A package's rows, checked. The system deletes the file behind them when they are closed, or the process ends. */
export class Staged {
  readonly database = new Database('');
  readonly #statements = new Map<string, Statement<unknown[], CarriedRow>>();

  constructor() {
    // Merging notes ids here while it steps through a table.
    this.database.unsafeMode().pragma('foreign_keys = OFF');
    this.database.exec(`PRAGMA journal_mode = OFF; BEGIN;
      CREATE TEMP TABLE files (hash TEXT PRIMARY KEY, bytes INTEGER) WITHOUT ROWID;
      CREATE TEMP TABLE ids (target TEXT, theirs, ours, PRIMARY KEY (target, theirs)) WITHOUT ROWID`);
  }

  sql(source: string): Statement<unknown[], CarriedRow> {
    const statement = this.#statements.get(source) ?? this.database.prepare<unknown[], CarriedRow>(source);
    this.#statements.set(source, statement);
    return statement;
  }

  get project(): CarriedRow {
    return this.sql('SELECT * FROM projects').get() as CarriedRow;
  }

  close(): void {
    this.database.close();
  }
}

export async function stagePackage(path: string, task: Task): Promise<Staged> {
  const staged = new Staged();
  try {
    await load(staged, path, task);
    task.report({ stage: text('Checking the records', '正在核对记录') });
    checkRelations(staged);
    checkValues(staged);
    return staged;
  } catch (error) {
    staged.close();
    task.signal.throwIfAborted();
    const { code = '', message } = Object(error);
    const isOfComputer = /^(E[A-Z]+$|SQLITE_(FULL|IOERR|CANTOPEN|NOMEM))/.test(code);
    const detail = String(message)
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .slice(0, 160);
    throw inFile(path, error instanceof LabError || isOfComputer ? error : damagedPackage(detail));
  }
}

function whole({ name, size, content }: ArchiveEntry, megabytes: number): Promise<Buffer> {
  if (size > megabytes * 2 ** 20) throw new Error(`${name} is over ${megabytes} MB`);
  return buffer(content as AsyncIterable<Uint8Array>);
}

async function formatIn(entry: ArchiveEntry | undefined, newest: number): Promise<number> {
  if (entry?.name !== HEADING) throw new Error(`no ${HEADING}`);
  const { format } = headingSchema.parse(JSON.parse(String(await whole(entry, 1))));
  if (format <= newest) return format;
  throw new LabError(
    `A newer LeafLab wrote this package (format ${format}; this one reads up to ${newest}). Update LeafLab to import it.`,
    `此项目包由更新版本的 LeafLab 生成（格式 ${format}，本版本最高支持 ${newest}）。请升级 LeafLab 后再导入。`,
  );
}

async function load(staged: Staged, path: string, task: Task): Promise<void> {
  const { database } = staged;
  const [migrations, entries] = [readMigrations(), readArchive(path)];
  const progress = { stage: text('Checking the package', '正在校验项目包'), done: 0, total: statSync(path).size };
  const report = throttled(task.report);
  try {
    const format = await formatIn((await entries.next()).value, migrations.length);
    for (const migration of migrations.slice(0, format)) database.exec(migration);
    // Rows come with all that triggers would do to them. A later migration expects to find the triggers.
    const triggers = staged.sql("SELECT name, sql FROM sqlite_schema WHERE type = 'trigger'").all();
    for (const { name } of triggers) database.exec(`DROP TRIGGER ${name}`);

    let blob: Buffer | undefined;
    for await (const entry of entries) {
      task.signal.throwIfAborted();
      progress.done += entry.size;
      report(progress);
      const [, folder, name] = entry.name.match(/^(rows|originals)\/(\w+)$/) ?? [];
      if (entry.name === 'blob') blob = await whole(entry, MOST_MEGABYTES.blob);
      else if (folder === 'rows') insertRows(staged, name, await whole(entry, MOST_MEGABYTES.rows), blob);
      else if (folder === 'originals') await checkFile(staged, name, entry);
      else throw new Error(`unknown entry ${entry.name}`);
      if (folder) blob = undefined;
    }
    for (const { sql } of triggers) database.exec(String(sql));
    for (const migration of migrations.slice(format)) database.exec(migration);
  } finally {
    await entries.return(undefined);
  }
}

const COLUMNS = `SELECT c.name FROM pragma_table_list t, pragma_table_info(t.name) c
  WHERE t.schema = 'main' AND t.type = 'table' AND t.strict AND t.name = ?`;

function insertRows(staged: Staged, table: string, bytes: Buffer, blob?: Buffer): void {
  const known = new Set(
    staged
      .sql(COLUMNS)
      .all(table)
      .map(({ name }) => name),
  );
  const rows = rowsSchema.parse(JSON.parse(String(bytes)));
  const columns = Object.keys(rows[0] ?? {});
  const strange = columns.find((column) => !known.has(column));
  if (known.size === 0 || strange !== undefined) throw new Error(`unknown ${table}.${strange}`);
  const insert = staged.database.prepare(`INSERT INTO main.${table} (${columns}) VALUES (${columns.map(() => '?')})`);
  for (const row of rows) {
    if (Object.keys(row).join() !== columns.join()) throw new Error(`uneven rows in ${table}`);
    insert.run(Object.values(row).map((value) => (value === true ? blob : value)));
    // Or a small file could repeat one blob until the disk is full.
    if (Object.values(row).includes(true)) blob = undefined;
  }
}

async function checkFile(staged: Staged, hash: string, { content, size }: ArchiveEntry): Promise<void> {
  for await (const _ of verified(content, hash, () => new Error(`wrong hash of ${hash}`)));
  staged.sql('INSERT INTO files VALUES (?, ?)').run(hash, size);
}

function checkRelations(staged: Staged): void {
  const faults = {
    'not one project': 'SELECT 1 WHERE (SELECT count(*) FROM projects) != 1',
    'a record refers to one that is absent': 'SELECT 1 FROM pragma_foreign_key_check',
    'a file is absent': 'SELECT hash, bytes FROM originals EXCEPT SELECT hash, bytes FROM files',
  };
  for (const [fault, sql] of Object.entries(faults)) if (staged.sql(sql).get()) throw new Error(fault);
}

function checkValues(staged: Staged): void {
  const { references } = new PackageScope(staged.database, Number(staged.project.id));
  const tables = { ...CARRIED, travelled: { checks: { history: is.history }, unsound: undefined } };
  for (const [table, { checks = {}, unsound }] of Object.entries(tables)) {
    const schema = z.object(checks);
    const inJson = references[table]?.filter(({ path }) => path.length > 0) ?? [];
    for (const row of table === 'run_files' ? [] : staged.sql(`SELECT * FROM ${table}`).iterate()) {
      const [issue] = schema.safeParse(row).error?.issues ?? [];
      if (issue) throw new Error(`bad ${[table, ...issue.path].join('.')}`);
      for (const { column, path, table: target } of inJson) {
        replaceAt(JSON.parse(String(row[column])), path, (id) => {
          // 0 refers to nothing: a finder's "piece" is no class of the project.
          if (id !== 0 && !staged.sql(`SELECT 1 FROM ${target} WHERE ${keyOf(target)} = ?`).get(id))
            throw new Error(`${table}.${column} refers to absent ${target}`);
        });
      }
    }
    if (unsound && staged.sql(`SELECT 1 FROM ${table} WHERE ${unsound}`).get()) throw new Error(`bad ${table}`);
  }
  for (const { id, manifest } of staged.sql('SELECT id, manifest FROM runs').iterate()) {
    for (const { file, sha256 } of hashedFilesOf(JSON.parse(String(manifest)))) {
      const held = staged.sql('SELECT bytes FROM run_files WHERE run_id = ? AND name = ?').get(id, file);
      if (!held || hashOf(held.bytes as Uint8Array) !== sha256) throw new Error(`wrong hash of ${file}`);
    }
  }
}
