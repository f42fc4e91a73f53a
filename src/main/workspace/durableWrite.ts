import { randomUUID } from 'node:crypto';
import { closeSync, fsync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { promisify } from 'node:util';

const temporaryFor = (path: string): string => `${path}.${randomUUID()}.partial`;

/** Leaves either the whole file or none of it, even through a crash or a power cut. */
export async function durableWrite(path: string, data: Parameters<typeof writeFile>[1]): Promise<void> {
  const temporary = temporaryFor(path);
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(temporary, data, { flush: true });
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
  await flushFolder(dirname(path));
}

/**
 * As `durableWrite` for each path, at a third of the cost: the files wait for the disk together, and all else is done
 * on the calling thread, which should not be the engine's.
 */
export async function durableWriteAll(files: ReadonlyMap<string, Uint8Array>): Promise<void> {
  const moves = [...files].map(([path, bytes]) => ({ path, bytes, temporary: temporaryFor(path) }));
  const folders = [...new Set(moves.map(({ path }) => dirname(path)))];
  for (const folder of folders) mkdirSync(folder, { recursive: true });
  try {
    for (const { temporary, bytes } of moves) writeFileSync(temporary, bytes);
    await Promise.all(moves.map(({ temporary }) => flush(temporary)));
    for (const { temporary, path } of moves) renameSync(temporary, path);
  } catch (error) {
    for (const { temporary } of moves) rmSync(temporary, { force: true });
    throw error;
  }
  await Promise.all(folders.map(flushFolder));
}

/** A rename is durable once its folder is flushed. Windows cannot flush a folder, and journals renames itself. */
async function flushFolder(path: string): Promise<void> {
  if (process.platform !== 'win32') await flush(path, 'r');
}

/** Waits until what was written has reached the disk. Windows flushes only what is open for writing. */
export async function flush(path: string, mode: 'r' | 'r+' = 'r+'): Promise<void> {
  const descriptor = openSync(path, mode);
  await promisify(fsync)(descriptor).finally(() => closeSync(descriptor));
}
