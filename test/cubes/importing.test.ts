import { appendFileSync, chmodSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { watchCubes } from '../../src/main/exchange/importing/watchCubes.ts';
import { hashOf } from '../../src/main/hash.ts';
import { cubeOperations } from '../../src/main/library/cubes.ts';
import { checkWorkspace } from '../../src/main/upkeep/check.ts';
import { decodePicture } from '../../src/main/vision/decode.ts';
import { originalPath } from '../../src/main/workspace/originals.ts';
import { UNWATCHED } from '../../src/shared/task.ts';
import { folderOf, openLab, picture, reasons } from '../exchange/lab.ts';
import { envi } from './envi.ts';

const BANDS = { bands: 4, wavelength: '{460, 550, 640, 900}' };
/** Two pixels that are alike in visible light. */
const dish = (name: string, infrared: number) => envi(name, Uint16Array.of(...Array(6).fill(20), 10, infrared), BANDS);
const REFERENCES = {
  ...envi('WHITEREF', new Uint16Array(8).fill(110), BANDS),
  ...envi('DARKREF', new Uint16Array(8).fill(10), BANDS),
};

test('cubes come by class folder and table, without their references and previews', async () => {
  const lab = openLab();
  const folder = folderOf({
    ...REFERENCES,
    ...dish('good/1', 60),
    ...dish('poor/2', 35),
    ...dish('poor/copy', 35),
    'good/1.png': await picture(),
    'poor/alone.hdr': dish('alone', 0)['alone.hdr'],
    'labels.csv': 'file,lot\n1.hdr,A\n2.raw,B\ncopy,B',
  });
  const report = await lab.import(folder);
  expect(report).toMatchObject({ images: 3, twins: 1, subject: 'whole', classes: { good: 1, poor: 2 } });
  expect(reasons(report)).toEqual([expect.stringContaining('poor/alone.hdr: This header has no data file')]);
  expect(lab.workspace.all('SELECT code FROM captures JOIN lots ON lots.id = lot_id')).toHaveLength(3);
  expect(await lab.import(folder)).toMatchObject({ images: 0, duplicates: 3 });
  await expect(lab.import(join(folder, 'WHITEREF.hdr'))).rejects.toThrow('this is a white or dark reference');

  rmSync(folder, { recursive: true });
  const { values } = await lab.run(cubeOperations['cubes.spectrum'], { id: 1, x: 1, y: 0 });
  expect(values).toEqual([0.1, 0.1, 0.1, 0.5].map((value) => expect.closeTo(value)));
  for (const view of [[3, 3, 3], 'components']) {
    const { data } = await decodePicture((await lab.run(cubeOperations['cubes.view'], { id: 1, view })).body);
    expect([data[0], data[3]]).toEqual([0, 255]);
  }
});

test("check notices the loss of a cube's data, and importing again mends it", async () => {
  const lab = openLab();
  const files = dish('1', 60);
  const folder = folderOf(files);
  await lab.import(join(folder, '1.hdr'));
  rmSync(originalPath(lab.workspace, hashOf(files['1.raw'])));
  expect((await checkWorkspace(lab.workspace, UNWATCHED)).ok).toBe(false);
  await expect(lab.run(cubeOperations['cubes.describe'], { id: 1 })).rejects.toThrow('is missing');
  await lab.import(folder);
  expect(await lab.run(cubeOperations['cubes.describe'], { id: 1 })).toMatchObject({ quantity: 'counts' });
});

test('read-only files are stored as any others', async () => {
  const lab = openLab();
  const files = dish('1', 60);
  const folder = folderOf(files);
  chmodSync(join(folder, '1.raw'), 0o400);
  await lab.import(folder);
  const [header, data] = Object.values(files).map((bytes) => statSync(originalPath(lab.workspace, hashOf(bytes))));
  expect(data.mode).toBe(header.mode);
});

test('a watched folder gives each cube once, and only when it is whole', async () => {
  const lab = openLab();
  const late = dish('poor/late', 35);
  const data = late['poor/late.raw'] as Uint8Array;
  const folder = folderOf({ ...REFERENCES, ...dish('good/early', 60), ...late, 'poor/late.raw': data.subarray(0, 6) });
  const stop = new AbortController();
  const watching = watchCubes({ ...lab.context, signal: stop.signal }, { folder, project: 'p', settleSeconds: 0 });
  const sql =
    'SELECT captures.name, classes.name AS class FROM captures JOIN classes ON classes.id = class_id ORDER BY captures.id';
  const arrived = (count: number) => vi.waitFor(() => expect(lab.workspace.all(sql)).toHaveLength(count), 60_000);

  await arrived(1);
  appendFileSync(join(folder, 'poor/late.raw'), data.subarray(6));
  await arrived(2);
  stop.abort();
  await watching;
  expect(lab.workspace.all(sql)).toEqual([
    { name: 'good/early.hdr', class: 'good' },
    { name: 'poor/late.hdr', class: 'poor' },
  ]);
});
