import { explain } from '../../../shared/errors.ts';
import type { Text } from '../../../shared/text.ts';

type Part = 'frames' | 'model' | 'models' | 'plc' | 'disk';

/** What is wrong with each part of a running sorter. A fault that lasts is logged once. */
export class Faults {
  readonly #current = new Map<Part, Text>();
  readonly #log: (words: Text) => void;

  constructor(log: (words: Text) => void) {
    this.#log = log;
  }

  raise(part: Part, error: unknown): void {
    const words = explain(error);
    if (this.#current.get(part)?.en !== words.en) this.#log(words);
    this.#current.set(part, words);
  }

  clear(part: Part): void {
    this.#current.delete(part);
  }

  /** Raises or clears the part's fault by how `work` ends. */
  async watch(part: Part, work: Promise<unknown>): Promise<void> {
    await work.then(
      () => this.clear(part),
      (error) => this.raise(part, error),
    );
  }

  list(): Text[] {
    return [...this.#current.values()];
  }
}
