import type { Piscina } from 'piscina';
import { type Outcome, outcomeOf, resultOf } from '../shared/outcome.ts';

type Tasks = Record<string, (input: never) => unknown>;
type PoolOptions = ConstructorParameters<typeof Piscina>[0];
type Order = { name: string; input: unknown };

/** One worker thread that runs a table of tasks and keeps its state between them. It starts at the first task. */
export class Thread<Table extends Tasks> {
  readonly #options: PoolOptions;
  #pool: Promise<Piscina<Order, Outcome<never>>> | undefined;

  /**
   * @param filename A module whose default export is `serveTasks(…)`. Its `workerData` is the workspace's folder.
   * @param idleMs After this long without work the thread ends, and frees what it held. By default it stays.
   * @param atOnce So many tasks may take turns in it, whenever one awaits.
   */
  constructor(filename: string, folder: string, idleMs?: number, atOnce = 1) {
    this.#options = {
      filename,
      workerData: folder,
      minThreads: idleMs ? 0 : 1,
      maxThreads: 1,
      concurrentTasksPerWorker: atOnce,
      idleTimeout: idleMs ?? 0,
    };
  }

  async run<Name extends keyof Table & string>(
    name: Name,
    input: Parameters<Table[Name]>[0],
  ): Promise<Awaited<ReturnType<Table[Name]>>> {
    this.#pool ??= import('piscina').then(({ Piscina }) => new Piscina(this.#options));
    return resultOf(await (await this.#pool).run({ name, input }));
  }

  async close(): Promise<void> {
    await (await this.#pool)?.destroy();
  }
}

/** The worker's side. */
export function serveTasks(tasks: Tasks): (order: Order) => Promise<Outcome<unknown>> {
  const run = async ({ name, input }: Order): Promise<unknown> => tasks[name](input as never);
  return (order) => outcomeOf(run(order));
}
