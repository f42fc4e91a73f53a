import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { PYTHON } from '../../scripts/python.ts';
import { shippedFile } from '../../src/main/installation.ts';

/** True when something from outside is absent, for `test.skipIf`. Under CI its absence is a failure. */
export function lacks(name: string, present: boolean) {
  if (present) return false;
  if (process.env.CI === 'true') throw new Error(`${name} is missing, and CI must have it`);
  console.warn(`Skipping the tests that need ${name}`);
  return true;
}

export function findProgram(name: string) {
  if (name === 'chromium' && process.env.LEAFLAB_CHROMIUM) return process.env.LEAFLAB_CHROMIUM;
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

export const lacksProgram = (name: string) => lacks(name, findProgram(name) !== undefined);

/** The reference Python of `npm run references`, or another interpreter such as Debian's, with a module. */
export const lacksPython = (module: string, python = PYTHON) =>
  lacks(`Python's ${module}`, spawnSync(python, ['-c', `import ${module}`]).status === 0);

/** Public photographs and annotation files, kept beside the checkout because they are not ours to ship. */
export const shared = (...path: string[]) => join(shippedFile('../shared'), ...path);

export const lacksShared = () => lacks('../shared', existsSync(shared('data')));
