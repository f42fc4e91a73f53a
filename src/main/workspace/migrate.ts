import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Database } from 'better-sqlite3';
import { LabError } from '../../shared/errors.ts';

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

/** Brings a database to the newest format. Each step is one transaction, after a copy of what it changes. */
export function migrate(database: Database, migrations: string[] = readMigrations()): void {
  const format = (): number => database.pragma('user_version', { simple: true }) as number;
  if (format() > migrations.length) {
    throw new LabError(
      `A newer LeafLab wrote this workspace (format ${format()}; this one reads up to ${migrations.length}). Update LeafLab to open it.`,
      `此工作区由更新版本的 LeafLab 写入（格式 ${format()}，本版本最高支持 ${migrations.length}）。请升级 LeafLab 后再打开。`,
    );
  }
  for (let from = format(); from < migrations.length; from++) {
    if (from > 0) keepCopy(database, `before-format-${from + 1}.db`);
    const step = database.transaction(() => {
      // Another process may have taken this step while we waited for the lock.
      if (format() > from) return;
      database.exec(migrations[from]);
      database.pragma(`user_version = ${from + 1}`);
    });
    step.immediate();
  }
}

function keepCopy(database: Database, name: string): void {
  const path = join(dirname(database.name), 'backups', name);
  mkdirSync(dirname(path), { recursive: true });
  rmSync(path, { force: true });
  database.prepare('VACUUM INTO ?').run(path);
}
