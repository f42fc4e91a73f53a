// Takes the database named on the command line to a trial next format that rewrites much of it.
import Database from 'better-sqlite3';
import { migrate, readMigrations } from '../../src/main/workspace/migrate.ts';

const TRIAL = `ALTER TABLE captures ADD trial; UPDATE captures SET trial = 1;
  CREATE TABLE filler AS WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 100000) SELECT randomblob(100) FROM n`;

const database = new Database(process.argv[2]);
console.log('ready');
migrate(database, [...readMigrations(), TRIAL]);
