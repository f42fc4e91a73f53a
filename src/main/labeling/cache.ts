import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Database, { type Statement } from 'better-sqlite3';
import type { Measurements } from '../../shared/measurements.ts';

/** Names a piece by what it shows, so that the cache stays true after a backup is restored. */
export function pieceKey(hash: string, { x, y, area }: Measurements): string {
  return `${hash.slice(0, 20)}-${x.toFixed(3)}-${y.toFixed(3)}-${area}`;
}

/** Small things made from pictures, by the million: one file of the workspace's cache for each kind. */
export class Cache {
  readonly #database: Database.Database;
  readonly #read: Statement<[string], Buffer>;
  readonly #write: Statement<[string, Uint8Array]>;

  constructor(folder: string, kind: string) {
    const parent = join(folder, 'cache', 'labeling');
    mkdirSync(parent, { recursive: true });
    this.#database = new Database(join(parent, `${kind}.db`), { timeout: 30_000 });
    this.#database.pragma('journal_mode = WAL');
    this.#database.exec('CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, bytes BLOB NOT NULL)');
    this.#read = this.#database.prepare<[string], Buffer>('SELECT bytes FROM entries WHERE key = ?').pluck();
    this.#write = this.#database.prepare('INSERT OR REPLACE INTO entries VALUES (?, ?)');
  }

  get(key: string): Buffer | undefined {
    return this.#read.get(key);
  }

  set(key: string, { buffer, byteOffset, byteLength }: ArrayBufferView): void {
    this.#write.run(key, new Uint8Array(buffer, byteOffset, byteLength));
  }

  close(): void {
    this.#database.close();
  }
}
