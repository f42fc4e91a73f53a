import { openOnGpu } from './gpu.ts';
import { openSession, type Session } from './session.ts';
import type { Tensor } from './tensor.ts';

/** One of many runs of a model: plain data, so that any thread can carry it out. */
export interface GraphJob {
  /** The same for every job with this model. */
  key: string;
  model: Uint8Array;
  inputs: Record<string, Tensor>;
  threads?: number;
  /** Runs on a graphics card if there is one that works. */
  gpu?: boolean;
}

export type GraphRunner = (job: GraphJob) => Promise<Record<string, Tensor<Float32Array>>>;

/** A model that jobs can name without each carrying a copy of it to its thread. */
export function inSharedMemory(model: Uint8Array): Uint8Array {
  const shared = new Uint8Array(new SharedArrayBuffer(model.length));
  shared.set(model);
  return shared;
}

/** A caller cannot tell which threads opened its model, so each closes it once no more jobs come. */
const IDLE_MS = 2000;

interface Opened {
  session: Promise<Session>;
  jobs: number;
  closing?: NodeJS.Timeout;
}

const opened = new Map<string, Opened>();

function open({ model, inputs, threads, gpu }: GraphJob): Promise<Session> {
  // The runtime does not read shared memory.
  const own = model.slice();
  return gpu ? openOnGpu(own, inputs, threads) : openSession(own, { threads });
}

export const runGraph: GraphRunner = async (job) => {
  const entry = opened.get(job.key) ?? { session: open(job), jobs: 0 };
  opened.set(job.key, entry);
  clearTimeout(entry.closing);
  entry.jobs++;
  const close = (): void => {
    opened.delete(job.key);
    // A failure to open has reached the jobs already.
    entry.session.then((session) => session.close()).catch(() => {});
  };
  try {
    return await (await entry.session).run(job.inputs);
  } finally {
    if (--entry.jobs === 0) entry.closing = setTimeout(close, IDLE_MS).unref();
  }
};
