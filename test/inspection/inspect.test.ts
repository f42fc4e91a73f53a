// Every lot here is simulated.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { PYTHON } from '../../scripts/python.ts';
import { shippedFile } from '../../src/main/installation.ts';
import { updateCaptures } from '../../src/main/store/captures.ts';
import { listObjects } from '../../src/main/store/objects.ts';
import type { Picture } from '../../src/main/vision/picture.ts';
import { findLot } from '../../src/main/workspace/lots.ts';
import { now } from '../../src/main/workspace/workspace.ts';
import { range } from '../../src/shared/vector.ts';
import { fileOf, openBench } from '../panel/bench.ts';
import { leaflab } from '../support/leaflab.ts';
import { lacksPython } from '../support/needs.ts';
import { DENSITIES, OF_OUTLINES, releasedWorkspace, SCALE, saved, scene } from './pieces.ts';

/** A quarter of the pieces are stalks. */
const MIX = { classes: ['leaf', 'leaf', 'leaf', 'stalk'], lot: 50 };
const portions = (count: number, from = 100) =>
  Promise.all(range(count).map((at) => saved(scene(from + at, MIX).picture)));

async function openLab() {
  const { workspace, project } = await releasedWorkspace();
  const { run } = openBench(workspace);
  const projectId = project.id;
  const inspect = (order: { lot?: string; paths?: string[]; specification?: string; mmPerPixel?: number } = {}) =>
    run('inspection.run', { projectId, lot: 'A', mmPerPixel: SCALE, ...order });
  const judge = (...limits: object[]) => inspect({ specification: fileOf(JSON.stringify({ limits }), 'buyer.json') });
  return { workspace, project, projectId, run, inspect, judge };
}

test('the command line counts a new lot as the simulation made it, and a picture only once', async () => {
  const { workspace } = await releasedWorkspace();
  const [paths, at] = [await portions(2), ['-w', workspace.folder, '-p', 'tea']];
  workspace.close();
  expect(await leaflab('release', ...at)).toMatchObject({ run: 1, version: 1 });
  const result = await leaflab('inspect', ...paths, paths[0], ...at, '--lot', 'A');
  const truth = [100, 101].flatMap((seed) => scene(seed, MIX).pieces);
  const stalks = truth.filter(({ className }) => className === 'stalk').length;
  expect(result).toMatchObject({ verdict: null, pieces: truth.length, sizes: { unit: 'px' } });
  expect(Math.abs(result.classes[1].count - stalks)).toBeLessThan(3);
  expect(result.classes[1].byCount.share).toBeCloseTo(stalks / truth.length, 1);
});

test('a limit is met or broken only by its whole interval, and the portions asked for settle it', async () => {
  const { inspect, judge } = await openLab();
  await inspect({ paths: await portions(3) });
  const stalk = (max: number) => ({ of: 'share', classes: ['Stalk'], max });
  expect((await judge(stalk(0.6))).verdict).toBe('accept');
  expect((await judge(stalk(0.6), { of: 'panel', min: 80 })).verdict).toBe('undecided');
  expect((await judge(stalk(0.6), { of: 'value', min: 1 })).verdict).toBe('cannot-judge');
  expect((await judge(stalk(0.05), { of: 'value', min: 1 })).verdict).toBe('reject');

  const { share, high } = (await inspect()).classes[1].byCount;
  expect(await judge(stalk(share))).toMatchObject({ verdict: 'undecided', morePortions: null });
  // Two thirds of the margin take (3/2)² times the portions, or fewer as their spread becomes known.
  const { verdict, morePortions } = await judge(stalk(share + (2 / 3) * (high - share)));
  expect(verdict).toBe('undecided');
  expect(morePortions).toBeGreaterThan(1);
  expect(morePortions).toBeLessThan(7);
});

test('mass follows the weighed portions', async () => {
  const { inspect } = await openLab();
  const { classes, foreign } = await inspect({ paths: await portions(2) });
  expect(foreign.count).toBe(0);
  const [leaf, stalk] = classes.map(({ byArea }, at) => byArea.share * DENSITIES[at]);
  expect(classes[1].byMass?.share).toBeCloseTo(stalk / (leaf + stalk), 6);
});

test.skipIf(lacksPython('skimage'))('sizes and colour are those of OpenCV, numpy and scikit-image', async () => {
  const { inspect, run } = await openLab();
  const [paths, sieves] = [await portions(2), [2.05, 4.1, 6.2]];
  const specification = fileOf(`sieves: [6.2, 2.05, 4.1]\nlimits:\n  - {of: dust, max: 0.5}`, 'sieved.yaml');
  const { sizes, colour, limits, portions: added } = await inspect({ paths, specification });
  const marked = await Promise.all(added.map(({ captureId }) => run('inspection.portion', { captureId })));
  const asked = marked.map(({ marks }, at) => ({
    file: paths[at],
    outlines: marks.map(({ outline }) => outline.flat()),
  }));
  const input = JSON.stringify({ portions: asked, sieves, mmPerPixel: SCALE });
  const wanted = JSON.parse(execFileSync(PYTHON, [shippedFile('test/reference/sizes.py')], { input }).toString());
  const near = (values: number[], digits: number) => values.map((value) => expect.closeTo(value, digits));
  expect([sizes?.d10.value, sizes?.d50.value, sizes?.d90.value]).toEqual(near(wanted.percentiles, 2));
  expect(sizes?.fractions.map(({ share }) => share)).toEqual(near(wanted.fractions, 4));
  expect(limits[0].estimate?.value).toBeCloseTo(wanted.fractions[0], 4);
  expect([colour?.L.value, colour?.a.value, colour?.b.value]).toEqual(near(wanted.colour, 1));
});

test('an overrule counts, is a label, outlasts a release, and can be withdrawn', async () => {
  const { workspace, project, projectId, inspect, run } = await openLab();
  const [leaf, stalk] = project.classes.map(({ id }) => id);
  const before = await inspect({ paths: await portions(1) });
  const [{ captureId }] = before.portions;
  const { x, y } = (await run('inspection.portion', { captureId })).marks.filter(({ classId }) => classId === leaf)[0];
  const labels = () => listObjects(workspace, captureId).filter(({ classId }) => classId);

  await run('inspection.overrule', { captureId, x, y, classId: stalk });
  expect(labels()).toMatchObject([{ classId: stalk, labelSource: 'person', measurements: { x, y } }]);
  const after = await inspect();
  expect(after.classes[1].count).toBe(before.classes[1].count + 1);
  expect(after.classes[1].byCount.share).toBeGreaterThan(before.classes[1].byCount.share);

  expect(await run('methods.try', { runId: after.method.runId, lotIds: [after.lotId] })).toMatchObject([
    { score: null },
  ]);

  await run('history.undo', { projectId });
  expect([(await inspect()).overruled, labels()]).toEqual([0, []]);
  await run('history.redo', { projectId });
  await run('classes.merge', { projectId, classId: stalk, intoId: leaf });
  const { marks } = await run('inspection.portion', { captureId });
  expect(marks.flatMap(({ overrule }) => overrule?.classId ?? [])).toEqual([leaf]);
  await run('history.undo', { projectId });

  await run('training.train', { projectId, ...OF_OUTLINES });
  await run('methods.release', { projectId });
  expect(await inspect()).toMatchObject({ overruled: 1, method: { version: 2 } });
  await run('inspection.overrule', { captureId, x, y, classId: null });
  expect([(await inspect()).overruled, labels()]).toEqual([0, []]);
});

test('training and renaming change no result, a trial shows what a release would, and a released run stays', async () => {
  const { workspace, project, projectId, inspect, judge, run } = await openLab();
  await inspect({ paths: await portions(2) });
  const before = await judge({ of: 'share', classes: ['stalk'], max: 0.6 });
  const settings = { ...OF_OUTLINES.settings, features: ['colour-means'] };
  const { runId } = await run('training.train', { projectId, ...OF_OUTLINES, settings });
  const [trial, learned] = await run('methods.try', { runId });
  expect(await inspect()).toEqual(before);
  expect(trial).toMatchObject({ released: before, learned: false, score: null });
  expect(learned).toMatchObject({ learned: true, score: { samples: 40 } });

  await run('methods.release', { projectId, runId });
  expect(await run('inspection.get', { projectId, lotId: before.lotId })).toMatchObject({ waiting: 2, classes: [] });
  expect((await inspect()).classes).toEqual(trial.tried.classes);
  workspace.run("UPDATE classes SET name = '梗' WHERE id = ?", project.classes[1].id);
  expect((await inspect()).limits).toMatchObject([{ name: { zh: '梗（按粒数）' }, verdict: 'accept' }]);
  await expect(run('runs.delete', { runId: before.method.runId, force: true })).rejects.toThrow(/released/);
});

test('other light, scale or material, and an empty tray, cannot be judged', async () => {
  const { workspace, inspect } = await openLab();
  const { picture } = scene(100, MIX);
  const mapped = (change: (level: number, channel: number) => number) => ({
    ...picture,
    data: picture.data.map((level, at) => change(level, at % 3)),
  });
  const strange: Record<string, Picture> = {
    light: mapped((level) => level / 2),
    scale: scene(100, { ...MIX, mmPerPixel: SCALE / 3, count: 6 }).picture,
    material: mapped((level, channel) => (channel === 0 ? Math.max(level, 200) : level)),
    empty: scene(100, { count: 0 }).picture,
  };
  for (const [cause, shown] of Object.entries(strange)) {
    const result = await inspect({ lot: cause, paths: [await saved(shown)] });
    expect(result).toMatchObject({ verdict: 'cannot-judge', classes: [], portions: [{ doubts: [{ cause }] }] });
  }

  const paths = [await saved(strange.light), await saved(strange.empty), ...(await portions(2))];
  const mixed = await inspect({ paths });
  expect(mixed.verdict).toBe('cannot-judge');
  updateCaptures(workspace, [mixed.portions[0].captureId], { deletedAt: now() });
  expect(await inspect()).toMatchObject({ verdict: null, pieces: 40 });
});

test('a ruler gives a lot its scale, and is no piece of it', async () => {
  const { run, projectId } = await openLab();
  const paths = await portions(2);
  const order = { projectId, lot: 'A', specification: fileOf('limits: [{of: d50, min: 0.1}]', 'sizes.yaml') };
  const before = await run('inspection.run', { ...order, paths });
  expect(before.verdict).toBe('cannot-judge');
  const [{ captureId }] = before.portions;
  const { x, y } = scene(100, MIX).pieces.filter(({ className }) => className === 'leaf')[0];
  const line = { from: { x: x - 30, y: y - 40 }, to: { x: x + 30, y: y + 40 }, millimetres: 31 };
  expect(await run('inspection.setScale', { captureId, ...line, wholeLot: true })).toEqual({ mmPerPixel: 0.31 });
  expect(await run('inspection.run', order)).toMatchObject({ verdict: 'accept', pieces: before.pieces - 1 });
});

test('a faulty picture or specification is named, and adds nothing', async () => {
  const { workspace, inspect } = await openLab();
  const paths = await portions(1);
  await expect(inspect({ paths: [...paths, fileOf('none', 'cut.jpg')] })).rejects.toThrow(/cut\.jpg.*not a JPEG/);
  for (const [content, fault] of [
    ['limits: [{of: share, classes: [stalk], max: 3}]', /max.*at most 1/],
    ['limits: [{of: share, classes: [stem], max: 0.1}]', /"stem"/],
    ['limits: [{of: d50, maximum: 3}]', /"maximum"/],
    ['limits: [{of: d50}]', /needs a minimum or a maximum/],
    ['limits: [{of: d50, min: 3, max: 2}]', /minimum above/],
    ['limits: [{of: dust, max: 0.1}]', /needs the sieve/],
    ['{"limits": [', /Line 1/],
  ] as const) {
    const refusal = inspect({ paths, specification: fileOf(content, 'buyer.yaml') });
    await expect(refusal).rejects.toThrow(new RegExp(`buyer.yaml: .*${fault.source}`));
  }
  await expect(inspect()).rejects.toThrow(/no lot "A"/);
  expect(findLot(workspace, 'A')).toBeUndefined();
});
