// Which of two values is the newer, without trusting any clock. Whenever a row leaves or is merged, each facet that has
// changed since the last time gains that export's or import's random stamp. A value whose stamps include all of
// another's was written knowing it; where neither includes the other, both sides have worked on it.
import { randomBytes } from 'node:crypto';
import { hashOf } from '../../hash.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { CarriedRow, ColumnValue, RowFacet, Rule } from './rule.ts';

/** By facet. */
export type Stamps = Record<string, Set<string>>;
/** By facet: a digest of the value when it was last seen, then its stamps. */
type Stored = Record<string, string[] | undefined>;

export interface TravelRecord {
  uid: string;
  history: string;
}

export const LINES = 'SELECT uid, history FROM travelled WHERE target = ? AND row_id = ?';

const newStamp = (): string => randomBytes(6).toString('base64url');

/** Of a deletion only the fact counts, and not its time or the stand-in name that it gave a class. */
function comparable(column: string, value: ColumnValue): unknown {
  if (column.endsWith('_at')) return value !== null;
  return column === 'name' && String(value).startsWith('\n') ? '\n' : value;
}

export const stateOf = ({ columns }: RowFacet, row: CarriedRow): string =>
  JSON.stringify(columns.map((column) => comparable(column, row[column])));

const digestOf = (facet: RowFacet, row: CarriedRow): string => hashOf(stateOf(facet, row)).slice(0, 10);

/** What was never given a value has no stamp, so any value of theirs is newer. */
const UNSET = new Set<ColumnValue>([null, '', '{}', 0, 'open']);
const isUnset = ({ columns }: RowFacet, row: CarriedRow): boolean =>
  columns.every((column) => column !== 'position' && UNSET.has(row[column]));

/** A package's stamps for a row, as they were written. */
export function stampsIn([line]: TravelRecord[], { facets = [] }: Rule): Stamps {
  const stored: Stored = JSON.parse(line?.history ?? '{}');
  return Object.fromEntries(facets.map(({ columns: [name] }) => [name, new Set(stored[name]?.slice(1))]));
}

/** A workspace's side of one export, import or choice in Review. */
export class History {
  readonly stamp = newStamp();
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Our row's stamps, with this one for whatever has changed. */
  of(table: string, rule: Rule, row: CarriedRow): Stamps {
    const lines = this.#workspace.all<TravelRecord>(LINES, table, row[rule.key ?? '']);
    const [stamps, stored] = [stampsIn(lines, rule), JSON.parse(lines[0]?.history ?? '{}') as Stored];
    for (const facet of rule.facets ?? []) {
      const [name] = facet.columns;
      const seen = stored[name]?.[0];
      if (seen === undefined ? !isUnset(facet, row) : seen !== digestOf(facet, row)) stamps[name].add(this.stamp);
    }
    return stamps;
  }

  /** Notes that the row's present values have these stamps, and that it also goes by `uids`. */
  keep(table: string, rule: Rule, row: CarriedRow, stamps: Stamps, projectId: number, uids: string[] = []): void {
    const id = row[rule.key ?? ''];
    const stored: Stored = {};
    for (const facet of rule.facets ?? []) {
      const [name] = facet.columns;
      if (stamps[name].size > 0 || !isUnset(facet, row)) stored[name] = [digestOf(facet, row), ...stamps[name]];
    }
    const history = JSON.stringify(stored);
    const lines = this.#workspace.all<TravelRecord>(LINES, table, id);
    const all = new Set([...lines.map(({ uid }) => uid), ...uids]);
    for (const uid of all.size > 0 ? all : [`${this.stamp}${id}`]) {
      if (lines.some((line) => line.uid === uid && line.history === history)) continue;
      const values = [table, id, uid, rule.owner ? projectId : null, history];
      this.#workspace.run('INSERT OR REPLACE INTO travelled VALUES (?, ?, ?, ?, ?)', values);
    }
  }
}
