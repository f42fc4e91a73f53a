import { siblingModule } from '../installation.ts';
import { type FoldJob, type FoldRunner, runFold } from '../learn/evaluation/fold.ts';
import type { Matrix } from '../learn/matrix.ts';
import { Pool, threadsAreStarted } from '../pool.ts';
import type { ReadJob } from './samples/source.ts';
import type { TrainingTasks } from './worker.ts';

/** About the processor time that it takes to start the threads and warm them. A shorter search does without them. */
const START_MS = 400;

export interface TrainingPool {
  runFold: FoldRunner;
  read(job: ReadJob): ReturnType<TrainingTasks['read']>;
  close(): Promise<void>;
}

/** Once `signal` is raised, work that has not begun fails with its reason. */
export function openPool(signal?: AbortSignal): TrainingPool {
  const pool = new Pool<TrainingTasks>(siblingModule(import.meta.url, 'worker'), signal);
  let spentHere = 0;

  async function runAnywhere(fold: FoldJob): Promise<Matrix[]> {
    if (threadsAreStarted() || spentHere > START_MS) return pool.run('runFold', fold);
    signal?.throwIfAborted();
    const start = process.cpuUsage();
    const outputs = runFold(fold);
    spentHere += process.cpuUsage(start).user / 1000;
    return outputs;
  }

  return { runFold: runAnywhere, read: (job) => pool.run('read', job), close: () => pool.close() };
}
