import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Database } from 'better-sqlite3';
import { LabError } from '../../shared/errors.ts';
import { moveSync } from '../durableWrite.ts';

/** The SQL of each format in turn: a numbered folder, with a file for each feature. A released folder never changes. */
export function readMigrations(): string[] {
  const root = fileURLToPath(new URL('migrations', import.meta.url));
  const list = (folder: string): string[] =>
    readdirSync(folder)
      .sort()
      .map((name) => join(folder, name));
  return list(root).map((folder) =>
    list(folder)
      .map((file) => readFileSync(file, 'utf8'))
      .join('\n'),
  );
}

export const formatOf = (database: Database): number => database.pragma('user_version', { simple: true }) as number;

export function assertReadable(database: Database, newest: number = readMigrations().length): void {
  const format = formatOf(database);
  if (format <= newest) return;
  throw new LabError(
    `A newer LeafLab wrote this workspace (format ${format}; this one reads up to ${newest}). Update LeafLab to open it.`,
    `此工作区由更新版本的 LeafLab 写入（格式 ${format}，本版本最高支持 ${newest}）。请升级 LeafLab 后再打开。`,
  );
}

/** Brings a database to the newest format. Each step is one transaction, after a copy of what it changes. */
export function migrate(database: Database, migrations: string[] = readMigrations()): void {
  assertReadable(database, migrations.length);
  const first = formatOf(database);
  const checksKeys = database.pragma('foreign_keys', { simple: true });
  for (let from = first; from < migrations.length; from++) {
    if (first > 0) keepCopy(database, from);
    const step = database.transaction(() => {
      // Another process may have taken this step while we waited for the lock.
      if (formatOf(database) > from) return;
      database.exec(migrations[from]);
      // An earlier format's cached files would never be read again, nor make room.
      if (first > 0) rmSync(join(dirname(database.name), 'cache'), { recursive: true, force: true, maxRetries: 5 });
      database.pragma(`user_version = ${from + 1}`);
    });
    // Dropping a table in order to make it anew would otherwise delete the rows that refer to it.
    database.pragma('foreign_keys = OFF');
    try {
      step.immediate();
    } finally {
      database.pragma(`foreign_keys = ${checksKeys}`);
    }
  }
}

function keepCopy(database: Database, format: number): void {
  const path = join(dirname(database.name), 'backups', `before-format-${format + 1}.db`);
  const partial = `${path}.${randomUUID()}.partial`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    database.prepare('VACUUM INTO ?').run(partial);
    if (formatOf(database) === format) moveSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}
