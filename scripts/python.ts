// Python is the reference in tests and the peer in benchmarks. The product never uses it.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { shippedFile, userFolders } from '../src/main/installation.ts';

const ENVIRONMENT = join(userFolders.cache, 'python');

export const PYTHON = join(ENVIRONMENT, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');

/** Makes the virtual environment if need be, with the test references and any further packages. */
export function installPython(packages: string[] = []): void {
  const run = (program: string, ...args: string[]): unknown => execFileSync(program, args, { stdio: ['ignore', 2, 2] });
  if (!existsSync(PYTHON)) run('python3', '-m', 'venv', ENVIRONMENT);
  run(PYTHON, '-m', 'pip', 'install', '--quiet', '-r', shippedFile('test/reference/requirements.txt'), ...packages);
}
