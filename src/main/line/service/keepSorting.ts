import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, renameSync, statSync, writeSync } from 'node:fs';
import { constants, setPriority } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';

/** How long a sorter has to stop its feeder and close its camera. */
export const STOP_GRACE_MS = 15_000;
const RESTART_AFTER_MS = 2000;
const LARGEST_LOG_BYTES = 2 ** 20;

/** @returns Whether it ended without a fault. */
async function sortOnce(args: string[], logFile: string, stop: AbortSignal): Promise<boolean> {
  if (existsSync(logFile) && statSync(logFile).size > LARGEST_LOG_BYTES) renameSync(logFile, `${logFile}.old`);
  const log = openSync(logFile, 'a');
  writeSync(log, `${new Date().toISOString()}\n`);
  const sorter = spawn(process.execPath, [...args, '--supervised'], { stdio: ['pipe', log, log], windowsHide: true });
  closeSync(log);
  if (sorter.pid) setPriority(sorter.pid, constants.priority.PRIORITY_ABOVE_NORMAL);

  function onStop(): void {
    sorter.stdin?.on('error', () => {}).end();
    setTimeout(() => sorter.kill('SIGKILL'), STOP_GRACE_MS).unref();
  }
  stop.addEventListener('abort', onStop);
  const [code] = await once(sorter, 'exit').finally(() => stop.removeEventListener('abort', onStop));
  return code === 0;
}

/**
 * Runs the sorter in a process of its own, and again after each failure, until it is stopped or has no more frames.
 * @param args Node's, up to the sorter's last option.
 */
export async function keepSorting(args: string[], logFile: string, stop: AbortSignal): Promise<void> {
  while (!stop.aborted && !(await sortOnce(args, logFile, stop))) await sleep(RESTART_AFTER_MS);
}
