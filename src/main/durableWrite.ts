import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  closeSync,
  constants,
  existsSync,
  fsync,
  linkSync,
  mkdirSync,
  openSync,
  readdirSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { copyFile, mkdir, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { samePath } from './paths.ts';

const temporaryFor = (path: string): string => `${path}.${randomUUID()}.partial`;

/** A virus scanner or the search indexer holds a new file for a moment, and Windows then refuses to rename it. */
const BRIEF_LOCKS = new Set(['EPERM', 'EACCES', 'EBUSY']);
const RETRY_AFTER_MS = [10, 20, 50, 100, 200, 500, 1000, 2000, 4000];

/** Tries a rename until it succeeds, and yields the milliseconds to wait before each new try. */
function* renaming(from: string, to: string): Generator<number, void> {
  for (const wait of process.platform === 'win32' ? RETRY_AFTER_MS : []) {
    try {
      return renameSync(from, to);
    } catch (error) {
      if (!BRIEF_LOCKS.has(Object(error).code)) throw error;
      yield wait;
    }
  }
  renameSync(from, to);
}

/** Renames, waiting out Windows's brief locks. */
export async function move(from: string, to: string): Promise<void> {
  for (const wait of renaming(from, to)) await sleep(wait);
}

/** Likewise, for a step that nothing else may come between. */
export function moveSync(from: string, to: string): void {
  for (const wait of renaming(from, to)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
}

/** Deletes a file or folder if it is there, likewise. */
export function remove(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 5 });
}

/** Leaves either the whole file or none of it, even through a crash or a power cut. */
export function durableWrite(path: string, data: Parameters<typeof writeFile>[1], mode?: number): Promise<void> {
  return putInPlace(path, (temporary) => writeFile(temporary, data, { mode, flush: true }));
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

/** Likewise for a file that `make` writes under a temporary name, and flushes. */
export async function putInPlace(path: string, make: (temporary: string) => Promise<void>): Promise<void> {
  const temporary = temporaryFor(path);
  await mkdir(dirname(path), { recursive: true });
  try {
    await make(temporary);
    await move(temporary, path);
  } catch (error) {
    await remove(temporary);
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
    for (const { temporary, path } of moves) await move(temporary, path);
  } catch (error) {
    for (const { temporary } of moves) await remove(temporary);
    throw error;
  }
  await Promise.all(folders.map(flushFolder));
}

/**
 * Puts `files` into a folder, and takes away those named `old`; both by their paths within it. Readers see all of the
 * old or all of the new, since a new folder takes its place, with links to any other files beside the old. One that
 * cannot be replaced stays, and its files are renamed into place in their order once all have reached the disk.
 */
export async function durableFolder(
  folder: string,
  files: ReadonlyMap<string, Uint8Array>,
  old: readonly string[] = [],
): Promise<void> {
  const path = existsSync(folder) ? realpathSync(folder) : resolve(folder);
  const under = (root: string): Map<string, Uint8Array> =>
    new Map([...files].map(([name, bytes]) => [join(root, name), bytes]));

  const names = [...files.keys(), ...old];
  const others = (): string[] => (old.length > 0 ? otherFilesIn(path, names) : []);

  if (isReplaceable(path, [...names, ...others()])) {
    const staged = join(dirname(path), `.${basename(temporaryFor(path))}`);
    try {
      await durableWriteAll(under(staged));
      for (const name of others()) linkSync(join(path, name), join(staged, name));
      await (existsSync(path) ? exchange(staged, path) : move(staged, path));
      return await flushFolder(dirname(path));
    } catch (error) {
      // The folder may be writable where its parent is not, be open in another program, or lie on a FAT stick.
      if (!BRIEF_LOCKS.has(Object(error).code) && Object(error).syscall !== 'link') throw error;
    } finally {
      await remove(staged);
    }
  }
  await durableWriteAll(under(path));
  for (const name of old) if (!files.has(name)) await remove(join(path, name));
}

function otherFilesIn(folder: string, names: string[]): string[] {
  const entries = readdirSync(folder, { withFileTypes: true });
  return entries.filter((entry) => entry.isFile() && !names.includes(entry.name)).map(({ name }) => name);
}

/** Not a disk's root, not where the user's shell stands, and with no file but those named. */
function isReplaceable(folder: string, names: string[]): boolean {
  if (!existsSync(folder)) return true;
  const parent = dirname(folder);
  if (parent === folder || statSync(parent).dev !== statSync(folder).dev || samePath(folder, process.cwd()))
    return false;
  const holdsOnlyNamed = (inner: string): boolean =>
    readdirSync(inner).every((entry) => {
      const name = relative(folder, join(inner, entry)).replaceAll(sep, '/');
      if (names.includes(name) || name.endsWith('.partial')) return true;
      return names.some((other) => other.startsWith(`${name}/`)) && holdsOnlyNamed(join(inner, entry));
    });
  return holdsOnlyNamed(folder);
}

/** Swaps two folders: in one step on Linux and macOS, and by renames on Windows or a file system that cannot. */
async function exchange(staged: string, path: string): Promise<void> {
  chmodSync(staged, statSync(path).mode);
  if (process.platform !== 'win32' && (await swapAtOnce(staged, path))) return;
  const parked = `${staged}.old`;
  await move(path, parked);
  await move(staged, path).catch(async (error) => {
    await move(parked, path);
    throw error;
  });
  await move(parked, staged);
}

/** See rename(2) of each system. Node has no call for it. */
async function swapAtOnce(first: string, second: string): Promise<boolean> {
  const { default: koffi } = await import('koffi');
  const [AT_FDCWD, SWAP] = [-100, 2];
  const result =
    process.platform === 'darwin'
      ? koffi.load('libSystem.B.dylib').func('int renamex_np(str, str, uint)')(first, second, SWAP)
      : koffi.load('libc.so.6').func('int renameat2(int, str, int, str, uint)')(
          AT_FDCWD,
          first,
          AT_FDCWD,
          second,
          SWAP,
        );
  return result === 0;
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
