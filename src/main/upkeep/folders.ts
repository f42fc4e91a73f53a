import { existsSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { query } from '../workspace/operation.ts';
import { userPathSchema } from '../workspace/userPath.ts';

const MOST_SHOWN = 1000;

/** Not if it is closed to this user, or is a link that loops, for which `statSync` alone would throw. */
const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

interface Listing {
  folder: string;
  parent: string;
  entries: { name: string; path: string; isFolder: boolean }[];
}

/** A browser has no native dialog that gives a path, so the window lists folders itself. */
export async function listFolder(path: string): Promise<Listing> {
  let folder = resolve(userPathSchema.parse(path || '~'));
  while (!isFolder(folder) && folder !== dirname(folder)) folder = dirname(folder);

  const entries = (await readdir(folder, { withFileTypes: true }))
    .filter(({ name }) => !name.startsWith('.'))
    .map((entry) => {
      const path = join(folder, entry.name);
      return { name: entry.name, path, isFolder: entry.isSymbolicLink() ? isFolder(path) : entry.isDirectory() };
    })
    .sort((a, b) => Number(b.isFolder) - Number(a.isFolder) || a.name.localeCompare(b.name));
  return { folder, parent: dirname(folder), entries: entries.slice(0, MOST_SHOWN) };
}

export const folderOperations = {
  'folders.list': query('staff at host', z.object({ path: z.string().max(4096) }), (_, { path }) => listFolder(path)),
};
