import type Database from 'better-sqlite3';
import { reading, withDatabase } from './databaseFile.ts';

/** The last serial that a report has had in each year, counting the reports that a restore took back. */
export function lastSerials(database: Database.Database): Record<number, number> {
  const sql = `SELECT year, max(serial) FROM (
                 SELECT year, serial FROM reports UNION ALL
                 SELECT CAST(key AS INTEGER), last.value FROM settings, json_each(settings.value) AS last
                 WHERE name = 'lastSerials'
               ) GROUP BY year`;
  return Object.fromEntries(database.prepare<[], [number, number]>(sql).raw().all());
}

function lastSerialsIn(file: string): Record<number, number> {
  try {
    return reading(file, lastSerials);
  } catch {
    // It is missing, damaged or from before reports.
    return {};
  }
}

/** Signed papers bear the numbers that were given since a backup, so restoring it must not free them. */
export function carryOverSerials(present: string, incoming: string): void {
  const restored = lastSerialsIn(incoming);
  const later = Object.entries(lastSerialsIn(present)).filter(([year, serial]) => serial > (restored[+year] ?? 0));
  if (later.length === 0) return;
  const value = JSON.stringify({ ...restored, ...Object.fromEntries(later) });
  withDatabase(incoming, (database) =>
    database.prepare("INSERT OR REPLACE INTO settings VALUES ('lastSerials', ?)").run(value),
  );
}
