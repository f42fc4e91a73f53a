import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'node:util';
import { userFolders } from './installation.ts';

export const LOG_FILE = join(userFolders.log, 'leaflab.log');
const LARGEST_BYTES = 2 ** 20;

/** Appends to this user's log, which keeps about the last 2 MB. */
export function log(...parts: unknown[]): void {
  try {
    mkdirSync(userFolders.log, { recursive: true });
    appendFileSync(LOG_FILE, `${new Date().toISOString()} [${process.pid}] ${format(...parts)}\n`);
    if (statSync(LOG_FILE).size > LARGEST_BYTES) renameSync(LOG_FILE, `${LOG_FILE}.old`);
  } catch {
    // A full disk must surface as the failure being logged, not as the log's own.
  }
}
