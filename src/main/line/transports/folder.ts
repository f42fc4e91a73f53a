import { mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { LabError } from '../../../shared/errors.ts';
import { move, remove } from '../../durableWrite.ts';
import { assertDestination } from '../../workspace/destination.ts';
import type { Address } from './address.ts';
import { isDiskFull, noRoom } from './faults.ts';
import type { Connection, FolderEntry } from './transport.ts';

async function listFolder(folder: string): Promise<FolderEntry[]> {
  try {
    const entries = await readdir(folder, { withFileTypes: true });
    return entries.map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() || entry.isSymbolicLink() }));
  } catch (error) {
    if (Object(error).code === 'ENOENT') return [];
    throw error;
  }
}

/** The files below a folder of this computer. */
export function localFolder(root: string): Connection {
  return {
    list: (folder) => listFolder(join(root, folder)),
    read: (file) => readFile(join(root, file)),
    async write(file, bytes) {
      await mkdir(dirname(join(root, file)), { recursive: true });
      // Flushed, so that a stick pulled out or a power cut cannot leave a renamed folder of empty files.
      await writeFile(join(root, file), bytes, { flush: true });
    },
    rename: (from, to) => move(join(root, from), join(root, to)),
    remove: (folder) => remove(join(root, folder)),
    close() {},
  };
}

/** A share or a USB stick. The folder must exist: one that is not mounted would be made anew on the local disk. */
export async function connect(address: Address): Promise<Connection> {
  if (!(await stat(address.path).catch(() => undefined))?.isDirectory()) {
    throw new LabError(
      `The folder ${address.path} is not there. Plug in the stick or mount the share.`,
      `找不到文件夹 ${address.path}。请插入 U 盘或挂载共享文件夹。`,
      { retryable: true },
    );
  }
  assertDestination(address.path);
  const files = localFolder(address.path);
  const write: Connection['write'] = (file, bytes) =>
    files.write(file, bytes).catch((error) => Promise.reject(isDiskFull(error) ? noRoom(address) : error));
  return { ...files, write };
}
