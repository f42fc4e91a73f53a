import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import pLimit from 'p-limit';
import { z } from 'zod';
import { CLASS_FIELD } from '../../../shared/fields.ts';
import { version } from '../../installation.ts';
import type { EngineContext, Service } from '../../workspace/operation.ts';
import { type StoredSetting, setting } from '../../workspace/settings.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { Cache } from '../cache.ts';
import { type Catalogue, catalogueIndex } from './catalogue.ts';
import { MEASURE_KEYS, type MeasureKeys } from './measures.ts';

/** One way to hold every object in memory. */
export interface ObjectIndex<State, Row extends [id: number, ...unknown[]]> {
  name: string;
  /** SQL for the rows, up to its WHERE, with the objects as `o`. */
  select: string;
  empty(): State;
  /** Gives a state that was saved its methods back. */
  revive?(saved: State): State;
  /** Takes an object out, before it is read again or because it is gone. */
  forget?(state: State, id: number): void;
  /** The rows are in the order of their ids. */
  store(state: State, rows: Row[]): void;
}

interface Reading<State> {
  state: State;
  /** One more than the highest id read. */
  end: number;
  /** The last change read. */
  revision: number;
}

/**
 * What the database knows of the snapshot in the cache. A database that bears the snapshot's mark has been through the
 * state that the snapshot shows; one restored from before has not.
 */
const stampSchema = z.object({ mark: z.string(), version: z.string(), end: z.int() }).optional();

/** Rows read between turns of the event loop. */
const SLICE = 2000;
/** Fewer rows than this are read again sooner than a snapshot is written. */
const WORTH_SAVING = 20_000;

/** Keeps an index in step with what any process adds or changes. */
class IndexReader<State, Row extends [id: number, ...unknown[]]> {
  readonly #workspace: Workspace;
  readonly #index: ObjectIndex<State, Row>;
  readonly #cache: Cache;
  readonly #stamp: StoredSetting<z.infer<typeof stampSchema>>;
  readonly #inTurn = pLimit(1);
  #read: Reading<State>;
  #unsaved = 0;
  /** The end of the last snapshot that it tried to read. */
  #tried = 0;

  constructor(workspace: Workspace, index: ObjectIndex<State, Row>) {
    this.#workspace = workspace;
    this.#index = index;
    this.#cache = new Cache(workspace, 'catalogue');
    this.#stamp = setting(`${index.name}Snapshot`, stampSchema);
    const revision = workspace.get<{ last: number }>('SELECT max(revision) AS last FROM object_revisions')?.last ?? 0;
    this.#read = { state: index.empty(), end: 1, revision };
  }

  async catchUp(): Promise<State> {
    await this.#inTurn(async () => {
      this.#loadSnapshot();
      while (this.#readAdded() || this.#readChanged()) await setImmediate();
    });
    return this.#read.state;
  }

  /** Reads and saves now, if so many objects have come that the next reader would have to wait for them. */
  async saveAhead(): Promise<void> {
    const last = this.#workspace.get<{ last: number }>('SELECT max(id) AS last FROM objects')?.last ?? 0;
    if (last - this.#savedEnd() >= WORTH_SAVING) await this.catchUp();
    this.close();
  }

  close(): void {
    if (this.#unsaved >= WORTH_SAVING) {
      const mark = randomUUID();
      this.#stamp.write(this.#workspace, { mark, version: version(), end: this.#read.end });
      this.#cache.set(this.#index.name, serialize({ mark, ...this.#read }));
    }
    this.#cache.close();
  }

  /** How far the last snapshot reaches, if this version saved it. */
  #savedEnd(): number {
    const stamp = this.#stamp.read(this.#workspace);
    return stamp?.version === version() ? stamp.end : 0;
  }

  /** Takes up a snapshot that is far ahead, as at the start or after another process's import. */
  #loadSnapshot(): void {
    const end = this.#savedEnd();
    if (end === this.#tried || end - this.#read.end < WORTH_SAVING) return;
    this.#tried = end;
    const bytes = this.#cache.get(this.#index.name);
    if (!bytes) return;
    const { mark, state, ...place } = deserialize(bytes);
    if (mark !== this.#stamp.read(this.#workspace)?.mark) return;
    [this.#read, this.#unsaved] = [{ ...place, state: this.#index.revive?.(state) ?? state }, 0];
  }

  /** @returns Whether more may be waiting. */
  #readAdded(): boolean {
    const rows = this.#store(`o.id >= ? ORDER BY o.id LIMIT ${SLICE}`, this.#read.end);
    if (rows.length > 0) this.#read.end = rows[rows.length - 1][0] + 1;
    return rows.length === SLICE;
  }

  #readChanged(): boolean {
    const changed = this.#workspace.all<{ revision: number; id: number }>(
      `SELECT revision, object_id AS id FROM object_revisions WHERE revision > ? ORDER BY revision LIMIT ${SLICE}`,
      this.#read.revision,
    );
    if (changed.length === 0) return false;
    const ids = changed.map(({ id }) => id).filter((id) => id < this.#read.end);
    for (const id of ids) this.#index.forget?.(this.#read.state, id);
    this.#store('o.id IN (SELECT value FROM json_each(?)) ORDER BY o.id', JSON.stringify(ids));
    this.#read.revision = changed[changed.length - 1].revision;
    return changed.length === SLICE;
  }

  #store(condition: string, value: unknown): Row[] {
    const sql = `${this.#index.select} WHERE ${condition}`;
    const rows = this.#workspace.database.prepare<[unknown], Row>(sql).raw().all(value);
    if (rows.length > 0) this.#index.store(this.#read.state, rows);
    this.#unsaved += rows.length;
    return rows;
  }
}

/** A field's catalogue is read when it is first asked for. */
function readCatalogues({ workspace }: EngineContext): Service & { of(fieldId: number): Promise<Catalogue> } {
  const readers = new Map<number, Service & { catchUp(): Promise<Catalogue> }>();
  return {
    of(fieldId) {
      const reader = readers.get(fieldId) ?? new IndexReader(workspace, catalogueIndex(fieldId));
      readers.set(fieldId, reader);
      return reader.catchUp();
    },
    close() {
      for (const reader of readers.values()) reader.close();
    },
  };
}

const readMeasures = ({ workspace }: EngineContext) => new IndexReader(workspace, MEASURE_KEYS);

export const catalogueOf = (context: EngineContext, fieldId = CLASS_FIELD): Promise<Catalogue> =>
  context.service(readCatalogues).of(fieldId);
export const measuresOf = (context: EngineContext): Promise<MeasureKeys> => context.service(readMeasures).catchUp();

/** For the end of a job that may have added many objects: spares the next wall from reading them. */
export async function readAhead(workspace: Workspace): Promise<void> {
  const fields = workspace.all<{ id: number }>('SELECT id FROM fields WHERE deleted_at IS NULL AND grade_part IS NULL');
  const catalogues = [{ id: CLASS_FIELD }, ...fields].map(({ id }) => new IndexReader(workspace, catalogueIndex(id)));
  // The job's own work is done, and must not fail over a cache.
  for (const reader of [...catalogues, new IndexReader(workspace, MEASURE_KEYS)])
    await reader.saveAhead().catch(() => {});
}
