import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { type Served, serve } from '../../test/support/leaflab.ts';
import { timed } from '../job.ts';
import { BUILT_CLI } from '../shipped.ts';
import type { Inputs } from './inputs.ts';

export interface Cost {
  seconds: number;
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

/** Loaded into each process, to say at its end how much memory it needed. */
const METER = `process.on('exit', () => console.error('peak kB', process.resourceUsage().maxRSS))`;
const [NODE, ENTRY] = BUILT_CLI;
const METERED = [NODE, '--import', `data:text/javascript,${METER}`, ENTRY];

function peakIn(log: string): number {
  const peaks = [...log.matchAll(/peak kB (\d+)/g)].map(([, kilobytes]) => Number(kilobytes) / 1024);
  if (peaks.length === 0) throw new Error(`No process reported its memory:\n${log}`);
  return Math.max(...peaks);
}

/** A whole command, from the start of its process. `check` says whether its JSON shows the whole job done. */
export async function command<Answer>(args: string[], check: (answer: Answer) => boolean): Promise<Cost> {
  const { seconds, answer } = await timed(() =>
    promisify(execFile)(NODE, [...METERED.slice(1), ...args, '--json'], { maxBuffer: 2 ** 30 }),
  );
  if (!check(JSON.parse(answer.stdout))) throw new Error(`leaflab ${args.join(' ')}: ${answer.stdout.slice(0, 500)}`);
  return { seconds, megabytes: peakIn(answer.stderr) };
}

/** Starts an engine for `work` alone, which gives the seconds that count. */
export async function inEngine(folder: string, work: (engine: Served) => Promise<number>): Promise<Cost> {
  const engine = await serve(folder, METERED);
  const closed = once(engine.child, 'close');
  const seconds = await work(engine).finally(() => engine.stop());
  await closed;
  return { seconds, megabytes: peakIn(engine.log()) };
}

export const secondsOf = async (work: () => Promise<unknown>): Promise<number> => (await timed(work)).seconds;
