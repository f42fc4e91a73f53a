import { existsSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { query } from '../workspace/operation.ts';
import { userPathSchema } from '../workspace/userPath.ts';

const MOST_SHOWN = 1000;
const HIDDEN = /^(\.|\$RECYCLE\.BIN$|System Volume Information$)/i;

/** Not if it is closed to this user, or is a link that loops, for which `statSync` alone would throw. */
const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

interface Listing {
  folder: string;
  parent: string;
  /** On Windows, where no folder lies above them. */
  drives: string[];
  entries: { name: string; path: string; isFolder: boolean }[];
}

/** Asks the system, since a look at a network drive that is cut off takes many seconds. */
async function listDrives(): Promise<string[]> {
  if (process.platform !== 'win32') return [];
  const { default: koffi } = await import('koffi');
  const present: number = koffi.load('kernel32.dll').func('uint32 GetLogicalDrives()')();
  return [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].filter((_, bit) => present & (1 << bit)).map((letter) => `${letter}:\\`);
}

/** A browser has no native dialog that gives a path, so the window lists folders itself. */
export async function listFolder(path: string): Promise<Listing> {
  let folder = resolve(userPathSchema.parse(path || '~'));
  while (!isFolder(folder) && folder !== dirname(folder)) folder = dirname(folder);
  // A drive that is unplugged, or a reader without a card.
  if (!isFolder(folder)) folder = homedir();

  const entries = (await readdir(folder, { withFileTypes: true }))
    .filter(({ name }) => !HIDDEN.test(name))
    .map((entry) => {
      const path = join(folder, entry.name);
      return { name: entry.name, path, isFolder: entry.isSymbolicLink() ? isFolder(path) : entry.isDirectory() };
    })
    .sort((a, b) => Number(b.isFolder) - Number(a.isFolder) || a.name.localeCompare(b.name));
  return { folder, parent: dirname(folder), drives: await listDrives(), entries: entries.slice(0, MOST_SHOWN) };
}

export const folderOperations = {
  'folders.list': query('staff at host', z.object({ path: z.string().max(4096) }), (_, { path }) => listFolder(path)),
};
