import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { sum } from '../../src/shared/vector.ts';
import { type Served, serve } from '../../test/support/leaflab.ts';
import { timed } from '../job.ts';
import { BUILT_CLI } from '../shipped.ts';
import type { Inputs } from './inputs.ts';

export interface Cost {
  seconds: number;
  /** Of LeafLab's processes over their whole lives, start-up included. */
  cpuSeconds: number;
  /** The most that any one of LeafLab's processes held. The browser is not counted. */
  megabytes: number;
}

/** One thing that a user does, timed at `size` and at ten times that. */
export interface Feature {
  name: string;
  through: 'window' | 'API' | 'command line' | 'sorter';
  size: number;
  /** What `size` counts. */
  unit: string;
  /** Its time should not grow with the size at all. */
  isFlat?: boolean;
  measure(inputs: Inputs, size: number): Promise<Cost>;
}

/** Runs in each process, to say at its end what it used. */
function meter(): void {
  process.on('exit', () => {
    const usage = process.resourceUsage();
    // Linux starts a child's maxRSS at its parent's size.
    if (process.platform === 'linux') {
      const status = process.getBuiltinModule('node:fs').readFileSync('/proc/self/status', 'utf8');
      usage.maxRSS = Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]);
    }
    console.error('used', process.pid, JSON.stringify(usage));
  });
}

const [NODE, ENTRY] = BUILT_CLI;
const METERED = [NODE, '--import', `data:text/javascript,${encodeURIComponent(`(${meter})()`)}`, ENTRY];

function usageIn(log: string): Omit<Cost, 'seconds'> {
  // Threads report too, each for its whole process, so the last word counts.
  const byProcess = new Map([...log.matchAll(/used (\d+) (\{.*?\})/g)].map(([, pid, usage]) => [pid, usage]));
  const usages = [...byProcess.values()].map((usage): NodeJS.ResourceUsage => JSON.parse(usage));
  if (usages.length === 0) throw new Error(`No process reported what it used:\n${log}`);
  return {
    cpuSeconds: sum(usages.map(({ userCPUTime, systemCPUTime }) => userCPUTime + systemCPUTime)) / 1e6,
    megabytes: Math.max(...usages.map(({ maxRSS }) => maxRSS)) / 1024,
  };
}

/** A whole command, from the start of its process. `check` says whether its JSON shows the whole job done. */
export async function command<Answer>(args: string[], check: (answer: Answer) => boolean): Promise<Cost> {
  const { seconds, answer } = await timed(() =>
    promisify(execFile)(NODE, [...METERED.slice(1), ...args, '--json'], { maxBuffer: 2 ** 30 }),
  );
  if (!check(JSON.parse(answer.stdout))) throw new Error(`leaflab ${args.join(' ')}: ${answer.stdout.slice(0, 500)}`);
  return { seconds, ...usageIn(answer.stderr) };
}

/** Starts an engine for `work` alone, which gives the seconds that count. */
export async function inEngine(folder: string, work: (engine: Served) => Promise<number>): Promise<Cost> {
  const engine = await serve(folder, METERED);
  const closed = once(engine.child, 'close');
  const seconds = await work(engine).finally(() => engine.stop());
  await closed;
  return { seconds, ...usageIn(engine.log()) };
}

export const secondsOf = async (work: () => Promise<unknown>): Promise<number> => (await timed(work)).seconds;
