import { now } from '../cameras/camera.ts';
import type { DarkBox } from './darkBox.ts';

/** Well inside the 30 s for which a timed relay stays on. */
const REFRESH_MS = 10_000;

/** Keeps a box's lamps lit, knows for how long they have burned, and puts them out. */
export class Lamps {
  readonly box: DarkBox;
  readonly #refresh: NodeJS.Timeout;
  #levels: readonly number[] = [];
  #litAt = 0;
  #failure: unknown;

  constructor(box: DarkBox) {
    this.box = box;
    this.#refresh = setInterval(() => {
      if (!this.#levels.some(Boolean)) return;
      box.setLamps(this.#levels).catch((error) => {
        this.#failure = error;
      });
    }, REFRESH_MS).unref();
  }

  /** Only a lamp that was off has to warm up again. Rejects if the box has stopped answering meanwhile. */
  async set(levels: readonly number[]): Promise<void> {
    if (this.#failure) throw this.#failure;
    const before = this.#levels;
    // A lamp that is no longer listed goes out.
    const all = Array.from({ length: Math.max(levels.length, before.length) }, (_, lamp) => levels[lamp] ?? 0);
    if (all.every((level, lamp) => level === before[lamp])) return;
    this.#levels = all;
    await this.box.setLamps(all);
    if (all.some((level, lamp) => level > 0 && !before[lamp])) this.#litAt = now();
  }

  /** Sets and reads back the present levels, so that no picture is filed under lamps that have gone out. */
  confirm(): Promise<void> {
    return this.box.setLamps(this.#levels);
  }

  burnedMs(): number {
    return now() - this.#litAt;
  }

  async close(): Promise<void> {
    clearInterval(this.#refresh);
    try {
      if (this.#levels.length > 0) await this.box.setLamps(this.#levels.map(() => 0));
    } finally {
      await this.box.close();
    }
  }
}
