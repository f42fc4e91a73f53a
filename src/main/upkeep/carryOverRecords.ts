import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Database } from 'better-sqlite3';
import { log } from '../log.ts';
import { reading, withDatabase } from '../workspace/databaseFile.ts';
import { appendEntry } from '../workspace/logbook.ts';
import { formatOf, migrate, readMigrations } from '../workspace/migrate.ts';
import { keepingNumbers, NUMBERS_GIVEN } from '../workspace/usedNumbers.ts';
import { renamePerson } from './people/rename.ts';
import { dailySnapshots } from './snapshots.ts';

const ENTRIES = 'SELECT uid, at, by_whom, kind, facts FROM logbook ORDER BY id';
/** None if it never had passwords, as a new workspace has not: the backup's people then stand. */
const PEOPLE = `SELECT name, role, removed_at, hash FROM operators LEFT JOIN passwords ON operator_id = id
  WHERE EXISTS (SELECT 1 FROM passwords UNION ALL SELECT 1 FROM logbook WHERE kind = 'passwordsOff')`;

/** Undefined if the file is missing or damaged. */
function unlessUnreadable<Result>(file: string, read: () => Result): Result | undefined {
  try {
    return existsSync(file) ? read() : undefined;
  } catch (error) {
    log('Could not read the records of %s:', file, error);
    return undefined;
  }
}

const rowsIn = (file: string, sql: string): unknown[][] | undefined =>
  unlessUnreadable(file, () => reading(file, (database) => database.prepare<[], unknown[]>(sql).raw().all()));

/** @returns How many rows changed. */
function writeAll(database: Database, sql: string, rows: unknown[][]): number {
  const statement = database.prepare(sql);
  return rows.reduce((changed, row) => changed + statement.run(row).changes, 0);
}

/** People are told apart by name, so a backup from before a renaming would else hold the person twice. */
function repeatRenamings(database: Database, afterEntry: unknown): void {
  const sql = `SELECT facts ->> 'formerName', facts ->> 'name' FROM logbook
    WHERE kind = 'personRenamed' AND id > ? ORDER BY id`;
  for (const [former, name] of database.prepare<[unknown], string[]>(sql).raw().all(afterEntry))
    renamePerson(database, former, name);
}

function replacePeople(database: Database, people: unknown[][]): void {
  const enrol = database.prepare(`INSERT INTO operators (name, role, removed_at) VALUES (?, ?, ?)
    ON CONFLICT DO UPDATE SET role = excluded.role, removed_at = excluded.removed_at RETURNING id`);
  database.exec('DELETE FROM passwords');
  for (const [name, role, removedAt, hash] of people) {
    const id = enrol.pluck().get(name, role, removedAt);
    if (hash) database.prepare('INSERT INTO passwords VALUES (?, ?)').run(id, hash);
  }
}

/**
 * Gives a backup that is being restored what must not go back with it: the log; the numbers given since, which are
 * printed on reports and known to sorters; and today's people and passwords. Its sign-ins end. If the present database
 * cannot be read, its newest daily copy stands in.
 */
export function carryOverRecords(present: string, incoming: string, { from, by }: { from: string; by: string }): void {
  // An earlier format has no log until it is migrated.
  unlessUnreadable(
    present,
    () => reading(present, formatOf) < readMigrations().length && withDatabase(present, migrate),
  );
  const [daily = ''] = dailySnapshots(dirname(present));
  const latest = (sql: string): unknown[][] => rowsIn(present, sql) ?? rowsIn(daily, sql) ?? [];

  withDatabase(incoming, (database) => {
    migrate(database);
    database.transaction(() => {
      writeAll(database, keepingNumbers('VALUES (?, ?)'), latest(NUMBERS_GIVEN));
      const addEntry = 'INSERT OR IGNORE INTO logbook (uid, at, by_whom, kind, facts) VALUES (?, ?, ?, ?, ?)';
      const lastEntry = database.prepare('SELECT ifnull(max(id), 0) FROM logbook').pluck().get();
      const addedEntries = writeAll(database, addEntry, latest(ENTRIES));
      repeatRenamings(database, lastEntry);
      // Every change of people is logged, so a daily copy without a new entry knows no more of them than the backup.
      const people = addedEntries > 0 ? latest(PEOPLE) : (rowsIn(present, PEOPLE) ?? []);
      database.exec('DELETE FROM sign_ins');
      if (people.length > 0) replacePeople(database, people);
      appendEntry(database, { by, kind: 'restore', facts: { name: basename(from) } });
    })();
  });
}
