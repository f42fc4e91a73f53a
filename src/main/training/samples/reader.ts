import type { Task } from '../../../shared/task.ts';
import { text } from '../../../shared/text.ts';
import { hashOf } from '../../hash.ts';
import { version } from '../../installation.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Sight } from '../dataset.ts';
import { openPool, type Pool } from '../pool.ts';
import { openCache } from './cache.ts';
import type { Source } from './source.ts';

/** Sights in one task: enough to outweigh the message, few enough to share the work evenly. */
const TASK_SIGHTS = 16;

/** Turns sights into tensors and features, on every core and only once. */
export interface Reader extends Pick<Pool, 'runFold' | 'close'> {
  /** The workspace's. */
  folder: string;
  /** Fills the cache, and gives for each source the way to look a sight up. */
  read(sources: Source[], sights: readonly Sight[], mmPerPixel: number | null, task: Task): Promise<Lookup[]>;
}

export type Lookup = (sight: Sight) => Uint8Array;

/** Whole pictures, so that each is decoded once. */
function tasksOf(sights: Sight[]): Sight[][] {
  const tasks: Sight[][] = [];
  for (const group of Map.groupBy(sights, ({ picture }) => picture).values()) {
    const last = tasks.at(-1);
    if (last && last.length + group.length <= TASK_SIGHTS) last.push(...group);
    else tasks.push(group);
  }
  return tasks;
}

export async function openReader(workspace: Workspace, signal: AbortSignal): Promise<Reader> {
  // Another release may decode or crop differently.
  const release = version();
  const cache = openCache(workspace);
  const pool = await openPool(signal);
  return {
    folder: workspace.folder,
    runFold: pool.runFold,
    close: () => pool.close().finally(cache.close),
    async read(sources, sights, mmPerPixel, task) {
      const keys = new Map(
        sources.map((source) => [
          source,
          hashOf(JSON.stringify([release, mmPerPixel, { ...source, model: undefined }])).slice(0, 32),
        ]),
      );
      const keyOf = (source: Source): string => keys.get(source) as string;
      const lacking = sources.map((source) => sights.filter(({ key }) => !cache.has(keyOf(source), key)));
      const wanted = sources.filter((_, index) => lacking[index].length > 0);
      const missing = [...new Set(lacking.flat())];
      let done = 0;
      await Promise.all(
        tasksOf(missing).map(async (batch) => {
          const results = await pool.read({ folder: workspace.folder, mmPerPixel, sources: wanted, sights: batch });
          cache.put(
            results.flatMap((tensors, sight) =>
              tensors.map(({ buffer, byteOffset, byteLength }, source): [string, string, Uint8Array] => [
                keyOf(wanted[source]),
                batch[sight].key,
                new Uint8Array(buffer, byteOffset, byteLength),
              ]),
            ),
          );
          done += batch.length;
          task.report({ stage: text('Reading samples', '正在读取样本'), done, total: missing.length });
        }),
      );
      return sources.map((source) => (sight) => cache.get(keyOf(source), sight.key));
    },
  };
}
