import { randomUUID } from 'node:crypto';
import { mkdir, open, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';

/** Leaves either the whole file or none of it, even through a crash or a power cut. */
export async function durableWrite(path: string, data: Parameters<typeof writeFile>[1]): Promise<void> {
  const temporary = `${path}.${randomUUID()}.partial`;
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(temporary, data, { flush: true });
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
  // A rename is durable once its folder is flushed. Windows cannot flush a folder, and journals renames itself.
  if (process.platform !== 'win32') await flush(dirname(path), 'r');
}

/** Waits until what was written has reached the disk. Windows flushes only what is open for writing. */
export async function flush(path: string, mode: 'r' | 'r+' = 'r+'): Promise<void> {
  const handle = await open(path, mode);
  await handle.sync().finally(() => handle.close());
}
