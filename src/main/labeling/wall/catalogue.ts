import { setImmediate } from 'node:timers/promises';
import { LABEL_SOURCES, MEASURES, type Measure, scaled } from '../../../shared/labeling.ts';
import type { EngineContext } from '../../workspace/operation.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { grown } from '../grown.ts';
import { type Census, emptyCensus, enter } from './census.ts';
import { readSnapshot, saveSnapshot } from './snapshot.ts';

/** The SQL for each whole-number column. Zero stands for none; a deleted object has no project. */
const FACTS = {
  project: 'iif(o.deleted_at IS NULL AND c.deleted_at IS NULL, o.project_id, 0)',
  capture: 'o.capture_id',
  lot: 'c.lot_id',
  fromSorter: "c.source = 'sorter'",
  label: 'o.class_id',
  source: `CASE o.label_source ${LABEL_SOURCES.map((source, at) => `WHEN '${source}' THEN ${at + 1}`).join(' ')} END`,
  operator: 'o.labelled_by',
  confirmed: 'o.confirmed',
  sortersClass: 'o.suggested_class_id',
};
type Fact = keyof typeof FACTS;
const FACT_NAMES = Object.keys(FACTS) as Fact[];

const SELECT = `SELECT o.id, c.mm_per_pixel, o.confidence, ${Object.values(FACTS).join(', ')},
  ${MEASURES.map((measure) => `m.measurements ->> '${measure}'`).join(', ')}
  FROM objects o INDEXED BY objects_in_brief
  CROSS JOIN objects m INDEXED BY objects_measured ON m.id = o.id CROSS JOIN captures c ON c.id = o.capture_id`;

/** Rows read between turns of the event loop. */
const SLICE = 2000;
/** After reading this many, it saves itself on closing, so that the next start need not read them again. */
const WORTH_SAVING = 50_000;

type Saved = Pick<Catalogue, 'facts' | 'measures' | 'sortersConfidence' | 'end'> & {
  revision: number;
  censuses: Map<number, Census>;
};

function columns<Name extends string, Column>(names: Name[], make: (name: Name) => Column): Record<Name, Column> {
  return Object.fromEntries(names.map((name) => [name, make(name)])) as Record<Name, Column>;
}

/**
 * What the wall filters and sorts by, for every object, as arrays indexed by object id. Any mix of filters is then one
 * pass over memory, where SQLite would need an index for each mix.
 */
export class Catalogue {
  readonly facts = columns(FACT_NAMES, () => new Int32Array());
  /** In mm where the scale is known. */
  readonly measures: Record<Measure, Float32Array> = columns(MEASURES, () => new Float32Array());
  sortersConfidence: Float32Array = new Float32Array();
  /** One more than the highest id. */
  end = 1;
  /** Rises whenever anything here changes. */
  version = 0;
  readonly #workspace: Workspace;
  #censuses = new Map<number, Census>();
  #revision: number;
  #reading: Promise<unknown>;
  #rowsRead = 0;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#revision = workspace.get<{ last: number }>('SELECT max(revision) AS last FROM object_revisions')?.last ?? 0;
    this.#reading = readSnapshot<Saved>(workspace).then((saved) => saved && this.#resume(saved));
  }

  censusOf(projectId: number): Census {
    const census = this.#censuses.get(projectId) ?? emptyCensus();
    this.#censuses.set(projectId, census);
    return census;
  }

  /** Reads what any process has added or changed since the last time. */
  async catchUp(): Promise<this> {
    const reading = this.#reading.then(async () => {
      while (this.#readAdded() || this.#readChanged()) await setImmediate();
    });
    this.#reading = reading.catch(() => {});
    await reading;
    return this;
  }

  async close(): Promise<void> {
    if (this.#rowsRead < WORTH_SAVING) return;
    const { facts, measures, sortersConfidence, end } = this;
    const state: Saved = {
      facts: columns(FACT_NAMES, (name) => facts[name].subarray(0, end)),
      measures: columns(MEASURES, (name) => measures[name].subarray(0, end)),
      sortersConfidence: sortersConfidence.subarray(0, end),
      end,
      revision: this.#revision,
      censuses: this.#censuses,
    };
    await saveSnapshot(this.#workspace, state);
  }

  #resume({ facts, measures, sortersConfidence, end, revision, censuses }: Saved): void {
    Object.assign(this.facts, facts);
    Object.assign(this.measures, measures);
    [this.sortersConfidence, this.end, this.#revision, this.#censuses] = [sortersConfidence, end, revision, censuses];
    this.version++;
  }

  /** Adds an object to its project's census, or takes it out. */
  #count(id: number, step: 1 | -1): void {
    const { project, lot, label, fromSorter } = this.facts;
    if (project[id] !== 0) enter(this.censusOf(project[id]), lot[id], label[id], fromSorter[id] !== 0, step);
  }

  /** @returns Whether more may be waiting. */
  #readAdded(): boolean {
    const rows = this.#rows(`o.id >= ? ORDER BY o.id LIMIT ${SLICE}`, this.end);
    if (rows.length === 0) return false;
    this.#extend(rows[rows.length - 1][0] + 1);
    this.#store(rows);
    return rows.length === SLICE;
  }

  #readChanged(): boolean {
    const changed = this.#workspace.all<{ revision: number; id: number }>(
      `SELECT revision, object_id AS id FROM object_revisions WHERE revision > ? ORDER BY revision LIMIT ${SLICE}`,
      this.#revision,
    );
    if (changed.length === 0) return false;
    const ids = changed.map(({ id }) => id).filter((id) => id < this.end);
    const rows = this.#rows('o.id IN (SELECT value FROM json_each(?))', JSON.stringify(ids));
    for (const id of ids) {
      this.#count(id, -1);
      this.facts.project[id] = 0;
    }
    this.#store(rows);
    this.#revision = changed[changed.length - 1].revision;
    return changed.length === SLICE;
  }

  #rows(condition: string, value: unknown): number[][] {
    return this.#workspace.database.prepare<[unknown], number[]>(`${SELECT} WHERE ${condition}`).raw().all(value);
  }

  #extend(end: number): void {
    this.end = end;
    for (const name of FACT_NAMES) this.facts[name] = grown(this.facts[name], end);
    for (const name of MEASURES) this.measures[name] = grown(this.measures[name], end);
    this.sortersConfidence = grown(this.sortersConfidence, end);
  }

  #store(rows: number[][]): void {
    for (const row of rows) this.sortersConfidence[row[0]] = row[2];
    for (const [at, name] of FACT_NAMES.entries()) {
      const column = this.facts[name];
      for (const row of rows) column[row[0]] = row[3 + at];
    }
    for (const [at, name] of MEASURES.entries()) {
      const column = this.measures[name];
      for (const row of rows) column[row[0]] = scaled(row[3 + FACT_NAMES.length + at], name, row[1]);
    }
    for (const [id] of rows) this.#count(id, 1);
    this.#rowsRead += rows.length;
    this.version++;
  }
}

const open = ({ workspace }: EngineContext): Catalogue => new Catalogue(workspace);

export function catalogueOf(context: EngineContext): Promise<Catalogue> {
  return context.resident(open).catchUp();
}
