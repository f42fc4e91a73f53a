import type { Database } from 'better-sqlite3';
import { CARRIED } from './tables.ts';

export interface ForeignKey {
  column: string;
  /** Within the column's JSON. */
  path: string[];
  table: string;
  /** A row cannot be without it. */
  isRequired: boolean;
  /** By a foreign key. */
  isEnforced: boolean;
}

/** The column by which other rows refer to a table's. */
export const keyOf = (table: string): string => CARRIED[table].key ?? CARRIED[table].alike[0];

/** Belongs to the workspace, and travels with whatever refers to it. */
export const isShared = (table: string): boolean =>
  table !== 'projects' && !CARRIED[table].owner && !CARRIED[table].where;

/** Which rows of a database belong to one project, and how they refer to each other. */
export class PackageScope {
  readonly references: Record<string, ForeignKey[]>;
  readonly #projectId: number;

  constructor(database: Database, projectId: number) {
    const foreignKeys = database.prepare<[string, string], { column: string; table: string; required: number }>(
      `SELECT name AS column, "table", "notnull" OR pk AS required
       FROM pragma_foreign_key_list(?) JOIN pragma_table_info(?) ON name = "from"`,
    );
    const referencesOf = (table: string): ForeignKey[] => [
      ...foreignKeys
        .all(table, table)
        .map(({ required, ...key }) => ({ ...key, path: [], isRequired: Boolean(required), isEnforced: true })),
      ...Object.entries(CARRIED[table].refers ?? {}).map(([place, target]) => {
        const [column, ...path] = place.split('.');
        return { column, path, table: target, isRequired: false, isEnforced: false };
      }),
    ];
    this.references = Object.fromEntries(Object.keys(CARRIED).map((table) => [table, referencesOf(table)]));
    this.#projectId = projectId;
  }

  /** The table that a column of another refers to. */
  tableOf(table: string, column: string | undefined): string | undefined {
    return this.references[table].find((reference) => reference.column === column)?.table;
  }

  /** The tables whose rows belong to this one's. */
  childrenOf(parent: string): string[] {
    return Object.keys(CARRIED).filter((table) => this.tableOf(table, CARRIED[table].owner) === parent);
  }

  /** SQL, from `FROM` on, for a table's rows that travel. */
  from = (table: string): string => `FROM ${table} WHERE ${this.#conditionOf(table)}`;

  #conditionOf(table: string): string {
    if (table === 'projects') return `id = ${this.#projectId}`;
    if (isShared(table)) return `${keyOf(table)} IN (${this.#usesOf(table).join(' UNION ALL ')})`;
    const { owner, where } = CARRIED[table];
    const parent = this.tableOf(table, owner);
    const owned = parent && `${owner} IN (SELECT ${keyOf(parent)} ${this.from(parent)})`;
    return [owned, where?.(this.from)].filter(Boolean).join(' AND ');
  }

  #usesOf(shared: string): string[] {
    return Object.entries(this.references).flatMap(([table, references]) =>
      references
        .filter((reference) => reference.table === shared)
        .map(
          ({ column, path }) =>
            `SELECT ${column}${path.length ? ` ->> '$.${path.join('.')}'` : ''} ${this.from(table)}`,
        ),
    );
  }
}
