import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test, vi } from 'vitest';
import { correctFrame } from '../../src/main/devices/calibration/stationFile.ts';
import { meanColour } from '../../src/main/devices/calibration/window.ts';
import { renderScene } from '../../src/main/devices/simulated/scenes.ts';
import { renderTarget } from '../../src/main/devices/simulated/targets.ts';
import { getCapture } from '../../src/main/store/captures.ts';
import { listObjects } from '../../src/main/store/objects.ts';
import { decodePicture } from '../../src/main/vision/decode.ts';
import { encodePicture } from '../../src/main/vision/encode.ts';
import { type StoredFinder, storeFinder } from '../../src/main/workspace/finders.ts';
import { readOriginal } from '../../src/main/workspace/originals.ts';
import { createProject } from '../../src/main/workspace/projects.ts';
import type { Workspace } from '../../src/main/workspace/workspace.ts';
import { FAKE_CAMERA, lacksAravis } from '../support/cameras.ts';
import { scratchFolder } from '../support/scratch.ts';
import { openStation } from './station.ts';

const BOXED = { box: { kind: 'simulated' } };
const SOON = { timeout: 120_000, interval: 20 };
const rawOf = (workspace: Workspace, id: number) =>
  readOriginal(
    workspace,
    String(workspace.get<{ raw: string }>('SELECT raw_hash AS raw FROM captures WHERE id = ?', id)?.raw),
  );

test("portions number themselves by lot, and a retake takes its portion's place", async () => {
  const { call, workspace, project } = await openStation({ scale: { kind: 'simulated' } });
  const classId = project.classes[2].id;
  const [first, second, other] = await Promise.all(['A/1', 'A/1', 'B'].map((lot) => call('capture', { lot, classId })));
  expect([first, second, other].map(({ portion }) => portion)).toEqual([1, 2, 1]);
  expect(first.name).toMatch(/^A-1_001_\d{8}-\d{6}\.\d{3}\.png$/);
  expect(getCapture(workspace, first.id)).toMatchObject({
    source: 'simulated',
    attributes: { portion: 1, weight_g: first.grams },
  });
  expect(listObjects(workspace, first.id)).toMatchObject([{ classId }]);

  const again = await call('capture', { lot: 'B', retakes: first.id });
  expect(again).toMatchObject({ lot: 'A/1', portion: 1, classId, grams: first.grams });
  expect(await call('recent')).toEqual([again, other, second]);
  expect(await call('next', { lot: 'A/1' })).toMatchObject({ newLot: false, portion: 3 });
  await expect(call('capture', { retakes: first.id })).rejects.toThrow(/no longer/);
  await expect(call('capture', { classId: 999 })).rejects.toThrow(/class/);
});

test('bad frames and weights are flagged, and kept', async () => {
  const { call } = await openStation({ scale: { kind: 'simulated' } }, 'tea-grade');
  const flagsWith = async (changes: object) => {
    await call('changeProfile', { changes });
    return (await call('capture')).flags;
  };
  expect(await flagsWith({})).toEqual([]);
  expect(await flagsWith({ exposureMs: 100 })).toEqual(['clipped']);
  expect(await flagsWith({ exposureMs: 0.1 })).toEqual(['empty', 'dark']);
  expect(await flagsWith({ exposureMs: 10, leastFocus: 0.99, targetGrams: 12 })).toEqual(['blurred', 'weight']);
});

test('an open door blocks a capture, and closing it makes one', async () => {
  const { call, poll, events } = await openStation({ ...BOXED, captureOnDoor: true });
  await call('moveSimulatedDoor', { open: true });
  await expect(call('capture')).rejects.toThrow(/door is open/);
  expect(await poll()).toMatchObject({ door: 'open' });
  await call('moveSimulatedDoor', { open: false });
  await poll({ lot: 'C' });
  await vi.waitFor(async () => expect(await call('recent')).toMatchObject([{ lot: 'C', pieces: 1 }]), SOON);
  expect(await poll()).toMatchObject({ door: 'closed', busy: false });
  expect(events.map(([name]) => name)).not.toContain('station.missed');
});

test('the door captures for the window that has the station, and a key for its own', async () => {
  const { call, workspace, project } = await openStation({ ...BOXED, captureOnDoor: true });
  const other = createProject(workspace, { name: 'Other', template: 'fresh-shoot' });
  await call('chooseProfile', { projectId: other.id, profileId: 1 });
  const [a, b] = [project, other].map(({ id, name }) => ({
    projectId: id,
    windowId: name,
    operatorId: workspace.insert('operators', { name, role: 'technician' }),
  }));
  const poll = (window: typeof a) => call('poll', { order: { projectId: window.projectId } }, window);
  for (const open of [true, false]) {
    await call('moveSimulatedDoor', { open });
    if (!open) expect(await poll(b)).toMatchObject({ elsewhere: { projectId: a.projectId } });
    await poll(a);
  }
  const { id } = await call('capture', { projectId: b.projectId }, b);
  expect([1, id].map((made) => getCapture(workspace, made))).toMatchObject(
    [a, b].map(({ projectId, operatorId }) => ({ projectId, operatorId })),
  );
  expect(await poll(a)).toMatchObject({ elsewhere: { projectId: b.projectId } });
});

test('a capture waits for warm lamps, and gives up if the door opens or the station is switched off', async () => {
  const { call, poll } = await openStation({ ...BOXED, warmUpSeconds: 3600 });
  const waiting = expect(call('capture')).rejects.toThrow(/door is open/);
  expect(await poll()).toMatchObject({ busy: true, warmingMs: expect.toSatisfy((left) => left > 3e6) });
  await call('moveSimulatedDoor', { open: true });
  await waiting;
  await call('moveSimulatedDoor', { open: false });
  const stopped = expect(call('capture')).rejects.toThrow(/switched off/);
  await poll();
  await call('rest');
  await stopped;
  expect(await call('recent')).toEqual([]);
});

test('a locked profile holds until it is unlocked', async () => {
  const { call } = await openStation({});
  const { profile } = await call('overview');
  await call('chooseProfile', { profileId: profile.id, locked: true });
  for (const [name, input] of [
    ['changeProfile', { changes: { gain: 3 } }],
    ['tune', { what: 'exposure' }],
    ['capture', { camera: 'simulated:tea-tray' }],
    ['addProfile', { name: 'Other', settings: { camera: 'simulated' } }],
    ['removeProfile', {}],
  ] as const) {
    await expect(call(name, input)).rejects.toThrow(/locked to Tea/);
  }
  expect((await call('overview')).profiles).toHaveLength(1);
  await call('chooseProfile', { profileId: profile.id });
  await call('changeProfile', { changes: { gain: 3 } });
  await expect(call('changeProfile', { changes: { gian: 3 } })).rejects.toThrow(/gian/);
});

test('a calibrated capture keeps its raw frame, from which a sorter gets the same pixels', async () => {
  const region = { x: 0.1, y: 0.1, width: 0.8, height: 0.8 };
  const { call, poll, workspace } = await openStation({ ...BOXED, region }, 'leaf-stalk');
  await call('calibrate', { step: { kind: 'dark' } });
  await expect(call('capture')).rejects.toThrow(/white frame/);
  for (const step of [{ kind: 'white' }, { kind: 'chart' }, { kind: 'disc', mm: 40 }])
    await call('calibrate', { step });

  const { id, hash } = await call('capture');
  expect(getCapture(workspace, id)).toMatchObject({
    width: 1024,
    mmPerPixel: expect.closeTo(0.2, 3),
    settings: { exposureMs: 10, lamps: [255], calibration: { flatField: true, colour: true } },
  });
  const stored = await decodePicture(await readOriginal(workspace, hash));
  const raw = await decodePicture(await rawOf(workspace, id));
  const [[red, , blue], [rawRed, , rawBlue]] = [meanColour(stored), meanColour(raw)];
  expect([blue > red, rawBlue > rawRed]).toEqual([true, false]);
  const file = JSON.parse((await call('calibrationFile')).body);
  expect(Buffer.from(stored.data).equals(correctFrame({ format: 'RGB8', ...raw }, file).picture.data)).toBe(true);

  await call('changeProfile', { changes: { lamps: [200] } });
  expect((await poll()).stale).toEqual(['white', 'colour']);
  await expect(call('capture')).rejects.toThrow(/white frame, colour chart/);
  await call('discardCalibration');
  expect(getCapture(workspace, (await call('capture')).id).settings.calibration).toBeNull();
});

test('the check falls due the next day, and drifted lamps flag the captures that follow', async () => {
  const { call, workspace } = await openStation(BOXED);
  for (const kind of ['dark', 'white']) await call('calibrate', { step: { kind } });
  expect((await call('overview')).check).toEqual({ due: false, last: null });
  const { steps } = Object(workspace.get('SELECT steps FROM calibrations ORDER BY id DESC'));
  const { dark, white } = JSON.parse(steps);
  const yesterday = { ...white, at: '2020-01-01T00:00:00Z', grid: white.grid.map((value: number) => value * 1.04) };
  workspace.run('UPDATE calibrations SET steps = ?', JSON.stringify({ dark, white: yesterday }));
  expect((await call('overview')).check.due).toBe(true);

  await call('calibrate', { step: { kind: 'check' } });
  expect((await call('overview')).check).toMatchObject({ due: false, last: { passed: false } });
  expect((await call('capture')).flags).toEqual(['drift']);
});

test('the preview counts pieces only as a capture would', async () => {
  const { poll, workspace, project } = await openStation({}, 'leaf-stalk');
  const preview = () => vi.waitUntil(async () => (await poll({})).view, SOON);
  expect((await preview()).pieces).toBeGreaterThan(0);
  const learned = { key: '', report: {}, finder: { model: new Uint8Array(1) } } as StoredFinder;
  storeFinder(workspace, project, learned);
  expect(await preview()).toMatchObject({ pieces: null, flags: [] });
});

test('a watched folder captures each file that arrives, with its bytes as they are', async () => {
  const folder = scratchFolder();
  const { call, poll, workspace } = await openStation({ camera: `folder:${folder}` });
  expect((await poll({ lot: 'D' })).view).toBeUndefined();
  const path = join(folder, 'DSC_1.jpg');
  writeFileSync(path, await encodePicture(renderScene('fresh-shoot', { seed: 1 }).picture, 'jpeg'));
  await vi.waitUntil(async () => (await poll({ lot: 'D' })) && (await call('recent')).length, SOON);
  const [{ id, hash, ...capture }] = await call('recent');
  expect(capture).toMatchObject({ lot: 'D', pieces: 1, simulated: false, name: expect.stringMatching(/\.jpg$/) });
  expect((await readOriginal(workspace, hash)).equals(readFileSync(path))).toBe(true);
  expect(getCapture(workspace, id).settings.file).toBe('DSC_1.jpg');
});

test('a watched folder calibrates from the file on the screen, and makes no capture of it', async () => {
  const folder = scratchFolder();
  const { call, project } = await openStation({ camera: `folder:${folder}` });
  const step = { kind: 'chart' };
  const poll = () => call('poll', { order: { projectId: project.id }, step });
  await poll();
  await expect(call('calibrate', { step })).rejects.toThrow(/Save a picture/);
  writeFileSync(
    join(folder, 'chart.png'),
    await encodePicture(renderTarget({ kind: 'chart' }, { width: 320, height: 240 }, 1), 'png'),
  );
  await vi.waitUntil(async () => (await poll()).view, SOON);
  expect(await call('calibrate', { step })).toMatchObject({ refusal: null });
  expect(await call('recent')).toEqual([]);
});

test.skipIf(await lacksAravis()).each([
  ['BayerRG8', 'uchar'],
  ['Mono16', 'ushort'],
])("a %s frame's raw pixels are kept as the sensor gave them", async (format, depth) => {
  const { call, workspace } = await openStation({ camera: `${FAKE_CAMERA}&PixelFormat=${format}` });
  const { id, simulated } = await call('capture');
  expect(simulated).toBe(true);
  expect(await sharp(await rawOf(workspace, id)).metadata()).toMatchObject({ width: 320, channels: 1, depth });
});
