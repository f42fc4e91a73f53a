import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { PYTHON } from '../../scripts/python.ts';
import { readBundle } from '../../src/main/bundle/read.ts';
import { hashOf } from '../../src/main/hash.ts';
import { shippedFile, userFolders } from '../../src/main/installation.ts';
import { checkLighting, checkOrder } from '../../src/main/line/preflight/checks.ts';
import { setEjection } from '../../src/main/workspace/projects.ts';
import { leaflab, runCli } from '../support/leaflab.ts';
import { lacksPython } from '../support/needs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { type Lab, PROJECT, trainedLab } from './lab.ts';
import { lacksFtp, PASSWORD, startFtp } from './servers.ts';

let lab: Lab;
let inProject: string[];
beforeAll(async () => {
  lab = await trainedLab();
  inProject = ['-w', lab.workspace.folder, '-p', PROJECT];
});
beforeEach(() => {
  lab.workspace.run('DELETE FROM sorters');
  lab.bundleAt(null);
});

const push = async (to: string, options = {}) => (await lab.perform('line.push', { to: [to], ...options }))[0];
const register = (settings = {}) =>
  lab.perform('sorters.save', { name: 'Line 1', address: scratchFolder(), ...settings });
const filesBelow = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));

test('leaflab push lands as <project>/<version>/model.onnx, and leaflab sorter sorts with it', async () => {
  const to = join(scratchFolder(), 'new');
  const pushed = await leaflab('push', ...inProject, '--to', to);
  expect(pushed).toMatchObject({ version: 1, sha256: hashOf(readFileSync(join(to, PROJECT, '1', 'model.onnx'))) });
  expect(await push(to)).toMatchObject({ state: 'unchanged', version: 1 });

  writeFileSync(join(lab.frames, '2b.png'), 'not a picture');
  const { ok, stdout, stderr } = await runCli(['sorter', '--models', to, '--frames', lab.frames, '--port', '0']);
  const frames = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect([ok, frames.map(({ frame, version }) => [frame, version])]).toEqual([
    true,
    [
      [0, 1],
      [1, 1],
      [2, 1],
    ],
  ]);
  expect(stderr).toContain('2b.png');
  expect(frames[0].objects).toContainEqual(expect.objectContaining({ class: 'stalk', eject: true, bin: 1 }));
  expect(frames[0].objects).toContainEqual(
    expect.objectContaining({ class: 'leaf', bin: 0, action: 'pass', fireAt: null }),
  );
});

test('a hostile project name stays inside the target', async () => {
  const outer = scratchFolder();
  const rename = (name: string) => void lab.workspace.run('UPDATE projects SET name = ?', name);
  rename('../../叶');
  onTestFinished(() => rename(PROJECT));
  expect(await push(join(outer, 'b'))).toMatchObject({ state: 'delivered' });
  expect(filesBelow(outer).filter((file) => !/\/b\/_+叶-\w{8}\/1\//.test(file))).toEqual([]);
});

test('a new eject flag or new bins make a new version', async () => {
  const { id, location } = await register();
  await push('Line 1');
  lab.bundleAt(0.8);
  expect(await push('Line 1')).toMatchObject({ state: 'delivered', version: 2 });
  await register({
    id,
    address: location,
    bins: [
      { class: 'leaf', bin: 0 },
      { class: 'stalk', bin: 3 },
    ],
  });
  expect(await push(location)).toMatchObject({ sorter: 'Line 1', state: 'delivered', version: 3 });
});

test('a mistyped name is not taken for a new folder', async () => {
  await register();
  await expect(push('Line1')).rejects.toThrow('No sorter is called "Line1"');
  expect(existsSync('Line1')).toBe(false);
});

test('a stick that is not plugged in is not made on the local disk, and ~ is home', async () => {
  const home = scratchFolder();
  const [stick, absent] = [join(home, 'stick'), { state: 'failed', error: { en: expect.stringContaining('Plug in') } }];
  expect(await push(join(stick, 'models'))).toMatchObject(absent);
  expect(await push(stick, { dryRun: true })).toMatchObject({ state: 'planned' });
  expect(readdirSync(home)).toEqual([]);
  await runCli(['push', ...inProject, '--to', '~/stick'], { HOME: home });
  rmSync(stick, { recursive: true });
  expect(await push(stick)).toMatchObject(absent);
  expect(existsSync(stick)).toBe(false);
});

test('the threshold outlasts training, and a dry run shows each change and makes none', async () => {
  const [own, to] = [await trainedLab(), [scratchFolder()]];
  const changesOf = async (name: 'line.push' | 'line.rollback') =>
    (await own.perform(name, { to, dryRun: true }))[0].changes.map(({ aspect, before, after }) => [
      aspect,
      before.en,
      after.en,
    ]);
  setEjection(own.workspace, own.project.id, { threshold: 0.8, novelty: 1 });
  await own.perform('line.push', { to });
  const { id: runId } = await own.retrain();
  expect(await changesOf('line.push')).toEqual([
    ['model', expect.stringMatching(/^Model 1/), expect.stringMatching(/^Model 2/)],
  ]);
  await own.perform('line.push', { to });
  expect(await own.perform('line.runsInUse')).toEqual([{ runId, sorter: to[0] }]);

  setEjection(own.workspace, own.project.id, { threshold: 0.125, novelty: null });
  own.workspace.run('UPDATE classes SET eject = 1 - eject');
  await own.perform('line.push', { to });
  expect(await changesOf('line.rollback')).toEqual([
    ['classes', 'leaf (bin 1)', 'stalk (bin 1)'],
    ['threshold', '12.5%', '80%'],
    ['novelty', 'not ejected', 'ejected above 1'],
  ]);
  const reviewed = await own.perform('line.rollback', { to, dryRun: true });
  expect(await own.perform('line.history')).toHaveLength(3);
  expect(await own.perform('line.rollback', { to, reviewed })).toMatchObject([{ version: 4, restores: 2 }]);
  expect(await own.perform('line.rollback', { to, reviewed })).toMatchObject([{ state: 'failed' }]);
});

describe('before anything is sent', () => {
  test('a much worse model does not replace a better one in a plain folder, unless the engineer insists', async () => {
    const [own, to] = [await trainedLab(), [scratchFolder()]];
    await own.perform('line.push', { to });
    own.workspace.run('UPDATE objects SET class_id = ? + id % 2', own.project.classes[0].id);
    await own.retrain();
    expect(await own.perform('line.push', { to })).toMatchObject([
      { state: 'refused', error: { en: expect.stringMatching(/^Held-out balanced accuracy/) } },
    ]);
    expect(await own.perform('line.push', { to, force: true })).toMatchObject([{ version: 2 }]);
  });

  test.for([
    ['opset', { maxOpset: 11 }, /needs opset \d+, and the sorter takes 11/],
    ['bins', { bins: [{ class: 'leaf', bin: 0 }] }, /no bin for stalk/],
    ['bins', { bins: ['leaf', 'stalk'].map((name) => ({ class: name, bin: 1 })) }, /leaf is kept and stalk is ejected/],
    ['scale', { mmPerPixel: 0.3 }, /trained at 0.4 mm a pixel, and the sorter sees 0.3/],
  ])('the wrong %s is refused, even by force', async ([, settings, words]) => {
    const { location } = await register(settings);
    expect(await push('Line 1', { force: true })).toMatchObject({
      state: 'refused',
      error: { en: expect.stringMatching(words) },
    });
    expect(readdirSync(location)).toEqual([]);
  });

  test('a model over the time budget is held back until the engineer insists', async () => {
    await register({ budgetMs: 1e-6 });
    expect(await push('Line 1')).toMatchObject({
      state: 'refused',
      error: { en: expect.stringContaining('raise the budget') },
    });
    expect(await push('Line 1', { force: true })).toMatchObject({ state: 'delivered' });
  });

  test('another class order and another light are noticed', () => {
    const { manifest } = lab.bundleAt(null);
    expect(checkOrder(manifest.classes, manifest.classes.toReversed(), 'hold')?.result).toBe('hold');
    expect(checkOrder(manifest.classes, manifest.classes.slice(0, 1), 'hold')).toBeUndefined();
    expect(
      [
        [220, 224, 230],
        [220, 224, 120],
      ].map((seen) => checkLighting(manifest, seen)?.result),
    ).toEqual(['pass', 'hold']);
  });

  test('a model that is worse than the running one, on lots that neither saw, is held back', async () => {
    const [own, to] = [await trainedLab(), [scratchFolder()]];
    await own.perform('line.push', { to });
    await own.addLot(4);
    const [leaf, stalk] = own.project.classes;
    const swapOldLabels = () =>
      own.workspace.run('UPDATE objects SET class_id = ? - class_id WHERE capture_id <= 3', leaf.id + stalk.id);
    swapOldLabels();
    await own.retrain();
    const [worse] = await own.perform('line.push', { to });
    expect(worse).toMatchObject({
      state: 'refused',
      error: { en: expect.stringMatching(/^On 30 pieces of lots that neither model saw/) },
    });
    swapOldLabels();
    await own.retrain();
    expect(await own.perform('line.push', { to })).toMatchObject([{ state: 'delivered', version: 2 }]);
  });
});

test('rollback goes back a model at a time under new numbers, and passes over a damaged one', async () => {
  const { id, location } = await register();
  const identities: string[] = [];
  for (const threshold of [0.1, 0.2, 0.3, 0.4]) {
    identities.push(lab.bundleAt(threshold).identity);
    await push('Line 1');
  }
  writeFileSync(join(location, PROJECT, '2', 'model.onnx'), '');
  const rollBack = async (version?: number) => (await lab.perform('line.rollback', { to: ['Line 1'], version }))[0];
  expect(await leaflab('rollback', ...inProject, '--all')).toMatchObject({ version: 5, bundle: identities[2] });
  expect(await rollBack()).toMatchObject({ version: 6, restores: 1, bundle: identities[0] });
  expect(await rollBack()).toMatchObject({
    state: 'failed',
    error: { en: expect.stringContaining('no whole earlier delivery') },
  });
  expect(await rollBack(4)).toMatchObject({ version: 7, restores: 4 });
  expect((await readBundle(join(location, PROJECT, '7'))).identity).toBe(identities[3]);

  expect(await lab.perform('sorters.standing', { sorterId: id })).toMatchObject({
    state: 'holding',
    version: 7,
    note: { restores: 4 },
  });
  writeFileSync(join(location, PROJECT, '7', 'model.onnx'), '');
  expect(await lab.perform('sorters.standing', { sorterId: id })).toMatchObject({ state: 'faulty', version: 7 });
  expect((await lab.perform('line.history')).slice(0, 2)).toMatchObject([
    { kind: 'rollback', version: 7 },
    { state: 'failed' },
  ]);
});

test.skipIf(lacksFtp())(
  'a fingerprint is confirmed once, and the password stays out of the workspace and all output',
  async () => {
    const server = await startFtp('ftps');
    onTestFinished(server.stop);
    const address = server.location.replace('@', `:${encodeURIComponent(PASSWORD)}@`);
    const added = await leaflab('sorters', 'add', 'Line 1', address, '-w', lab.workspace.folder);
    expect(added.unconfirmed).toEqual({ fingerprint: server.credentials.fingerprint, changed: false });
    expect(await push('Line 1')).toMatchObject({ state: 'failed' });
    await lab.perform('sorters.trust', { sorterId: added.id, ...added.unconfirmed });
    expect(await push('Line 1')).toMatchObject({ state: 'delivered' });
    const status = await leaflab('sorters', 'status', ...inProject);
    expect(status).toMatchObject([{ sorter: 'Line 1', state: 'holding', version: 1 }]);

    const holdsPassword = (content: string | Buffer) =>
      [PASSWORD, encodeURIComponent(PASSWORD)].some((form) => content.includes(form));
    const holders = (folder: string) => filesBelow(folder).filter((file) => holdsPassword(readFileSync(file)));
    expect(
      holdsPassword(
        JSON.stringify([added, status, await lab.perform('sorters.list'), await lab.perform('line.history')]),
      ),
    ).toBe(false);
    expect(holders(lab.workspace.folder)).toEqual([]);
    const [kept] = holders(join(userFolders.config, 'sorters'));
    expect(statSync(kept).mode & 0o077).toBe(0);
    await lab.perform('sorters.remove', { sorterId: added.id });
    expect(existsSync(kept)).toBe(false);
  },
);

test.skipIf(lacksPython('onnxruntime'))(
  "the sorter maker's Python consumer loads the newest version, and no damaged one",
  async () => {
    const [, script] = /```python\n(.*?)```/s.exec(readFileSync(shippedFile('docs/sorter-makers.md'), 'utf8')) ?? [];
    const to = scratchFolder();
    const consume = () =>
      JSON.parse(String(execFileSync(PYTHON, ['-c', script, join(to, PROJECT)], { stdio: 'pipe' })));
    await push(to);
    lab.bundleAt(0.8);
    await push(to);
    const { version, bins } = consume();
    expect([version, new Set(bins)]).toEqual([2, new Set([0, 1])]);
    writeFileSync(join(to, PROJECT, '2', 'model.onnx'), 'x', { flag: 'a' });
    expect(consume().version).toBe(1);
  },
);
