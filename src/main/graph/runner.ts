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

/** A caller cannot tell which threads opened its model, so each closes it once no more jobs come. */
const IDLE_MS = 2000;

const idle = new Map<string, { session: Session; closing: NodeJS.Timeout }>();

function open({ model, inputs, threads, gpu }: GraphJob): Promise<Session> {
  return gpu ? openOnGpu(model, inputs, threads) : openSession(model, { threads });
}

/** Jobs with one key come one at a time. */
export const runGraph: GraphRunner = async (job) => {
  const kept = idle.get(job.key);
  clearTimeout(kept?.closing);
  const session = kept?.session ?? (await open(job));
  const close = (): void => {
    idle.delete(job.key);
    void session.close();
  };
  return session.run(job.inputs).finally(() => {
    idle.set(job.key, { session, closing: setTimeout(close, IDLE_MS).unref() });
  });
};
