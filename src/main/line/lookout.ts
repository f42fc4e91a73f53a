import { addressOf, type Sorter } from './sorters.ts';
import type { Standing } from './standing.ts';

/** A runtime answers from memory; any other sorter has its whole model read back and hashed. */
const FRESH_MS = { runtime: 1500, files: 300_000 };

export interface Sighted {
  sorterId: number;
  /** Absent until the first answer. */
  standing?: Standing;
  /** The answer is from before the time that was asked for. */
  outdated: boolean;
}

/** Asks sorters in the background, so that a window never waits for one that is down. */
export class Lookout {
  readonly #known = new Map<string, { standing?: Standing; askedAt: number; asking: boolean }>();

  /** What is known of a sorter now. It is asked again if that is stale, or from before `since`. */
  look(sorter: Sorter, project: string, since: number): Sighted {
    const key = JSON.stringify([sorter.location, project]);
    const known = this.#known.get(key) ?? { askedAt: 0, asking: false };
    const askedAt = Date.now();
    const freshMs = FRESH_MS[addressOf(sorter).transport === 'https' ? 'runtime' : 'files'];
    if (!known.asking && known.askedAt < Math.max(since, askedAt - freshMs)) {
      this.#known.set(key, { ...known, asking: true });
      void import('./standing.ts')
        .then(({ standingOf }) => standingOf(sorter, project))
        .then((standing) => this.#known.set(key, { standing, askedAt, asking: false }));
    }
    return { sorterId: sorter.id, standing: known.standing, outdated: known.askedAt < since };
  }

  close(): void {}
}

export const openLookout = (): Lookout => new Lookout();
