import { existsSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { inFile } from '../../shared/errors.ts';
import { flush } from '../workspace/durableWrite.ts';
import type { Workspace } from '../workspace/workspace.ts';

const DAYS_KEPT = 14;
const DAILY = /^\d{4}-\d\d-\d\d\.db$/;

export interface Snapshot {
  path: string;
  takenAt: string;
  bytes: number;
}

/** Throws unless the file is a sound database. */
export function assertSound(path: string): void {
  try {
    const copy = new Database(path, { readonly: true });
    try {
      if (copy.pragma('quick_check(1)', { simple: true }) !== 'ok') throw { code: 'SQLITE_CORRUPT' };
    } finally {
      copy.close();
    }
  } catch (error) {
    throw inFile(path, error);
  }
}

/** Copies the database as of one moment, while others write. A damaged copy never replaces a sound one. */
export async function copyDatabase(workspace: Workspace, path: string): Promise<void> {
  const partial = `${path}.partial`;
  rmSync(partial, { force: true });
  try {
    workspace.database.prepare('VACUUM INTO ?').run(partial);
    assertSound(partial);
    await flush(partial);
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}

/** The workspace's own daily copies of its database, newest first. Originals need none: they never change. */
export function listSnapshots(folder: string): Snapshot[] {
  const backups = join(folder, 'backups');
  return (existsSync(backups) ? readdirSync(backups) : [])
    .filter((name) => DAILY.test(name))
    .sort()
    .reverse()
    .map((name) => {
      const { mtime, size } = statSync(join(backups, name));
      return { path: join(backups, name), takenAt: mtime.toISOString(), bytes: size };
    });
}

/** Renews today's copy, and drops those beyond the newest fourteen. */
export async function takeSnapshot(workspace: Workspace): Promise<{ path: string }> {
  const path = join(workspace.subfolder('backups'), `${new Date().toLocaleDateString('sv')}.db`);
  await copyDatabase(workspace, path);
  for (const old of listSnapshots(workspace.folder).slice(DAYS_KEPT)) rmSync(old.path);
  return { path };
}
