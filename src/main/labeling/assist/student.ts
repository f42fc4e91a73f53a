import { explain } from '../../../shared/errors.ts';
import type { Text } from '../../../shared/text.ts';
import { type Keys, keysFrom } from '../wall/keys.ts';
import type { Descriptions } from './descriptions.ts';
import { batches, guess, type Thoughts } from './guess.ts';

/** One project as it stands, in arrays indexed by object id. */
export interface Lesson {
  /** Zero for an object that is deleted or belongs to another project. */
  captureIds: Int32Array;
  /** The labels to learn from; zero for none, or else UNTRUSTED. */
  classIds: Int32Array;
  /** The capture on screen, which is described first. */
  focus?: number;
}

export interface Homework extends Thoughts {
  /** Objects that it has yet to look at. */
  waiting: number;
  /** Why some picture could not be read. */
  fault: Text | null;
}

const LOOK_MS = 1500;

function idsOf({ captureIds }: Lesson): number[] {
  const ids: number[] = [];
  for (let id = 1; id < captureIds.length; id++) if (captureIds[id] !== 0) ids.push(id);
  return ids;
}

/** The assistant's side in its own thread: describes objects, learns from their labels and guesses at the rest. */
export class Student {
  readonly #descriptions: Descriptions;
  readonly #unreadable = new Set<number>();
  #fault: Text | null = null;
  #thinkMs = 0;

  constructor(descriptions: Descriptions) {
    this.#descriptions = descriptions;
  }

  /** Looks at new objects for a while, and answers with what it can say so far. */
  async study(lesson: Lesson): Promise<Homework> {
    const waiting = await this.#look(lesson, Math.max(LOOK_MS, 2 * this.#thinkMs));
    const start = performance.now();
    const { table } = this.#descriptions;
    const thoughts = guess(
      table,
      idsOf(lesson).filter((id) => table.has(id)),
      lesson.classIds,
    );
    this.#thinkMs = performance.now() - start;
    return { ...thoughts, waiting, fault: this.#fault };
  }

  async distancesFrom(lesson: Lesson, id: number): Promise<Keys> {
    if (!this.#descriptions.table.has(id)) await this.#look({ ...lesson, focus: lesson.captureIds[id] }, LOOK_MS);
    return keysFrom(this.#descriptions.table.distancesFrom(id, lesson.captureIds));
  }

  /** @returns How many objects are still to be described. */
  async #look(lesson: Lesson, budgetMs: number): Promise<number> {
    const { captureIds, classIds, focus } = lesson;
    const end = performance.now() + budgetMs;
    const unseen = idsOf(lesson).filter((id) => !this.#descriptions.table.has(id) && !this.#unreadable.has(id));
    const urgency = ([captureId, ids]: [number, number[]]): number =>
      captureId === focus ? 2 : Number(ids.some((id) => classIds[id] > 0));
    const captures = Map.groupBy(
      Map.groupBy(unseen, (id) => captureIds[id]),
      urgency,
    );
    let waiting = unseen.length;
    for (const [captureId, ids] of [2, 1, 0].flatMap((level) => captures.get(level) ?? [])) {
      for (const batch of batches(ids)) {
        await this.#descriptions.add(captureId, batch).catch((error) => {
          this.#fault = explain(error);
          for (const id of batch) this.#unreadable.add(id);
        });
        waiting -= batch.length;
        if (performance.now() > end) return waiting;
      }
    }
    return 0;
  }
}
