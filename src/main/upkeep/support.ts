import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism, homedir, release, totalmem } from 'node:os';
import { version } from '../installation.ts';
import { LOG_FILE } from '../log.ts';

const LOG_LINES = 2000;

/** What whoever helps with a fault needs: versions, the machine and the log. It reads no workspace and no secret. */
export function supportFile(): string {
  const log = [`${LOG_FILE}.old`, LOG_FILE].filter(existsSync).map((file) => readFileSync(file, 'utf8'));
  const lines = [
    `LeafLab ${version()} on Node ${process.versions.node}`,
    `${process.platform} ${release()} ${process.arch}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GB`,
    '',
    ...log.join('').split('\n').slice(-LOG_LINES),
  ];
  return (
    lines
      .join('\n')
      .replaceAll(homedir(), '~')
      // A library's error can quote an address as it was typed, password included.
      .replace(/:\/\/[^/\s]*@/g, '://')
  );
}
