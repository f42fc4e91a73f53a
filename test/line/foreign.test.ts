// The demo's belt and what falls on it are simulated.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { CONDITIONS } from '../../bench/conditions.ts';
import { examine } from '../../src/main/bundle/examine.ts';
import { withBundle } from '../../src/main/bundle/open.ts';
import { expose } from '../../src/main/devices/simulated/optics.ts';
import { nearestPiece, renderScene } from '../../src/main/devices/simulated/scenes.ts';
import { tryFrame } from '../../src/main/line/trial.ts';
import { runBundle } from '../../src/main/models/bundles.ts';
import { buildDemo } from '../../src/main/training/demo.ts';
import { encodePicture } from '../../src/main/vision/encode.ts';
import type { Picture } from '../../src/main/vision/picture.ts';
import { setEjection } from '../../src/main/workspace/projects.ts';
import { Workspace } from '../../src/main/workspace/workspace.ts';
import { UNWATCHED } from '../../src/shared/task.ts';
import { mean } from '../../src/shared/vector.ts';
import { dropOn, THINGS } from '../support/foreignMatter.ts';
import { leaflab } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';
import { testRuntime } from './lab.ts';

const workspace = new Workspace(scratchFolder(), { create: true });
let demo: Awaited<ReturnType<typeof buildDemo>>;
beforeAll(async () => {
  demo = await buildDemo({ workspace, operatorId: null, ...UNWATCHED }, 'en');
}, 120_000);

const belt = (options = {}) => renderScene('loose-tea', { seed: 101, lot: 40, classes: ['leaf', 'stalk'], ...options });
const { picture, pieces, mmPerPixel } = belt();
const dropped = Object.values(THINGS).map((thing) => ({ ...dropOn(picture, mmPerPixel, thing), className: 'unknown' }));
const truthAt = (point) => nearestPiece([...pieces, ...dropped], point).className;
const examined = (frame: Picture) => withBundle(runBundle(workspace, demo.run), (bundle) => examine(bundle, frame));

async function framed(frame: Picture) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'frame.png'), await encodePicture(frame, 'png'));
  return folder;
}

test('a stone and a scrap of red plastic are unknown, and ejected, in predict, Try a frame and the sorter', async () => {
  const folder = await framed(picture);
  const [{ objects }] = await leaflab('predict', demo.out, folder);
  expect(objects.map((object) => object.class === 'unknown')).toEqual(objects.map((one) => truthAt(one) === 'unknown'));
  const foreign = { unknown: true, eject: true };
  expect(objects.filter(({ unknown }) => unknown)).toMatchObject([foreign, foreign]);
  const trial = await tryFrame(workspace, demo.run.id, join(folder, 'frame.png'));
  expect(trial.pieces.filter(({ unknown }) => unknown)).toMatchObject([foreign, foreign]);

  const { reports, finished } = await testRuntime({ models: demo.out, frames: folder });
  expect(await finished).toMatchObject({ faults: [], counts: { unknown: 2 } });
  expect(reports[0].objects.filter((object) => object.class === 'unknown')).toMatchObject([foreign, foreign]);
});

test.each(['half', 'double', 'dimmer', 'cooler'])('a frame that is %s gives the same classes', async (condition) => {
  const [before, after] = [await examined(picture), await examined(await CONDITIONS[condition](picture))];
  const across = ({ verdicts }: typeof before) =>
    verdicts
      .toSorted((a, b) => a.measurements.x - b.measurements.x)
      .map(({ unknown, classIndex }) => (unknown ? 'unknown' : classIndex));
  expect([after.refusals, across(after)]).toEqual([[], across(before)]);
});

test('an uncalibrated station, with its warm lamp and dark corners, calls buds unknown and hardly any good tea', async () => {
  const [good, buds]: boolean[][] = [[], []];
  for (let lot = 60; lot < 70; lot++) {
    const scene = renderScene('loose-tea', { seed: lot, lot });
    for (const { measurements, unknown } of (await examined(expose(scene.picture, 1))).verdicts)
      (nearestPiece(scene.pieces, measurements).className === 'bud' ? buds : good).push(unknown);
  }
  expect(mean(good.map(Number))).toBeLessThan(0.04);
  expect(mean(buds.map(Number))).toBeGreaterThan(0.95);
});

test('a wider view at the same scale is not taken for a finer one', async () => {
  const { verdicts } = await examined(belt({ size: { width: 1920, height: 1440 }, mmPerPixel }).picture);
  expect(verdicts[0].scale).toBe(mmPerPixel);
});

test.each([0.5, 0.65, 1.6, 2])(
  'pieces %s times as large, in a frame of the usual size, are refused for their scale',
  async (zoom) => {
    const { refusals } = await examined(belt({ mmPerPixel: mmPerPixel / zoom }).picture);
    expect(refusals.map(({ cause }) => cause)).toEqual(['scale']);
  },
);

test('a sorter that sees pieces at another scale says so', async () => {
  const frames = await framed(belt({ mmPerPixel: 2 * mmPerPixel, count: 60 }).picture);
  const { faults } = await (await testRuntime({ models: demo.out, frames })).finished;
  expect(faults.map(({ en }) => en)).toEqual([expect.stringContaining('larger or smaller')]);
});

test('a project that does not eject by novelty still calls them unknown, and sorts them by their class', async () => {
  setEjection(workspace, demo.run.projectId, { novelty: null });
  const unknown = (await examined(picture)).verdicts.filter((verdict) => verdict.unknown);
  expect(unknown.map(({ eject }) => eject)).toEqual(unknown.map(({ classIndex }) => classIndex === 1));
  expect(unknown.map(({ eject }) => eject)).toContain(false);
});
