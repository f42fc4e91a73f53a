import { existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import Database, { type Statement } from 'better-sqlite3';
import { inFile, LabError } from '../../shared/errors.ts';
import { migrate } from './migrate.ts';

export const DATABASE_FILE = 'leaflab.db';

/** A lab's folder: one database, originals by content hash, and caches that can be deleted. */
export class Workspace {
  readonly folder: string;
  readonly database: Database.Database;
  readonly #statements = new Map<string, Statement>();
  #transaction: ((work: () => unknown) => unknown) | undefined;

  /** Opens the workspace in `folder`, making it first if `create` allows. */
  constructor(folder: string, { create = false }: { create?: boolean } = {}) {
    this.folder = resolve(folder);
    try {
      this.database = connect(this.folder, create);
    } catch (error) {
      throw inFile(this.folder, error);
    }
  }

  /** A folder inside the workspace, made if missing. Whatever lies under `cache` can be made again. */
  subfolder(...names: string[]): string {
    const path = join(this.folder, ...names);
    mkdirSync(path, { recursive: true });
    return path;
  }

  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.#prepare(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.#prepare(sql).all(...values) as Row[];
  }

  /** @returns The number of rows changed. */
  run(sql: string, ...values: unknown[]): number {
    return this.#prepare(sql).run(...values).changes;
  }

  /** @returns The new row's id. The table and column names must be ours, never a user's. */
  insert(table: string, row: Record<string, unknown>): number {
    const columns = Object.keys(row);
    const sql = `INSERT INTO ${table} (${columns.join(', ')}) VALUES (${columns.map(() => '?').join(', ')})`;
    return Number(this.#prepare(sql).run(Object.values(row)).lastInsertRowid);
  }

  /** All or nothing. Other processes wait to write meanwhile, so keep it short. */
  transact<Result>(work: () => Result): Result {
    this.#transaction ??= this.database.transaction((inner: () => unknown) => inner()).immediate;
    return this.#transaction(work) as Result;
  }

  close(): void {
    this.database.close();
  }

  #prepare(sql: string): Statement {
    const statement = this.#statements.get(sql) ?? this.database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}

export function now(): string {
  return new Date().toISOString();
}

function connect(folder: string, create: boolean): Database.Database {
  const file = join(folder, DATABASE_FILE);
  if (create) mkdirSync(folder, { recursive: true });
  else if (!existsSync(file)) {
    throw new LabError(
      'There is no workspace here. Check the path, or make one with "leaflab import" or "leaflab demo".',
      '此处没有工作区。请检查路径，或用“leaflab import”或“leaflab demo”新建。',
    );
  }
  const database = new Database(file, { timeout: 30_000 });
  try {
    database.pragma('journal_mode = WAL');
    // With WAL's default, a power cut can undo what was already acknowledged.
    database.pragma('synchronous = FULL');
    database.pragma('foreign_keys = ON');
    migrate(database);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}
