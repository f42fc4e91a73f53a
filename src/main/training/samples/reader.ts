import type { Task } from '../../../shared/task.ts';
import { text } from '../../../shared/text.ts';
import { hashOf } from '../../hash.ts';
import { version } from '../../installation.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Sight } from '../dataset.ts';
import { openPool, type TrainingPool } from '../pool.ts';
import { openCache } from './cache.ts';
import type { Errand, Source } from './source.ts';

/** Sights in one task: enough to outweigh the message, few enough to share the work evenly. */
const TASK_SIGHTS = 16;

/** Turns sights into tensors and features, on every core and only once. */
export interface Reader extends Pick<TrainingPool, 'runFold' | 'insightOf' | 'runGraph' | 'close'> {
  /** The workspace's. */
  folder: string;
  /** Fills the cache, and gives the way to look sights up. */
  read(source: Source, sights: readonly Sight[], mmPerPixel: number | null, task: Task): Promise<Lookup>;
  /** A read to be finished later. Until then it is done along with any other that meets these sights. */
  later(source: Source, sights: readonly Sight[], mmPerPixel: number | null): (task: Task) => Promise<Uint8Array[]>;
}

export type Lookup = (sights: readonly Sight[]) => Uint8Array[];

const keysOf = (sights: readonly Sight[]): string[] => sights.map(({ key }) => key);

/** Whole pictures, so that each is decoded once. */
function tasksOf(errands: Errand[]): Errand[][] {
  const tasks: Errand[][] = [];
  for (const group of Map.groupBy(errands, ({ sight }) => sight.picture).values()) {
    const last = tasks.at(-1);
    if (last && last.length + group.length <= TASK_SIGHTS) last.push(...group);
    else tasks.push(group);
  }
  return tasks;
}

/** A source's name in the cache. Another release may decode or crop differently. */
function namer(release: string, mmPerPixel: number | null): (source: Source) => string {
  const names = new Map<Source, string>();
  return (source) => {
    const name =
      names.get(source) ?? hashOf(JSON.stringify([release, mmPerPixel, { ...source, model: undefined }])).slice(0, 32);
    names.set(source, name);
    return name;
  };
}

export function openReader(workspace: Workspace, signal: AbortSignal): Reader {
  const { folder } = workspace;
  const release = version();
  const cache = openCache(workspace);
  const pool = openPool(signal);
  const expected = new Map<string, Source[]>();
  const reader: Reader = {
    folder,
    runFold: pool.runFold,
    runGraph: pool.runGraph,
    insightOf: pool.insightOf,
    close: () => pool.close().finally(cache.close),
    later(source, sights, mmPerPixel) {
      for (const { key } of sights) expected.set(key, [...(expected.get(key) ?? []), source]);
      return async (task) => (await reader.read(source, sights, mmPerPixel, task))(sights);
    },
    async read(source, sights, mmPerPixel, task) {
      const nameOf = namer(release, mmPerPixel);
      const held = cache.has(nameOf(source), keysOf(sights));
      const errands = sights.flatMap((sight, at) => {
        if (held[at]) return [];
        const others = (expected.get(sight.key) ?? []).filter(
          (other) => other !== source && !cache.has(nameOf(other), [sight.key])[0],
        );
        expected.delete(sight.key);
        return { sight, sources: [source, ...others] };
      });
      let done = 0;
      await Promise.all(
        tasksOf(errands).map(async (batch) => {
          const results = await pool.read({ folder, mmPerPixel, errands: batch });
          cache.put(
            batch.flatMap(({ sight, sources }, errand) =>
              results[errand].map(({ buffer, byteOffset, byteLength }, at): [string, string, Uint8Array] => [
                nameOf(sources[at]),
                sight.key,
                new Uint8Array(buffer, byteOffset, byteLength),
              ]),
            ),
          );
          done += batch.length;
          task.report({ stage: text('Reading samples', '正在读取样本'), done, total: errands.length });
        }),
      );
      return (some) => cache.get(nameOf(source), keysOf(some));
    },
  };
  return reader;
}
