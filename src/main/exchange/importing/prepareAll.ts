import { availableParallelism } from 'node:os';
import { siblingModule } from '../../installation.ts';
import type { Order } from './readers.ts';
import prepareCapture, { type Outcome } from './worker.ts';

/** Below this, starting threads costs more than they save. */
const LEAST_FOR_THREADS = 24;
/** About 300 MB of decoded pictures at a time. */
const PIXELS_IN_FLIGHT = 100_000_000;
/** Small files mostly wait for the disk, so each thread keeps several going. */
const TASKS_PER_THREAD = 8;

/** Prepares captures on all cores, and gives them in order. Only a bounded few are in hand at once. */
export async function* prepareAll(orders: AsyncIterable<Order>, count: number): AsyncGenerator<[Order, Outcome]> {
  const threads = availableParallelism();
  const pool =
    count < LEAST_FOR_THREADS
      ? undefined
      : new (await import('piscina')).Piscina<Order, Outcome>({
          filename: siblingModule(import.meta.url, 'worker'),
          minThreads: threads,
          maxThreads: threads,
          concurrentTasksPerWorker: TASKS_PER_THREAD,
          atomics: 'disabled',
          // V8 would let each thread's garbage grow to hundreds of megabytes.
          resourceLimits: { maxYoungGenerationSizeMb: 16 },
        });
  const pending: [Order, Promise<Outcome>][] = [];
  // A decaying peak, since a picture's size is known only once it is read and folders mix sizes.
  let usualPixels = PIXELS_IN_FLIGHT / 2;

  async function next(): Promise<[Order, Outcome]> {
    const [[order, promise]] = pending.splice(0, 1);
    const outcome = await promise;
    if ('prepared' in outcome)
      usualPixels = Math.max(usualPixels / 2, outcome.prepared.width * outcome.prepared.height);
    return [order, outcome];
  }

  try {
    for await (const order of orders) {
      const promise = pool?.run(order) ?? prepareCapture(order);
      // It is awaited in its turn; until then a crashed thread must not count as unhandled.
      promise.catch(() => {});
      pending.push([order, promise]);
      while (pending.length >= Math.min(threads * TASKS_PER_THREAD, PIXELS_IN_FLIGHT / usualPixels)) yield await next();
    }
    while (pending.length > 0) yield await next();
  } finally {
    await Promise.allSettled(pending.map(([, promise]) => promise));
    await pool?.destroy();
  }
}
