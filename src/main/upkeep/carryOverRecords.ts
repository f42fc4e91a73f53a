import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { log } from '../log.ts';
import { reading, withDatabase } from '../workspace/databaseFile.ts';
import { appendEntry } from '../workspace/logbook.ts';
import { formatOf, migrate, readMigrations } from '../workspace/migrate.ts';
import { keepingNumbers, NUMBERS_GIVEN } from '../workspace/usedNumbers.ts';
import { dailySnapshots } from './snapshots.ts';

const CARRIED = [
  {
    read: 'SELECT uid, at, by_whom, kind, facts FROM logbook ORDER BY id',
    write: 'INSERT OR IGNORE INTO logbook (uid, at, by_whom, kind, facts) VALUES (?, ?, ?, ?, ?)',
  },
  { read: NUMBERS_GIVEN, write: keepingNumbers('VALUES (?, ?)') },
];

/** Undefined if the file is missing or damaged. */
function unlessUnreadable<Result>(file: string, read: () => Result): Result | undefined {
  try {
    return existsSync(file) ? read() : undefined;
  } catch (error) {
    log('Could not read the records of %s:', file, error);
    return undefined;
  }
}

const rowsIn = (file: string, sql: string): unknown[] | undefined =>
  unlessUnreadable(file, () => reading(file, (database) => database.prepare(sql).raw().all()));

/**
 * Gives a backup that is being restored today's log, and the numbers given since it was made: they are printed on
 * reports and known to sorters. If the present database cannot be read, its newest daily copy stands in.
 */
export function carryOverRecords(present: string, incoming: string, { from, by }: { from: string; by: string }): void {
  // An earlier format has no log until it is migrated.
  unlessUnreadable(
    present,
    () => reading(present, formatOf) < readMigrations().length && withDatabase(present, migrate),
  );
  const [daily = ''] = dailySnapshots(dirname(present));
  const rows = CARRIED.map(({ read }) => rowsIn(present, read) ?? rowsIn(daily, read) ?? []);
  withDatabase(incoming, (database) => {
    migrate(database);
    database.transaction(() => {
      for (const [place, { write }] of CARRIED.entries()) {
        const statement = database.prepare(write);
        for (const row of rows[place]) statement.run(row);
      }
      appendEntry(database, { by, kind: 'restore', facts: { name: basename(from) } });
    })();
  });
}
