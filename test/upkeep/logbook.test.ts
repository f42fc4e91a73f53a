import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { backUp } from '../../src/main/upkeep/backup.ts';
import { emptyBin } from '../../src/main/upkeep/bin.ts';
import { restore } from '../../src/main/upkeep/restore.ts';
import { takeSnapshot } from '../../src/main/upkeep/snapshots.ts';
import { UNWATCHED } from '../../src/shared/task.ts';
import { openSite } from '../exchange/package/site.ts';
import { QUICK_RECIPE } from '../panel/trays.ts';
import { inspectedWorkspace } from '../support/inspected.ts';
import { scratchFolder } from '../support/scratch.ts';

const inspected = await inspectedWorkspace();
const report = { lotId: 1, lab: 'North lab', inspector: 'Wang' };

function copyOf(source = inspected.folder) {
  const folder = scratchFolder();
  cpSync(source, folder, { recursive: true });
  return folder;
}

const logOf = async (site, search = '') =>
  (await site.run('log.search', { search })).entries.map(({ kind, by }) => `${kind} ${by}`);

test('each act is logged once with who did it, found in either language, and exported as text', async () => {
  const site = openSite('Ann', copyOf());
  const { id } = await site.run('people.add', { name: '=Bo', role: 'engineer', password: 'Bo drinks tea' });
  await expect(site.run('people.remove', { id })).rejects.toThrow(/last engineer/);
  await site.run('people.forgetPasswords');
  await site.run('people.change', { id, role: 'taster' });
  await site.run('people.remove', { id });
  await site.run('line.push', { to: [scratchFolder()], force: true });
  await site.run('reports.issue', report);
  const acts = ['report', 'push', 'personRemoved', 'role', 'passwordsOff', 'password', 'personAdded'];
  expect(await logOf(site, 'ann')).toEqual(acts.map((kind) => `${kind} Ann`));
  expect(await logOf(site, '下发 delivered')).toEqual(['push Ann']);
  expect(site.column("SELECT facts ->> 'state' FROM logbook WHERE kind = 'push'")).toEqual(['unknown', 'delivered']);
  expect(() => site.workspace.run('DELETE FROM logbook')).toThrow(/only added to/);

  const out = join(scratchFolder(), 'log.csv');
  await site.run('log.export', { search: 'removed', out, language: 'en' });
  expect(readFileSync(out, 'utf8')).toMatch(/,Ann,Person removed,,"?'=Bo/);
});

test.each(['whole', 'damaged'])('a restore over a %s database keeps later entries and numbers', async (state) => {
  const [folder, backup] = [copyOf(), scratchFolder()];
  await backUp(folder, backup, UNWATCHED);
  for (const number of [2, 3]) {
    const site = openSite(`Person ${number}`, folder);
    const { runId } = await site.run('training.train', QUICK_RECIPE);
    expect(await site.run('methods.release', { runId })).toMatchObject({ run: number, version: number });
    if (number === 3)
      expect((await logOf(site)).slice(0, 3)).toEqual(['release Person 3', 'restore Di', 'release Person 2']);
    await takeSnapshot(site.workspace);
    await site.context.close();
    if (state === 'damaged') writeFileSync(join(folder, 'leaflab.db'), 'cut');
    await restore(folder, backup, UNWATCHED, 'Di');
  }
});

test.each([
  ['passwords were switched off', 'people.forgetPasswords', false, []],
  ['the database was damaged', 'operators.list', true, ['Bo']],
])('a restore brings back no removed person, though %s since', async (_, lastAct, isDamaged, withPassword) => {
  const [site, backup] = [openSite(), scratchFolder()];
  const { folder } = site.workspace;
  await site.run('people.add', { name: 'Bo', role: 'engineer', password: 'Bo drinks tea' });
  const { id } = await site.run('people.add', { name: 'Cy', role: 'engineer', password: 'Cy drinks tea' });
  await backUp(folder, backup, UNWATCHED);
  await site.run('people.remove', { id });
  await site.run(lastAct);
  await takeSnapshot(site.workspace);
  await site.context.close();
  if (isDamaged) writeFileSync(join(folder, 'leaflab.db'), 'cut');
  await restore(folder, backup, UNWATCHED);
  const { column } = openSite('Di', folder);
  expect(column('SELECT name FROM operators WHERE removed_at IS NOT NULL')).toEqual(['Cy']);
  expect(column('SELECT name FROM operators JOIN passwords ON operator_id = id')).toEqual(withPassword);
});

test('a script’s model and release name the system’s user, also in another workspace', async () => {
  const [site, there] = [openSite('Ann', copyOf()), openSite('Bo')];
  await there.take(site);
  const by = userInfo().username;
  for (const { run } of [site, there])
    expect(await run('runs.provenance', { runId: 1 })).toMatchObject({ trained: { by }, releases: [{ by }] });
  expect(site.column('SELECT name FROM operators WHERE removed_at IS NULL')).toEqual(['Ann']);
});

test('a renamed person keeps their work, also in a backup and a package from before', async () => {
  const [site, there, backup] = [openSite('Ann', copyOf()), openSite('Bo'), scratchFolder()];
  const { folder } = site.workspace;
  const id = site.context.operatorId;
  await site.run('people.change', { id, password: 'Ann drinks tea' });
  await site.run('line.push', { to: [scratchFolder()], force: true });
  const { runId } = await site.run('training.train', QUICK_RECIPE);
  await there.take(site);
  await backUp(folder, backup, UNWATCHED);
  for (const name of ['Anna', 'Anna Lee']) await site.run('people.change', { id, name });
  await site.take(there);
  await there.take(site);
  expect((await there.run('runs.provenance', { runId })).trained.by).toBe('Anna Lee');
  await site.context.close();
  await restore(folder, backup, UNWATCHED);
  const { run, column } = openSite('Di', folder);
  expect(column("SELECT id, name FROM operators WHERE name LIKE 'Ann%'")).toEqual([`${id} Anna Lee`]);
  expect((await run('runs.provenance', { runId: 1 })).deliveries).toMatchObject([{ by: 'Anna Lee' }]);
});

test('a daily copy’s people do not replace those of a newer backup', async () => {
  const [site, backup] = [openSite(), scratchFolder()];
  const { folder } = site.workspace;
  await site.run('people.add', { name: 'Bo', role: 'engineer', password: 'Bo drinks tea' });
  const { id } = await site.run('people.add', { name: 'Cy', role: 'engineer', password: 'Cy drinks tea' });
  await takeSnapshot(site.workspace);
  await site.run('people.remove', { id });
  await backUp(folder, backup, UNWATCHED);
  await site.context.close();
  writeFileSync(join(folder, 'leaflab.db'), 'cut');
  await restore(folder, backup, UNWATCHED);
  expect(openSite('Di', folder).column('SELECT name FROM operators WHERE removed_at IS NOT NULL')).toEqual(['Cy']);
});

test('an earlier workspace gives its release and report to the log, once, and its report leads to the model', async () => {
  const old = 'test/fixtures/format-3/workspace';
  const folder = copyOf(old);
  await restore(folder, join(copyOf(old), 'leaflab.db'), UNWATCHED);
  const site = openSite('Ann', folder);
  const { entries } = await site.run('log.search');
  expect(entries.map(({ kind }) => kind).sort()).toEqual(['release', 'report', 'restore']);
  const { runId } = await site.run('reports.release', { id: 1, revision: 1 });
  const { manifest } = await site.run('runs.get', { runId });
  expect((await site.run('runs.pictures', { runId })).total).toBe(manifest.data.captures);
});

test('a model’s pictures and labels stay as they were, through renaming, the bin and a package', async () => {
  const folder = copyOf();
  const site = openSite('Ann', folder);
  await site.run('reports.issue', report);
  await site.run('line.push', { to: [scratchFolder()], force: true });
  const then =
    site.column(`SELECT captures.name, lots.code, classes.name AS class FROM captures JOIN lots ON lots.id = lot_id
    JOIN objects ON capture_id = captures.id JOIN classes ON classes.id = objects.class_id`);
  site.workspace.database.exec(`UPDATE classes SET name = 'new ' || name; UPDATE lots SET code = 'new ' || code;
    UPDATE captures SET name = 'new ' || name; UPDATE objects SET class_id = 2;
    UPDATE captures SET deleted_at = '2027-01-01T00:00:00.000Z' WHERE lot_id = 2`);
  await site.context.close();
  await emptyBin(folder, UNWATCHED);

  const [here, there] = [openSite('Bo', folder), openSite('Cy')];
  expect(await here.run('runs.provenance', { runId: 1 })).toMatchObject({
    deliveries: [{ by: 'Ann' }],
    releases: [{ version: 1 }],
  });
  await there.take(here);
  expect(await logOf(there)).toEqual(['package Cy']);
  for (const { run } of [here, there]) {
    const { runId } = await run('reports.release', { id: 1, revision: 1 });
    const { pictures } = await run('runs.pictures', { runId });
    expect(pictures.map(({ name, lot, labels }) => `${name} ${lot} ${labels[0][0]}`).sort()).toEqual(then.sort());
    const out = scratchFolder();
    expect(await run('dataset.export', { runId, format: 'folders', out })).toMatchObject({ images: then.length });
    expect(readFileSync(join(out, 'labels.csv'), 'utf8')).not.toContain('new ');
  }
});
