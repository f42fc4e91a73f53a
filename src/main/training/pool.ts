import { availableParallelism } from 'node:os';
import type { Piscina } from 'piscina';
import { resultOf } from '../../shared/outcome.ts';
import { siblingModule } from '../installation.ts';
import { type FoldJob, type FoldRunner, runFold } from '../learn/evaluation/fold.ts';
import type { Matrix } from '../learn/matrix.ts';
import type { InputData } from '../recipes/inputs.ts';
import type { ReadJob } from './samples/source.ts';
import type { Work } from './worker.ts';

/** More threads gain little, and each holds a decoded picture or a kernel matrix. */
const MAX_THREADS = 8;
/** About the processor time that it takes to start the threads and warm them. A shorter search does without them. */
const START_MS = 400;

/** A thread for each core, started once there is work for them. */
export interface Pool {
  runFold: FoldRunner;
  read(job: ReadJob): Promise<InputData[][]>;
  close(): Promise<void>;
}

/** Once `signal` is raised, work that has not begun fails with its reason. */
export async function openPool(signal?: AbortSignal): Promise<Pool> {
  const { Piscina } = await import('piscina');
  const threads = Math.min(MAX_THREADS, availableParallelism());
  let piscina: Piscina | undefined;
  let closing: Promise<void> | undefined;
  let spentHere = 0;
  // Ending a thread in the middle of native code can crash the process, so running tasks finish first.
  const close = (): Promise<void> => (closing ??= piscina?.close({ force: true }) ?? Promise.resolve());
  signal?.addEventListener('abort', close, { once: true });

  function requireOpen(): void {
    signal?.throwIfAborted();
    if (closing) throw new Error('The pool is closed');
  }

  async function run<Result>(work: Work): Promise<Result> {
    requireOpen();
    piscina ??= new Piscina({
      filename: siblingModule(import.meta.url, 'worker'),
      minThreads: threads,
      maxThreads: threads,
      // A second task keeps a thread busy while it waits for a picture to decode, or for this thread to hand it more.
      concurrentTasksPerWorker: 2,
      atomics: 'disabled',
    });
    return resultOf<Result>(await piscina.run(work).finally(() => signal?.throwIfAborted()));
  }

  async function runAnywhere(fold: FoldJob): Promise<Matrix[]> {
    if (piscina || spentHere > START_MS) return run({ fold });
    requireOpen();
    const start = process.cpuUsage();
    const outputs = runFold(fold);
    spentHere += process.cpuUsage(start).user / 1000;
    return outputs;
  }

  return { runFold: runAnywhere, read: (read) => run({ read }), close };
}
