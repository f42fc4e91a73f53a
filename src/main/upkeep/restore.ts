import { createReadStream, existsSync, mkdirSync, statSync, utimesSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { LabError } from '../../shared/errors.ts';
import type { Task } from '../../shared/task.ts';
import { text } from '../../shared/text.ts';
import type { Restored } from '../../shared/upkeep.ts';
import { durableWrite, move, remove } from '../durableWrite.ts';
import { samePath } from '../paths.ts';
import { assertNotCut, DATABASE_FILE, reading, WorkspaceFault } from '../workspace/databaseFile.ts';
import { withSoleUse } from '../workspace/engineLock.ts';
import { scriptUser } from '../workspace/logbook.ts';
import { BACKUP_DATABASE } from './backup.ts';
import { emptyAgain } from './bin.ts';
import { carryOverRecords } from './carryOverRecords.ts';
import { describeFaults } from './check.ts';
import { copyOriginals, copyOtherFiles } from './copyFiles.ts';
import { copyDatabase, dailySnapshots, timedCopy } from './snapshots.ts';

/** @param backup A backup folder or a copy of the database; the workspace's newest daily copy if absent. */
export function findBackup(folder: string, backup: string | undefined): { from: string; database: string } {
  const from = resolve(backup ?? newestSnapshot(folder));
  const database = statSync(from).isDirectory() ? join(from, BACKUP_DATABASE) : from;
  if (!existsSync(database)) {
    throw new LabError(
      `${from} holds no finished backup. Choose a folder that LeafLab backed up to.`,
      `${from} 中没有已完成的备份。请选择 LeafLab 写入过备份的文件夹。`,
    );
  }
  try {
    assertNotCut(database);
  } catch (error) {
    refuse(database, error);
  }
  return { from, database };
}

/** Puts a backup's contents into a workspace that nothing else is using, or into a new folder. Nothing is deleted. */
export async function restore(
  workspace: string,
  backup: string | undefined,
  task: Task,
  by = scriptUser(),
): Promise<Restored> {
  const folder = resolve(workspace);
  const { from, database } = findBackup(folder, backup);
  const isWhole = samePath(basename(database), BACKUP_DATABASE);
  // A workspace's own copies lie one folder below its originals.
  const source = resolve(database, !isWhole && samePath(basename(dirname(database)), 'backups') ? '../..' : '..');
  if (existsSync(join(folder, BACKUP_DATABASE))) {
    throw new LabError(
      `${folder} is a backup. Restore into the workspace, or into a new folder.`,
      `${folder} 是备份文件夹。请恢复到工作区或新文件夹。`,
    );
  }
  mkdirSync(folder, { recursive: true });

  return withSoleUse(folder, async () => {
    const [file, incoming] = [join(folder, DATABASE_FILE), join(folder, `${DATABASE_FILE}.incoming`)];
    try {
      task.report({ stage: text('Copying the database', '正在复制数据库') });
      // A restore that was killed may have left one.
      await remove(`${incoming}-journal`);
      await copyDatabase(database, incoming).catch((error) => refuse(database, error));
      const { faults } = await copyOriginals(incoming, source, folder, task);
      if (isWhole) await copyOtherFiles(source, folder, task);
      const emptied = emptyAgain(incoming, folder, faults);
      const problems = reading(incoming, (copy) => describeFaults(copy, folder, faults));
      carryOverRecords(file, incoming, { from, by });
      const replaced = await setAside(file);
      await move(incoming, file);
      return { ok: problems.length === 0, from, replaced, emptied, problems };
    } finally {
      await remove(incoming);
    }
  });
}

function refuse(backup: string, error: unknown): never {
  if (!(error instanceof WorkspaceFault && error.kind === 'damaged')) throw error;
  throw new LabError(
    `${backup} is damaged, or is not a LeafLab backup. Nothing was changed. Choose another backup.`,
    `${backup} 已损坏，或不是 LeafLab 的备份。未做任何更改，请另选备份。`,
  );
}

function newestSnapshot(folder: string): string {
  const [newest] = dailySnapshots(folder);
  if (newest) return newest;
  throw new LabError(
    `${folder} has no daily copy of its database. Name the backup to restore.`,
    `${folder} 没有数据库的每日副本。请指定要恢复的备份。`,
  );
}

/**
 * After a crash, the newest changes are in the write-ahead log alone. It is copied before the database moves, so the
 * two are never apart, and then removed, or SQLite would replay it into the restored one.
 */
async function setAside(file: string): Promise<string | null> {
  const aside = timedCopy(dirname(file), 'replaced');
  mkdirSync(dirname(aside), { recursive: true });
  if (existsSync(`${file}-wal`)) await durableWrite(`${aside}-wal`, createReadStream(`${file}-wal`));
  const isThere = existsSync(file);
  if (isThere) {
    await move(file, aside);
    utimesSync(aside, new Date(), new Date());
  }
  for (const suffix of ['-wal', '-shm', '-journal']) await remove(file + suffix);
  return isThere ? aside : null;
}
