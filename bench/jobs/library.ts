import { join } from 'node:path';
import { type Served, serve } from '../../test/support/leaflab.ts';
import { screenRequests } from '../factory/screens.ts';
import { buildFactory } from '../factory/workspace.ts';
import { type Job, type Lap, timed } from '../job.ts';
import { median } from '../race.ts';
import { ask, BUILT_CLI } from '../shipped.ts';

const CAPTURES = 100_000;
const TARGET = 0.5;
const LIMIT_MS = 100;
const WARM_UP_LAPS = 2;

interface Side {
  engine: Served;
  /** Milliseconds by request, one for each timed lap. */
  times: Map<string, number[]>;
  /** The wall's first page after the engine starts, and its first sort by a measurement. */
  firstMs: { wall: number; sort: number };
  lap(): Promise<Lap<null>>;
}

async function openSide(folder: string, captures: number): Promise<Side> {
  await buildFactory(folder, captures);
  const engine = await serve(folder, BUILT_CLI);
  const first = async (by: string): Promise<number> =>
    1000 * (await timed(() => ask(engine, 'wall.arrange', { projectId: 1, order: { by }, limit: 1000 }))).seconds;
  await engine.call('projects.list');
  const firstMs = { wall: await first('added'), sort: await first('area') };

  const times = new Map<string, number[]>();
  let laps = 0;
  async function lap(): Promise<Lap<null>> {
    // Every lap follows a change, so that nothing can answer from what it last said.
    await engine.call('objects.label', { projectId: 1, ids: [1], classId: 1 + (laps++ % 2) });
    return timed(async () => {
      for (const [screen, requests] of Object.entries(screenRequests(captures))) {
        for (const [title, name, input] of requests) {
          const { seconds } = await timed(() => ask(engine, name, input));
          const key = `${screen}: ${title}`;
          times.set(key, [...(times.get(key) ?? []), 1000 * seconds]);
        }
      }
      return null;
    });
  }
  while (laps < WARM_UP_LAPS) await lap();
  times.clear();
  return { engine, times, firstMs, lap };
}

/** The ratio of the sums would hide a slow request among quick ones, so each that misses is named. */
function findings(full: Side, tenth: Side): Record<string, number | string> {
  const requests = [...full.times]
    .map(([name, times]) => ({ name, ms: median(times), ratio: median(tenth.times.get(name) ?? []) / median(times) }))
    .sort((a, b) => b.ms - a.ms);
  const told = (some: typeof requests): string =>
    some.map(({ name, ms, ratio }) => `${name} ${ms.toFixed(0)} ms, ${ratio.toFixed(2)}×`).join('; ') || 'none';
  return {
    requests: requests.length,
    slowestMs: Math.round(requests[0].ms),
    overLimit: told(requests.filter(({ ms }) => ms >= LIMIT_MS)),
    underTarget: told(requests.filter(({ ratio }) => ratio < TARGET)),
    firstWallMs: Math.round(full.firstMs.wall),
    firstSortMs: Math.round(full.firstMs.sort),
  };
}

/** Every screen's requests, one after another through the engine's API, at a factory's size and at a tenth of it. */
const library: Job<null> = {
  name: 'library',
  target: TARGET,
  rounds: 9,
  async prepare(scratch) {
    const full = await openSide(join(scratch, 'full'), CAPTURES);
    const tenth = await openSide(join(scratch, 'tenth'), CAPTURES / 10);
    return {
      ours: full.lap,
      peer: tenth.lap,
      compare: () => findings(full, tenth),
      close: async () => void (await Promise.all([full.engine.stop(), tenth.engine.stop()])),
    };
  },
};

export const jobs = [library];
