import { explain } from '../../../shared/errors.ts';
import type { Text } from '../../../shared/text.ts';
import { type Matrix, rowOf } from '../../learn/matrix.ts';
import { Random } from '../../learn/random.ts';
import { argMax } from '../../learn/vector.ts';
import type { Descriptions } from './descriptions.ts';
import { fitQuickModel, type QuickModel } from './quickModel.ts';

/** One project as it stands, in arrays indexed by object id. */
export interface Lesson {
  /** Zero for an object that is deleted or belongs to another project. */
  captureIds: Int32Array;
  /** The labels to learn from; zero for none. */
  classIds: Int32Array;
  /** The capture on screen, which is described first. */
  focus?: number;
}

/** Indexed by object id. No object's own label has had any part in its guess. */
export interface Guesses {
  classIds: Int32Array;
  confidences: Float32Array;
}

export interface Homework {
  guesses: Guesses;
  /** Objects that it has yet to look at. */
  waiting: number;
  /** The labels that it learned from. */
  examples: number;
  /** The share of them that it gets right when they are held out. */
  agreement: number | null;
  /** Why some picture could not be read. */
  fault: Text | null;
}

const MOST_EXAMPLES = 1500;
const BATCH = 500;
const LOOK_MS = 1500;

function batches(ids: number[]): number[][] {
  return Array.from({ length: Math.ceil(ids.length / BATCH) }, (_, at) => ids.slice(at * BATCH, (at + 1) * BATCH));
}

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
  #last: { taught: string; model: QuickModel } | undefined;
  #thinkMs = 0;

  constructor(descriptions: Descriptions) {
    this.#descriptions = descriptions;
  }

  /** Looks at new objects for a while, and answers with what it can say so far. */
  async study(lesson: Lesson): Promise<Homework> {
    const waiting = await this.#look(lesson, Math.max(LOOK_MS, 2 * this.#thinkMs));
    const start = performance.now();
    const thoughts = this.#think(lesson);
    this.#thinkMs = performance.now() - start;
    return { ...thoughts, waiting, fault: this.#fault };
  }

  async distancesFrom(lesson: Lesson, id: number): Promise<Float32Array> {
    if (!this.#descriptions.table.has(id)) await this.#look({ ...lesson, focus: lesson.captureIds[id] }, LOOK_MS);
    return this.#descriptions.table.distancesFrom(id, lesson.captureIds);
  }

  #described(lesson: Lesson): number[] {
    return idsOf(lesson).filter((id) => this.#descriptions.table.has(id));
  }

  /** @returns How many objects are still to be described. */
  async #look(lesson: Lesson, budgetMs: number): Promise<number> {
    const { captureIds, classIds, focus } = lesson;
    const end = performance.now() + budgetMs;
    const unseen = idsOf(lesson).filter((id) => !this.#descriptions.table.has(id) && !this.#unreadable.has(id));
    const urgency = ([captureId, ids]: [number, number[]]): number =>
      captureId === focus ? 2 : Number(ids.some((id) => classIds[id] !== 0));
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

  #think(lesson: Lesson): Omit<Homework, 'waiting' | 'fault'> {
    const { length } = lesson.classIds;
    const guesses = { classIds: new Int32Array(length), confidences: new Float32Array(length) };
    const ids = this.#described(lesson);
    const byClass = Map.groupBy(
      ids.filter((id) => lesson.classIds[id] !== 0),
      (id) => lesson.classIds[id],
    );
    if (byClass.size < 2) return { guesses, examples: 0, agreement: null };

    const classes = [...byClass.keys()];
    const share = Math.ceil(MOST_EXAMPLES / classes.length);
    const taught = [...byClass.values()].flatMap((members) => new Random(0).shuffled(members).slice(0, share));
    const model = this.#modelFor(
      taught,
      taught.map((id) => classes.indexOf(lesson.classIds[id])),
      classes.length,
    );
    const note = (batch: number[], probabilities: Matrix): void => {
      for (const [at, id] of batch.entries()) {
        const row = rowOf(probabilities, at);
        const best = argMax(row);
        [guesses.classIds[id], guesses.confidences[id]] = [classes[best], row[best]];
      }
    };
    const seen = new Set(taught);
    for (const batch of batches(ids.filter((id) => !seen.has(id))))
      note(batch, model.predict(this.#descriptions.table.rows(batch)));
    if (!model.heldOut) return { guesses, examples: taught.length, agreement: null };
    note(taught, model.heldOut);
    const agreed = taught.filter((id) => guesses.classIds[id] === lesson.classIds[id]);
    return { guesses, examples: taught.length, agreement: agreed.length / taught.length };
  }

  #modelFor(ids: number[], targets: number[], classCount: number): QuickModel {
    const taught = `${ids} ${targets}`;
    if (this.#last?.taught !== taught) {
      this.#last = { taught, model: fitQuickModel({ rows: this.#descriptions.table.rows(ids), targets, classCount }) };
    }
    return this.#last.model;
  }
}
