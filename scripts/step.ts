import { spawnSync } from 'node:child_process';
import { delimiter, resolve } from 'node:path';

/** Runs one command line with the project's tools on the path, and ends this script if it fails. */
export function step(commandLine: string, output: 'stdout' | 'stderr' = 'stdout'): void {
  const { status } = spawnSync(commandLine, {
    shell: true,
    stdio: ['ignore', output === 'stdout' ? 1 : 2, 2],
    env: { ...process.env, PATH: resolve('node_modules/.bin') + delimiter + process.env.PATH },
  });
  if (status !== 0) process.exit(status ?? 1);
}
