import { join } from 'node:path';
import Database from 'better-sqlite3';
import { inFile, LabError } from '../../shared/errors.ts';

/**
 * Makes this process the only one to run the workspace's devices and jobs, until it calls the result.
 * The lock is SQLite's, on an empty file, so the system frees it however the process ends.
 */
export function lockWorkspace(folder: string): () => void {
  const lock = new Database(join(folder, 'engine.lock'), { timeout: 1000 });
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return () => void lock.close();
  } catch (error) {
    lock.close();
    if (Object(error).code !== 'SQLITE_BUSY') throw inFile(folder, error);
    throw new LabError(
      `The workspace ${folder} is already open in another LeafLab window. Use that window, or close it first.`,
      `工作区 ${folder} 已在另一个 LeafLab 窗口中打开。请使用该窗口，或先将其关闭。`,
    );
  }
}
