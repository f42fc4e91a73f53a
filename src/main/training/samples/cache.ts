import { rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import type { Workspace } from '../../workspace/workspace.ts';

/** What has been read or extracted from samples, by source and sight. Deleting its file costs only time. */
export interface Cache {
  has(source: string, sights: readonly string[]): boolean[];
  get(source: string, sights: readonly string[]): Uint8Array[];
  put(entries: [source: string, sight: string, bytes: Uint8Array][]): void;
  close(): void;
}

function connect(file: string): Database.Database {
  const database = new Database(file, { timeout: 30_000 });
  try {
    database.pragma('journal_mode = WAL');
    database.pragma('synchronous = NORMAL');
    return database.exec(
      'CREATE TABLE IF NOT EXISTS tensors (source TEXT, sight TEXT, bytes BLOB, PRIMARY KEY (source, sight))',
    );
  } catch (error) {
    database.close();
    if (!/^SQLITE_(CORRUPT|NOTADB)/.test(Object(error).code)) throw error;
    for (const suffix of ['', '-wal', '-shm']) rmSync(file + suffix, { force: true });
    return connect(file);
  }
}

export function openCache(workspace: Workspace): Cache {
  const database = connect(join(workspace.subfolder('cache'), 'features.db'));
  // One statement for all, in the order of the list: each would lock and unlock the file.
  const eachOf = (column: string): Database.Statement =>
    database.prepare(`SELECT ${column} FROM json_each(?) LEFT JOIN tensors ON source = ? AND sight = value`).pluck();
  const [probe, select] = [eachOf('sight IS NOT NULL'), eachOf('bytes')];
  const insert = database.prepare('INSERT OR REPLACE INTO tensors VALUES (?, ?, ?)');
  return {
    has: (source, sights) => probe.all(JSON.stringify(sights), source).map(Boolean),
    get: (source, sights) => select.all(JSON.stringify(sights), source) as Uint8Array[],
    put: database.transaction((entries) => {
      for (const entry of entries) insert.run(...entry);
    }).immediate,
    close: () => void database.close(),
  };
}
