import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { LabError } from '../../shared/errors.ts';
import type { Task } from '../../shared/task.ts';
import { text } from '../../shared/text.ts';
import { durableWrite, move, remove } from '../durableWrite.ts';
import { hashOf } from '../hash.ts';
import { isWithin } from '../paths.ts';
import { databaseIn, reading, withDatabase } from '../workspace/databaseFile.ts';
import { makeDestination } from '../workspace/destination.ts';
import { lockForUse } from '../workspace/engineLock.ts';
import { describeFaults } from './check.ts';
import { copyOriginals, copyOtherFiles, isTheSystems } from './copyFiles.ts';
import { copyDatabase } from './snapshots.ts';

/** Names the workspace that a backup is of, so that one is never written over anything else. */
const MARKER = 'backup-of.txt';

/** Under another name than the workspace's own, so that nobody works in a backup by mistake. */
export const BACKUP_DATABASE = 'leaflab.backup.db';

const FAULTS_NAMED = 5;

export interface BackedUp {
  path: string;
  files: number;
}

/**
 * Writes a whole copy of a workspace into `out`, or brings an earlier one there up to date. The workspace may be in
 * use, of an older format, or on a disk that takes no writes. Fails if an original is lost, after copying all the rest.
 */
export async function backUp(workspace: string, out: string, task: Task): Promise<BackedUp> {
  const [folder, path] = [resolve(workspace), resolve(out)];
  const database = databaseIn(folder);
  assertOutside(folder, path);
  makeDestination(path);
  const names = readdirSync(path).filter((name) => !isTheSystems(name) && !isUnfinished(name));
  if (names.length > 0 && !names.includes(MARKER)) throw occupied(path);

  const unlock = lockForUse(folder);
  // The database is copied first, so that every file it names exists, and takes its place last, once they have arrived.
  const pending = join(path, `${BACKUP_DATABASE}.${process.pid}.partial`);
  try {
    task.report({ stage: text('Copying the database', '正在复制数据库') });
    await copyDatabase(database, pending);
    await claim(path, identify(database, pending));
    const { count, faults } = await copyOriginals(pending, folder, path, task);
    const others = await copyOtherFiles(folder, path, task);
    const problems = reading(pending, (copy) => describeFaults(copy, folder, faults));
    await move(pending, join(path, BACKUP_DATABASE));
    if (problems.length === 0) return { path, files: count + others };
    const named = problems.slice(0, FAULTS_NAMED);
    throw new LabError(
      `The backup in ${path} is not whole: it holds all but ${problems.length} of the stored files.\n${named.map(({ en }) => en).join('\n')}`,
      `${path} 中的备份不完整：缺少 ${problems.length} 个文件，其余均已备份。\n${named.map(({ zh }) => zh).join('\n')}`,
    );
  } finally {
    await remove(pending);
    unlock();
  }
}

const isUnfinished = (name: string): boolean =>
  name.includes('.partial') && [BACKUP_DATABASE, MARKER].some((ours) => name.startsWith(ours));

function assertOutside(folder: string, path: string): void {
  const real = (some: string): string =>
    existsSync(some) || some === dirname(some) ? realpathSync(some) : join(real(dirname(some)), basename(some));
  if (!isWithin(real(folder), real(path))) return;
  throw new LabError(
    `${path} is inside the workspace. Choose a folder elsewhere, best on another disk.`,
    `${path} 位于工作区内。请另选文件夹，最好在另一块磁盘上。`,
  );
}

/**
 * The workspace's identity, which its first backup gives it. That comes from the database's file, so that it is the
 * same next time even if the disk does not let it be stored.
 */
function identify(file: string, copy: string): string {
  const select = "SELECT value ->> '$' FROM settings WHERE name = 'identity'";
  const stored = reading(copy, (database) => database.prepare<[], string>(select).pluck().get());
  if (stored) return stored;
  const { ino, birthtimeMs } = statSync(file);
  const identity = hashOf(JSON.stringify([file, ino, birthtimeMs]));
  const insert = "INSERT OR IGNORE INTO settings VALUES ('identity', ?)";
  const store = (path: string): unknown =>
    withDatabase(path, (database) => database.prepare(insert).run(JSON.stringify(identity)));
  store(copy);
  try {
    store(file);
  } catch {
    // Full or read-only.
  }
  return identity;
}

async function claim(path: string, identity: string): Promise<void> {
  const marker = join(path, MARKER);
  if (!existsSync(marker)) await durableWrite(marker, identity);
  else if (readFileSync(marker, 'utf8') !== identity) throw occupied(path);
}

const occupied = (path: string): LabError =>
  new LabError(
    `${path} holds something other than a backup of this workspace. Choose a new or empty folder.`,
    `${path} 中已有其他内容，并非本工作区的备份。请选择新的或空的文件夹。`,
  );
