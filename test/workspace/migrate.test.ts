import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { migrate } from '../../src/main/workspace/migrate.ts';
import { scratchFolder } from '../support/scratch.ts';

const FIRST = "CREATE TABLE teas (name); INSERT INTO teas VALUES ('Keemun')";
const SECOND = "ALTER TABLE teas ADD grade DEFAULT 1; INSERT INTO teas VALUES ('Biluochun', 2)";

function atFirstFormat() {
  const folder = scratchFolder();
  const database = new Database(join(folder, 'lab.db'));
  migrate(database, [FIRST]);
  return { folder, database, teas: () => database.prepare('SELECT * FROM teas').raw().all() };
}

test('each step runs once, after a copy of what it changes', () => {
  const { folder, database, teas } = atFirstFormat();
  migrate(database, [FIRST, SECOND]);
  migrate(database, [FIRST, SECOND]);
  expect(teas()).toEqual([
    ['Keemun', 1],
    ['Biluochun', 2],
  ]);
  const copy = new Database(join(folder, 'backups', 'before-format-2.db'));
  expect(copy.prepare('SELECT * FROM teas').raw().all()).toEqual([['Keemun']]);
});

test('a step that fails halfway leaves the old format whole', () => {
  const { database, teas } = atFirstFormat();
  expect(() => migrate(database, [FIRST, `${SECOND}; SELECT missing()`])).toThrow(/missing/);
  expect(database.pragma('user_version', { simple: true })).toBe(1);
  expect(teas()).toEqual([['Keemun']]);
});

test('a newer format is refused with both numbers', () => {
  const { database } = atFirstFormat();
  database.pragma('user_version = 7');
  expect(() => migrate(database, [FIRST])).toThrow(/newer LeafLab.*format 7.*up to 1/);
});
