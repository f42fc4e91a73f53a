import { createReadStream, existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { LabError } from '../../shared/errors.ts';
import type { Task } from '../../shared/task.ts';
import { durableWrite } from '../workspace/durableWrite.ts';
import { lockWorkspace } from '../workspace/engineLock.ts';
import { DATABASE_FILE, now } from '../workspace/workspace.ts';
import { BACKUP_DATABASE, copyFiles } from './backup.ts';
import { assertSound, listSnapshots } from './snapshots.ts';

export interface Restored {
  from: string;
  /** Where the database that was there has been put. */
  replaced: string | null;
}

/**
 * Puts a backup's contents into a closed workspace, or into a new folder. Nothing is deleted.
 * @param backup A backup folder or a copy of the database; the workspace's newest daily copy if absent.
 */
export async function restore(folder: string, backup: string | undefined, task: Task): Promise<Restored> {
  const from = resolve(backup ?? newestSnapshot(folder));
  const isFolder = statSync(from).isDirectory();
  const database = isFolder ? join(from, BACKUP_DATABASE) : from;
  if (!existsSync(database)) {
    throw new LabError(
      `${from} holds no finished backup. Choose a folder that "leaflab backup" wrote.`,
      `${from} 中没有已完成的备份。请选择“leaflab backup”写入的文件夹。`,
    );
  }
  assertSound(database);

  mkdirSync(folder, { recursive: true });
  const unlock = lockWorkspace(folder);
  try {
    if (isFolder) await copyFiles(from, folder, task);
    const incoming = join(folder, `${DATABASE_FILE}.incoming`);
    await durableWrite(incoming, createReadStream(database));
    const replaced = setAside(folder);
    renameSync(incoming, join(folder, DATABASE_FILE));
    return { from, replaced };
  } finally {
    unlock();
  }
}

function newestSnapshot(folder: string): string {
  const [newest] = listSnapshots(folder);
  if (newest) return newest.path;
  throw new LabError(
    `${folder} has no daily copy of its database. Name the backup to restore.`,
    `${folder} 没有数据库的每日副本。请指定要恢复的备份。`,
  );
}

/** The write-ahead log goes with its database: left behind, SQLite would replay it into the restored one. */
function setAside(folder: string): string | null {
  const aside = resolve(folder, 'backups', `replaced-${now().replaceAll(':', '-')}.db`);
  mkdirSync(join(folder, 'backups'), { recursive: true });
  for (const suffix of ['-wal', '-shm', '']) {
    const path = join(folder, DATABASE_FILE + suffix);
    if (existsSync(path)) renameSync(path, aside + suffix);
  }
  return existsSync(aside) ? aside : null;
}
