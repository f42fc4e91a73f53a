import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { PYTHON } from '../scripts/python.ts';
import { shippedFile } from '../src/main/installation.ts';

/** One timed run: the seconds that count, and the answer that it reached. */
export interface Lap<Answer> {
  seconds: number;
  answer: Answer;
}

/** A race between LeafLab and a peer. Each file of bench/jobs exports an array of these as `jobs`. */
export interface Job<Answer = unknown> {
  name: string;
  /** The least ratio of the peer's time to ours that we aim for. */
  target: number;
  rounds: number;
  /** Python packages that the peer needs beyond the test references. */
  packages?: string[];
  /** Untimed set-up. `scratch` is an empty folder, removed afterwards. */
  prepare(scratch: string): Promise<Race<Answer>>;
}

export interface Race<Answer> {
  ours(): Promise<Lap<Answer>>;
  peer(): Promise<Lap<Answer>>;
  /** Throws unless both reached the same answer. What it returns is printed beside the ratio. */
  compare(ours: Answer, peer: Answer): Record<string, number | string>;
  close?(): void | Promise<void>;
}

export async function timed<Answer>(work: () => Answer | Promise<Answer>): Promise<Lap<Answer>> {
  const start = performance.now();
  const answer = await work();
  return { seconds: (performance.now() - start) / 1000, answer };
}

/** Starts bench/peers/<name>.py, which stays warm and runs one lap for each request (see peers/laps.py). */
export function pythonPeer<Answer>(name: string, ...args: string[]): Pick<Race<Answer>, 'peer' | 'close'> {
  // These two pin OpenBLAS to an old kernel on some machines, which would slow the peer unfairly.
  const { OPENBLAS_CORETYPE, OPENBLAS_L2_SIZE, ...env } = process.env;
  const script = shippedFile(`bench/peers/${name}.py`);
  const child = spawn(PYTHON, [script, ...args], { env, stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async peer() {
      child.stdin.write('\n');
      const { value, done } = await lines.next();
      if (done) throw new Error(`${script} ended without an answer`);
      return JSON.parse(value);
    },
    close: () => void child.stdin.end(),
  };
}
