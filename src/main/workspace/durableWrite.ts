import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  closeSync,
  constants,
  fsync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { copyFile, mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { promisify } from 'node:util';

const temporaryFor = (path: string): string => `${path}.${randomUUID()}.partial`;

/** Leaves either the whole file or none of it, even through a crash or a power cut. */
export function durableWrite(path: string, data: Parameters<typeof writeFile>[1]): Promise<void> {
  return putInPlace(path, (temporary) => writeFile(temporary, data, { flush: true }));
}

/** Likewise for a copy, which the system makes, as a clone where it can. `vouch` may refuse it by throwing. */
export function durableCopy(path: string, source: string, vouch: () => void): Promise<void> {
  return putInPlace(path, async (temporary) => {
    await copyFile(source, temporary, constants.COPYFILE_FICLONE);
    // A copy comes with its source's permissions, and could be read-only or closed to colleagues.
    chmodSync(temporary, statSync(dirname(path)).mode & 0o666);
    vouch();
    await flush(temporary);
  });
}

async function putInPlace(path: string, make: (temporary: string) => Promise<void>): Promise<void> {
  const temporary = temporaryFor(path);
  await mkdir(dirname(path), { recursive: true });
  try {
    await make(temporary);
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
