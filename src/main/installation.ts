import { readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';

/** A file that ships with LeafLab, by its path from the package's root. src/ and dist/ lie equally deep. */
export function shippedFile(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export const version = (): string => JSON.parse(readFileSync(shippedFile('package.json'), 'utf8')).version;

/** The entry of a worker or child process beside the module at `url`: TypeScript in src/, JavaScript in dist/. */
export function siblingModule(url: string, name: string): string {
  return fileURLToPath(new URL(`./${name}${extname(url)}`, url));
}

/** This user's `config`, `data`, `cache` and `log` folders, which belong to no workspace. */
export const userFolders = envPaths('leaflab', { suffix: '' });

export const DEFAULT_WORKSPACE = join(userFolders.data, 'workspace');
