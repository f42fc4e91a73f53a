import { setImmediate } from 'node:timers/promises';
import { explain } from '../../../shared/errors.ts';
import type { Text } from '../../../shared/text.ts';
import { type Keys, keysFrom } from '../../store/catalogue/keys.ts';
import type { Descriptions } from './descriptions.ts';
import { batches, guess, MOST_EXAMPLES, type Predictions } from './guess.ts';
import { guessNumbers } from './guessNumbers.ts';

/** One project as it stands, in arrays indexed by object id. */
export interface SuggestionInput {
  /** Zero for an object that is deleted or belongs to another project. */
  captureIds: Int32Array;
  /** The labels to learn from; zero for none, or else UNTRUSTED. */
  classIds: Int32Array;
  /** In a number field, what the labels say. */
  numbers?: Float32Array;
  /** The capture on screen, which is described first. */
  focus?: number;
}

export interface SuggestionResult extends Predictions {
  /** Objects that it has yet to look at. */
  waiting: number;
  /** Why some picture could not be read. */
  fault: Text | null;
}

const LOOK_MS = 1500;

function idsOf({ captureIds }: SuggestionInput): number[] {
  const ids: number[] = [];
  for (let id = 1; id < captureIds.length; id++) if (captureIds[id] !== 0) ids.push(id);
  return ids;
}

/** The assistant's side in its own thread: describes objects, learns from their labels and guesses at the rest. */
export class SuggestionWorker {
  readonly #descriptions: Descriptions;
  readonly #unreadable = new Set<number>();
  #fault: Text | null = null;
  #thinkMs = 0;

  constructor(descriptions: Descriptions) {
    this.#descriptions = descriptions;
  }

  /** Looks at new objects for a while, and answers with what it can say so far. */
  async suggest(input: SuggestionInput): Promise<SuggestionResult> {
    const waiting = await this.#look(input, Math.max(LOOK_MS, 2 * this.#thinkMs));
    const start = performance.now();
    const { table } = this.#descriptions;
    const { classIds, numbers } = input;
    const ids = idsOf(input).filter((id) => table.has(id));
    const predictions = await (numbers ? guessNumbers(table, ids, classIds, numbers) : guess(table, ids, classIds));
    this.#thinkMs = performance.now() - start;
    return { ...predictions, waiting, fault: this.#fault };
  }

  async distancesFrom(input: SuggestionInput, id: number): Promise<Keys> {
    if (!this.#descriptions.table.has(id)) await this.#look({ ...input, focus: input.captureIds[id] }, LOOK_MS);
    return keysFrom(this.#descriptions.table.distancesFrom(id, input.captureIds));
  }

  /** @returns How many objects are still to be described. */
  async #look(input: SuggestionInput, budgetMs: number): Promise<number> {
    const end = performance.now() + budgetMs;
    const unseen = idsOf(input).filter((id) => !this.#descriptions.table.has(id) && !this.#unreadable.has(id));
    let waiting = unseen.length;
    for (const [captureId, ids] of waiting > 0 ? this.#byUrgency(input, unseen) : []) {
      for (const batch of batches(ids)) {
        await this.#descriptions.add(captureId, batch).catch((error) => {
          this.#fault = explain(error);
          for (const id of batch) this.#unreadable.add(id);
        });
        waiting -= batch.length;
        await setImmediate();
        if (performance.now() > end) return waiting;
      }
    }
    return 0;
  }

  /** The capture on screen, then enough examples of each class, then what awaits labels, and last the other labels. */
  #byUrgency({ captureIds, classIds, focus }: SuggestionInput, unseen: number[]): [captureId: number, ids: number[]][] {
    const examples = new Map<number, number>();
    const count = (id: number): unknown => examples.set(classIds[id], (examples.get(classIds[id]) ?? 0) + 1);
    const isWanted = (id: number): boolean => classIds[id] > 0 && (examples.get(classIds[id]) ?? 0) < MOST_EXAMPLES;
    for (let id = 1; id < classIds.length; id++) if (this.#descriptions.table.has(id)) count(id);
    const levels = Map.groupBy(
      Map.groupBy(unseen, (id) => captureIds[id]),
      ([captureId, ids]): number => {
        if (captureId === focus) return 0;
        if (!ids.some(isWanted)) return ids.some((id) => classIds[id] === 0) ? 2 : 3;
        ids.forEach(count);
        return 1;
      },
    );
    return [0, 1, 2, 3].flatMap((level) => levels.get(level) ?? []);
  }
}
