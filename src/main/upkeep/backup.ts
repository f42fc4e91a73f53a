import { randomUUID } from 'node:crypto';
import { createReadStream, existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join, relative, resolve, sep } from 'node:path';
import { z } from 'zod';
import { LabError } from '../../shared/errors.ts';
import type { Task } from '../../shared/task.ts';
import { text } from '../../shared/text.ts';
import { durableWrite } from '../workspace/durableWrite.ts';
import { hashOfFile } from '../workspace/originals.ts';
import { setting } from '../workspace/settings.ts';
import { DATABASE_FILE, type Workspace } from '../workspace/workspace.ts';
import { copyDatabase } from './snapshots.ts';

/** Names the workspace that a backup is of, so that one is never written over anything else. */
const MARKER = 'backup-of.txt';
const identity = setting('identity', z.string().optional());

/** Under another name than the workspace's own, so that nobody works in a backup by mistake. */
export const BACKUP_DATABASE = 'leaflab.backup.db';

const NOT_COPIED = new Set(['cache', 'backups']);

/** Writes a whole copy of a workspace in use into `folder`, or brings an earlier one there up to date. */
export async function backUp(
  workspace: Workspace,
  folder: string,
  task: Task,
): Promise<{ path: string; files: number }> {
  const path = resolve(folder);
  await claim(workspace, path);

  // The database is copied first, so that every file it names exists, and takes its place last, once they have arrived.
  task.report({ stage: text('Copying the database', '正在复制数据库') });
  const pending = join(path, `${DATABASE_FILE}.pending`);
  await copyDatabase(workspace, pending);
  const files = await copyFiles(workspace.folder, path, task);
  renameSync(pending, join(path, BACKUP_DATABASE));
  return { path, files };
}

async function claim(workspace: Workspace, path: string): Promise<void> {
  if ((path + sep).startsWith(workspace.folder + sep)) {
    throw new LabError(
      `${path} is inside the workspace. Choose a folder elsewhere, best on another disk.`,
      `${path} 位于工作区内。请另选文件夹，最好在另一块磁盘上。`,
    );
  }
  const id = identity.read(workspace) ?? randomUUID();
  identity.write(workspace, id);
  mkdirSync(path, { recursive: true });
  const marker = join(path, MARKER);
  if (existsSync(marker) ? readFileSync(marker, 'utf8') !== id : readdirSync(path).length > 0) {
    throw new LabError(
      `${path} holds something other than a backup of this workspace. Choose a new or empty folder.`,
      `${path} 中已有其他内容，并非本工作区的备份。请选择新的或空的文件夹。`,
    );
  }
  await durableWrite(marker, id);
}

/**
 * Copies what lies in the subfolders of a workspace or a backup. An original that is already there and whole is left
 * alone, so that an altered one never replaces it.
 */
export async function copyFiles(from: string, to: string, task: Task): Promise<number> {
  const folders = readdirSync(from, { withFileTypes: true }).filter(
    (entry) => entry.isDirectory() && !NOT_COPIED.has(entry.name),
  );
  const listings = await Promise.all(
    folders.map(({ name }) => readdir(join(from, name), { recursive: true, withFileTypes: true })),
  );
  const files = listings
    .flat()
    .filter((entry) => entry.isFile() && !entry.name.endsWith('.partial'))
    .map((entry) => relative(from, join(entry.parentPath, entry.name)));

  for (const [done, file] of files.entries()) {
    task.signal.throwIfAborted();
    task.report({ stage: text('Copying files', '正在复制文件'), done, total: files.length });
    const [source, target] = [join(from, file), join(to, file)];
    const whole = existsSync(target) && (await hashOfFile(target)) === basename(file);
    if (!whole && existsSync(source)) await durableWrite(target, createReadStream(source));
  }
  return files.length;
}
