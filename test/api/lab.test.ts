import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { connect } from 'node:tls';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { encodePicture } from '../../src/main/vision/encode.ts';
import { briefPlace } from '../../src/shared/line/briefPlace.ts';
import { presetSchemes } from '../../src/shared/panel/presets.ts';
import { OPERATOR_HEADER, WINDOW_HEADER } from '../../src/shared/session.ts';
import { inspectedWorkspace } from '../support/inspected.ts';
import { browserAt, passwordOf, serveLab } from '../support/lab.ts';
import { runCli, type Served, serve } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';
import { leavesAndStalks, paintTray } from '../support/trays.ts';

let engine: Served;
let projectId: number;
let host: ReturnType<typeof browserAt>;
const as = (name: string) => browserAt(engine).signIn(name);
const idOf = async (name: string) => (await host.call('operators.list')).find((one) => one.name === name).id;
const add = async (name: string, role = 'technician') =>
  (await host.call('people.add', { name, role, password: passwordOf(name) })).id;

beforeAll(async () => {
  const inspected = await inspectedWorkspace();
  projectId = inspected.projectId;
  engine = await serveLab(inspected.folder, { Chen: 'engineer', Li: 'technician', 王芳: 'taster', Zhao: 'taster' });
  host = await browserAt(engine, 'host').signIn('Chen');
}, 120_000);
afterAll(() => engine.stop());

test('the printed fingerprint is the certificate’s, and neither another site nor the host’s cookie gets in', async () => {
  const socket = connect({
    host: '127.0.0.1',
    port: Number(new URL(engine.lab.urls[0]).port),
    rejectUnauthorized: false,
  });
  await once(socket, 'secureConnect');
  expect(socket.getPeerCertificate().fingerprint256).toBe(engine.lab.fingerprint);
  socket.destroy();

  const li = await as('Li');
  const status = async (headers: object) => (await li.request('/api/jobs', { headers } as RequestInit)).status;
  expect(await status({})).toBe(200);
  expect(await status({ origin: 'https://127.0.0.1:1' })).toBe(403);
  expect(await status({ 'sec-fetch-site': 'cross-site' })).toBe(403);
  expect(await status({ cookie: engine.cookie })).toBe(401);
  expect(await status({ cookie: li.jar.person.replace(/\*(?=[^*]*$)/, '*x') })).toBe(401);
});

test('work is credited to the sign-in, whatever the request says, and keeps the name of someone removed', async () => {
  const id = await add('Sun');
  const sun = await as('Sun');
  const headers = { [WINDOW_HEADER]: 'a', [OPERATOR_HEADER]: String(await idOf('Chen')) };
  await sun.request('/api/classes.add', { method: 'POST', headers, body: JSON.stringify({ projectId, name: 'Dust' }) });
  await host.call('people.remove', { id });
  expect(JSON.stringify(await host.call('history.list', { projectId }))).toContain('"Sun"');
  await expect(as('Sun')).rejects.toThrow(/wrong/);

  const [{ id: lotId }] = (await host.call('lots.search', { search: 'SIM-1' })).lots;
  const order = { lotId, projectId, lab: 'Lab', inspector: 'Li', reviewer: 'The director' };
  const report = await (await as('Chen')).job('reports.issue', order);
  expect((await host.call('reports.get', { id: report.id })).entries).toMatchObject({
    inspector: 'Li',
    reviewer: 'Chen',
  });
});

test.each([
  ['signing out', (_id, browser) => browser.request('/session', { method: 'DELETE' })],
  ['a new password', (id) => host.call('people.change', { id, password: 'another password' })],
  ['removal', (id) => host.call('people.remove', { id })],
  ['the command line', (_id, _browser, name) => runCli(['people', 'remove', name, '-w', engine.folder])],
])('%s ends a sign-in, and its event stream', async (name, end) => {
  const id = await add(name);
  const browser = await as(name);
  const { ended } = await browser.listen();
  await end(id, browser, name);
  await ended;
  await expect(browser.call('projects.list')).rejects.toThrow('Sign in first.');
});

test('wrong passwords bar one name at one computer, until it has a new password', async () => {
  const id = await add('Qian');
  const tries = Array.from({ length: 6 }, (_, at) => browserAt(engine).signIn('Qian', `guess ${at}`).catch(String));
  expect((await Promise.all(tries)).filter((words) => /Too many/.test(String(words)))).toHaveLength(1);
  await expect(as('qian')).rejects.toThrow(/Too many/);
  await as('Li');
  await browserAt(engine, 'host').signIn('Qian');
  await host.call('people.change', { id, password: passwordOf('Qian') });
  const qian = await as('Qian');
  const change = { current: 'not this', password: 'ｗｉｄｅ letters' };
  await expect(qian.call('people.changePassword', change)).rejects.toThrow(/wrong/);
  await qian.call('people.changePassword', { ...change, current: passwordOf('Qian') });
  await browserAt(engine).signIn('Qian', 'wide letters');
});

test('a taster scores only their own sheet and hears of no job, and the host’s lock stops nobody else', async () => {
  const [li, wang] = [await as('Li'), await as('王芳')];
  const [ofWang, ofChen] = [await wang.listen(), await (await as('Chen')).listen()];
  const schemeId = await li.call('schemes.confirm', { scheme: presetSchemes('en').get('green') });
  const tastingId = await li.call('tastings.begin', {
    name: 'SIM-1',
    schemeId,
    lotIds: [1, 2],
    tasters: ['王芳', 'Zhao'],
  });
  const { seats } = await li.call('tastings.get', { tastingId });
  const own = await wang.call('scoring.ownSeats');
  expect(own.map(({ token }) => token)).toEqual([seats[0].token]);
  expect(JSON.stringify([own, await wang.call('scoring.sheet', own[0])])).not.toMatch(/SIM|Zhao/);
  expect(await wang.call('scoring.sheet', seats[1])).toBeNull();

  await li.job('review.findDuplicates', { projectId });
  expect(new Set(ofWang.heard.map(({ event }) => event))).toEqual(new Set(['upkeep', 'connected', 'changed']));
  const heard = JSON.stringify([ofWang.heard, ofChen.heard]);
  for (const secret of ['findDuplicates', basename(engine.folder)]) expect(heard).not.toContain(secret);

  await host.call('scoring.lock', { tastingId, pin: '2468' });
  expect(await li.call('scoring.state')).toBeNull();
  expect(await li.call('projects.list')).toHaveLength(1);
  await host.call('scoring.unlockWithoutPin', { name: 'Zhao' });
  await expect(host.call('tastings.scores', { tastingId })).rejects.toThrow('Sign in first.');
  await host.signIn('Chen');
});

test('another computer imports by upload and exports by download, and can name no other path', async () => {
  const chen = await as('Chen');
  const [batch, outBatch, outside] = [randomUUID(), randomUUID(), scratchFolder()];
  const body = await encodePicture(paintTray(leavesAndStalks(4)), 'png');
  const put = (query: object) =>
    chen.request(`/upload?${new URLSearchParams(query as never)}`, { method: 'PUT', body });
  expect((await put({ batch, path: '../../../x.png' })).status).toBe(400);
  const folder = await (await put({ batch, path: '茶叶/tray.png' })).json();
  const imported = await chen.job('dataset.import', {
    paths: [`${folder}/茶叶`],
    project: 'Uploaded',
    subject: 'many',
  });
  expect(imported).toMatchObject({ images: 1, objects: 4 });

  const order = { projectId: imported.projectId, format: 'coco' };
  for (const path of [outside, '~', '.', '../..', `${batch}/../..`, `${batch}\\..\\..`, `"${outside}"`, 'C:\\']) {
    await expect(chen.call('dataset.import', { paths: [path], project: 'x' }), path).rejects.toThrow(/host’s folders/);
    await expect(chen.call('dataset.export', { ...order, out: path }), path).rejects.toThrow(/host’s folders/);
  }
  await put({ batch: outBatch });
  expect(await chen.job('dataset.export', { ...order, out: `${outBatch}/set` })).toMatchObject({ out: 'set' });
  const zip = unzipSync(new Uint8Array(await (await chen.request(`/download?batch=${outBatch}`)).arrayBuffer()));
  expect(Object.entries(zip).find(([name]) => name.endsWith('.png'))?.[1]).toEqual(new Uint8Array(body));

  for (const to of [outside, `file://${outside}`]) {
    await expect(chen.job('line.push', { projectId, to: [to] })).rejects.toThrow(/No sorter is called/);
  }
  expect(readdirSync(outside)).toEqual([]);
  await host.call('sorters.save', { name: 'Belt', address: outside });
  await chen.job('line.push', { projectId, to: ['Belt'], force: true });
  expect(readdirSync(outside)).not.toEqual([]);
  expect(await chen.call('sorters.list')).toMatchObject([{ name: 'Belt', location: '' }]);

  const { runId } = (await chen.call('line.runsInUse', { projectId }))[0];
  await chen.job('dataset.export', { projectId, runId, format: 'coco', out: `${outBatch}/learned` });
  await chen.job('log.export', { language: 'en', out: `${outBatch}/log.csv` });
  const files = unzipSync(new Uint8Array(await (await chen.request(`/download?batch=${outBatch}`)).arrayBuffer()));
  expect(Object.keys(files)).toContain('learned/labels.csv');
  expect(Buffer.from(files['log.csv']).toString()).toMatch(/Chen,Push,.*Belt.*Sharing on/s);
});

test('another computer is told neither where models were sent nor where a sorter’s fault lies', async () => {
  const [li, hidden, batch] = [await as('Li'), scratchFolder(), randomUUID()];
  const [stick, belt] = [join(hidden, 'stick'), join(hidden, 'belt')];
  mkdirSync(belt);
  const { id: sorterId } = await host.call('sorters.save', { name: 'Second belt', address: belt });
  await host.job('line.push', { projectId, to: [stick, 'Second belt'], force: true });
  rmSync(belt, { recursive: true });
  writeFileSync(belt, '');
  const { runId } = (await host.call('line.runsInUse', { projectId }))[0];
  const questions = ['line.history', 'line.runsInUse', 'runs.provenance', 'log.search', 'sorters.standing'];
  for (const name of questions) {
    const question = { method: 'POST', body: JSON.stringify({ projectId, runId, sorterId }) };
    const answer = async (browser) => (await browser.request(`/api/${name}`, question)).text();
    expect(await answer(host), name).toContain(basename(hidden));
    expect(await answer(li), name).not.toContain(basename(hidden));
    expect(await answer(li), name).toMatch(/….{1,2}stick|Second belt/);
  }
  await li.request(`/upload?batch=${batch}`, { method: 'PUT', body: '' });
  await li.job('log.export', { language: 'en', out: `${batch}/log.csv` });
  const exported = await (await li.request(`/download?batch=${batch}`)).text();
  expect([exported.includes('stick'), exported.includes(basename(hidden))]).toEqual([true, false]);
});

test.each([
  ['/home/chen/models/belt', '…/belt'],
  ['D:\\Chen\\belt', '…\\belt'],
  ['\\\\nas\\line\\belt', '…\\belt'],
  ['sftp://chen@belt:22/models', 'sftp:…'],
  ['E:\\', 'E:\\'],
  ['Belt 1/2', 'Belt 1/2'],
])('%s is shown elsewhere as %s', (place, shown) => expect(briefPlace(place)).toBe(shown));

test('a renamed person keeps their sign-in, password and seat, and the log says who they were', async () => {
  const id = await add('Ma', 'taster');
  const ma = await as('Ma');
  const [{ id: schemeId }] = await host.call('schemes.list');
  await host.call('tastings.begin', { name: 'Autumn', schemeId, lotIds: [1], tasters: ['ma'] });
  await expect(host.call('people.change', { id, name: 'LI' })).rejects.toThrow(/already called/);
  await runCli(['people', 'change', 'Ma', '--rename', '马丽', '-w', engine.folder]);
  expect(await ma.call('scoring.ownSeats')).toHaveLength(1);
  await browserAt(engine).signIn('马丽', passwordOf('Ma'));
  await expect(as('Ma')).rejects.toThrow(/wrong/);
  expect((await host.call('log.search', { search: 'Ma → 马丽' })).total).toBe(1);
});

test('one person’s language is their own, and no answer or support file holds a password or its hash', async () => {
  const [li, chen] = [await as('Li'), await as('Chen')];
  await li.call('preferences.set', { language: 'zh' });
  const languages = [li, chen, host].map(async (browser) => (await browser.call('preferences.get')).language);
  expect(await Promise.all(languages)).toEqual(['zh', undefined, undefined]);
  const support = await (await host.request('/api/support.file')).text();
  expect(support + JSON.stringify(await host.call('operators.list'))).not.toMatch(/argon2|drinks tea|guess \d/);
});

test('a restore brings back no removed person, old password or sign-in', async () => {
  const id = await add('Zhou');
  const [zhou, backup] = [await as('Zhou'), join(scratchFolder(), 'backup')];
  await host.job('backups.write', { folder: backup });
  await host.call('people.remove', { id });
  await host.call('people.change', { id: await idOf('Li'), password: 'since the backup' });
  await add('Wu');
  const { ended } = await host.listen();
  const restoring = () => host.request('/upkeep/restore', { method: 'POST', body: JSON.stringify({ backup }) });
  await expect.poll(async () => (await restoring()).status).toBe(200);
  await ended;
  await expect(zhou.call('projects.list')).rejects.toThrow('Sign in first.');
  for (const name of ['Zhou', 'Li']) await expect(as(name)).rejects.toThrow(/wrong/);
  await browserAt(engine).signIn('Li', 'since the backup');
  await as('Wu');
});

test('passwords begin with an engineer and keep one, and sharing outlasts a restart until it is stopped', async () => {
  const folder = scratchFolder();
  const people = async (...args: string[]) =>
    (await runCli(['people', ...args, '-w', folder], { LEAFLAB_PASSWORD: passwordOf('Chen') })).stderr;
  expect(await people('add', 'Li', '--password')).toContain('first password must be an engineer’s');
  await expect(serve(folder, undefined, ['--lab', '127.0.0.1', '--lab-port', '0'])).rejects.toThrow(
    /needs an engineer/,
  );
  await people('add', 'Chen', '--role', 'engineer', '--password');

  const own = await serve(folder);
  onTestFinished(() => own.stop());
  expect(own.lab).toBeUndefined();
  const chen = await browserAt(own, 'host').signIn('Chen');
  await chen.call('people.add', { name: 'Without a password', role: 'engineer' });
  await expect(chen.call('people.remove', { id: 1 })).rejects.toThrow(/last engineer/);
  await expect(chen.call('people.change', { id: 1, role: 'taster' })).rejects.toThrow(/last engineer/);

  const upkeep = async (name: string, input = {}) =>
    (await chen.request(`/upkeep/${name}`, { method: 'POST', body: JSON.stringify(input) })).json();
  await upkeep('share', { place: { address: '127.0.0.1', port: 0 } });
  own.lab = await upkeep('sharing');
  const remote = await browserAt(own).signIn('Chen');
  await own.restart();
  expect(await upkeep('sharing')).toEqual(own.lab);
  expect(await remote.call('projects.list')).toEqual([]);
  await upkeep('share', { place: null });
  await expect(remote.call('projects.list')).rejects.toThrow('fetch failed');
});
