import type { Piscina } from 'piscina';
import { explain, LabError } from '../../shared/errors.ts';
import type { Text } from '../../shared/text.ts';

type Tasks = Record<string, (input: never) => unknown>;
type PoolOptions = ConstructorParameters<typeof Piscina>[0];
type Order = { name: string; input: unknown };
type Outcome = { result?: unknown; error?: Text };

/** One worker thread that runs a table of tasks and keeps its state between them. It starts at the first task. */
export class Thread<Table extends Tasks> {
  readonly #options: PoolOptions;
  #pool: Promise<Piscina<Order, Outcome>> | undefined;

  /**
   * @param filename A module whose default export is `serveTasks(…)`. Its `workerData` is the workspace's folder.
   * @param idleMs After this long without work the thread ends, and frees what it held. By default it stays.
   */
  constructor(filename: string, folder: string, idleMs?: number) {
    this.#options = {
      filename,
      workerData: folder,
      minThreads: idleMs ? 0 : 1,
      maxThreads: 1,
      idleTimeout: idleMs ?? 0,
    };
  }

  async run<Name extends keyof Table & string>(
    name: Name,
    input: Parameters<Table[Name]>[0],
  ): Promise<Awaited<ReturnType<Table[Name]>>> {
    this.#pool ??= import('piscina').then(({ Piscina }) => new Piscina(this.#options));
    const { result, error } = await (await this.#pool).run({ name, input });
    if (error) throw new LabError(error.en, error.zh);
    return result as Awaited<ReturnType<Table[Name]>>;
  }

  async close(): Promise<void> {
    await (await this.#pool)?.destroy();
  }
}

/** The worker's side. An error is sent as words, because crossing threads would strip it of its Chinese. */
export function serveTasks(tasks: Tasks): (order: Order) => Promise<Outcome> {
  return async ({ name, input }) => {
    try {
      return { result: await tasks[name](input as never) };
    } catch (error) {
      return { error: explain(error) };
    }
  };
}
