import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { siblingModule } from '../../src/main/installation.ts';
import { Workspace } from '../../src/main/workspace/workspace.ts';
import { childrenOf } from '../support/cameras.ts';
import { leaflab, serve } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';
import { ACTIVITIES, type Receipt } from './activities.ts';

export const MOMENTS = [...Object.keys(ACTIVITIES), 'migration'];

/** A workspace that is killed again and again, with everything that it has acknowledged so far. */
export class Soak {
  readonly folder = scratchFolder();
  readonly receipts: Receipt[] = [];
  #round = 0;

  /** @param when From 0 to 1: how far into a step the kill falls, judged by how long the first one took. */
  async kill(moment: string, when: number) {
    await (moment === 'migration' ? this.#killMigration(when) : this.#killEngine(moment, when));
    assert.equal((await leaflab('check', '-w', this.folder)).ok, true);
    const workspace = new Workspace(this.folder);
    const lost = this.receipts.filter(([sql, ...values]) => !workspace.get(sql, ...values));
    workspace.close();
    assert.deepEqual(lost, []);
  }

  async #killEngine(moment: string, when: number) {
    const engine = await serve(this.folder);
    try {
      const workspace = new Workspace(this.folder);
      // Closed before the kill, so that the next to open the database has to recover it.
      const step = await ACTIVITIES[moment](engine, workspace, ++this.#round).finally(() => workspace.close());
      const start = performance.now();
      this.receipts.push(await step());
      let killed = false;
      const work = (async () => {
        for (;;) this.receipts.push(await step());
      })().catch((error) => assert.ok(killed, error));
      await Promise.race([work, setTimeout(when * (performance.now() - start + 100))]);
      killed = true;
      const pid = engine.child.pid as number;
      spawn('kill', ['-KILL', ...[pid, ...childrenOf(pid)].map(String)], { stdio: 'ignore' });
      await work;
    } finally {
      await engine.stop('SIGKILL');
    }
  }

  /** On a copy, since this release cannot open what the trial format makes of it. */
  async #killMigration(when: number) {
    const copy = scratchFolder();
    const file = join(copy, 'leaflab.db');
    const source = new Workspace(this.folder, { create: true });
    const format = source.database.pragma('user_version', { simple: true }) as number;
    const captures = source.all('SELECT * FROM captures');
    await source.database.backup(file);
    source.close();

    const child = spawn(process.execPath, [siblingModule(import.meta.url, 'migrateSlowly'), file]);
    const exited = once(child, 'exit');
    await once(child.stdout, 'data');
    await setTimeout(when * 200);
    child.kill('SIGKILL');
    await exited;

    const database = new Database(file);
    const finished = database.pragma('user_version', { simple: true }) === format + 1;
    assert.equal(database.pragma('integrity_check', { simple: true }), 'ok');
    const expected = captures.map((row) => ({ ...(row as object), ...(finished && { trial: 1 }) }));
    assert.deepEqual(database.prepare('SELECT * FROM captures').all(), expected);
    database.close();
    rmSync(copy, { recursive: true });
  }
}
