import { rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import type { Workspace } from '../../workspace/workspace.ts';

/** What has been read or extracted from samples, by source and sight. Deleting its file costs only time. */
export interface Cache {
  has(source: string, sight: string): boolean;
  get(source: string, sight: string): Uint8Array;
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
  const probe = database.prepare('SELECT 1 FROM tensors WHERE source = ? AND sight = ?').pluck();
  const select = database.prepare('SELECT bytes FROM tensors WHERE source = ? AND sight = ?').pluck();
  const insert = database.prepare('INSERT OR REPLACE INTO tensors VALUES (?, ?, ?)');
  return {
    has: (source, sight) => probe.get(source, sight) !== undefined,
    get: (source, sight) => select.get(source, sight) as Uint8Array,
    put: database.transaction((entries) => {
      for (const entry of entries) insert.run(...entry);
    }).immediate,
    close: () => void database.close(),
  };
}
