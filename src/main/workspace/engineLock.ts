import { join } from 'node:path';
import Database from 'better-sqlite3';
import { inFile, LabError } from '../../shared/errors.ts';

/**
 * Takes SQLite's lock on an empty file, which the system frees however the process ends.
 * @returns The way to free it, or nothing if another holds it.
 */
export function lockFile(path: string): (() => void) | undefined {
  const lock = new Database(path, { timeout: 1000 });
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return () => void lock.close();
  } catch (error) {
    lock.close();
    if (Object(error).code === 'SQLITE_BUSY') return undefined;
    throw inFile(path, error);
  }
}

/** Makes this process the workspace's only engine, until it calls the result. */
export function lockWorkspace(folder: string): () => void {
  const unlock = lockFile(join(folder, 'engine.lock'));
  if (unlock) return unlock;
  throw new LabError(
    `The workspace ${folder} is already open in another LeafLab window. Use that window, or close it first.`,
    `工作区 ${folder} 已在另一个 LeafLab 窗口中打开。请使用该窗口，或先将其关闭。`,
  );
}
