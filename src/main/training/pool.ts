import { availableParallelism } from 'node:os';
import { LabError } from '../../shared/errors.ts';
import { siblingModule } from '../installation.ts';
import type { FoldRunner } from '../learn/evaluation/fold.ts';
import type { InputData } from '../recipes/inputs.ts';
import type { ReadJob } from './samples/source.ts';
import type { Outcome, Work } from './worker.ts';

/** More threads gain little, and each holds a decoded picture or a kernel matrix. */
const MAX_THREADS = 8;

/** A thread for each core. */
export interface Pool {
  runFold: FoldRunner;
  read(job: ReadJob): Promise<InputData[][]>;
  close(): Promise<void>;
}

/** Once `signal` is raised, work that has not begun fails with its reason. */
export async function openPool(signal?: AbortSignal): Promise<Pool> {
  const { Piscina } = await import('piscina');
  const threads = Math.min(MAX_THREADS, availableParallelism());
  const piscina = new Piscina({
    filename: siblingModule(import.meta.url, 'worker'),
    minThreads: threads,
    maxThreads: threads,
    // A second task keeps a thread busy while it waits for a picture to decode, or for this thread to hand it more.
    concurrentTasksPerWorker: 2,
    atomics: 'disabled',
  });
  let closing: Promise<void> | undefined;
  // Ending a thread in the middle of native code can crash the process, so running tasks finish first.
  const close = (): Promise<void> => (closing ??= piscina.close({ force: true }));
  signal?.addEventListener('abort', close, { once: true });

  async function run<Result>(work: Work): Promise<Result> {
    const outcome: Outcome<Result> = await piscina.run(work).finally(() => signal?.throwIfAborted());
    if ('fault' in outcome) throw new LabError(outcome.fault.en, outcome.fault.zh);
    return outcome.result;
  }

  return { runFold: (fold) => run({ fold }), read: (read) => run({ read }), close };
}
