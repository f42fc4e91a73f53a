import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { addCapture, getCapture } from '../../src/main/store/captures.ts';
import { ingestPicture } from '../../src/main/store/ingest.ts';
import { encodePicture } from '../../src/main/vision/encode.ts';
import { originalPath } from '../../src/main/workspace/originals.ts';
import { addTray, type Blot, leavesAndStalks, paintTray } from '../support/trays.ts';
import { openProject } from './project.ts';

async function openTray() {
  const opened = await openProject(leavesAndStalks(48));
  const { run, projectId, objects } = opened;
  const [leaves, stalks] = [true, false].map((wide) =>
    objects().flatMap(({ id, measurements }) => (measurements.width > 20 === wide ? id : [])),
  );
  const settle = () => run('assistant.status', { projectId, settled: true });
  return { ...opened, leaves, stalks, settle };
}

test('a few labels bring suggestions, which stay apart until accepted and never replace a label', async () => {
  const { run, arrange, projectId, objects, leaves, stalks, settle } = await openTray();
  const alike = await arrange({ projectId, order: { by: 'likeness', like: stalks[3] } });
  expect([alike[0], new Set(alike.subarray(0, 24))]).toEqual([stalks[3], new Set(stalks)]);

  await run('objects.label', { projectId, ids: [leaves[0], leaves[20]], classId: 1 });
  expect(await settle()).toMatchObject({ examples: 0, fault: null });
  await run('objects.label', { projectId, ids: [stalks[0], stalks[20]], classId: 2 });
  await settle();
  expect([...(await arrange({ projectId, filter: { classId: 2 } }))]).toEqual(stalks);
  expect(objects().filter(({ classId }) => classId)).toHaveLength(4);

  const suggestions = [{ id: leaves[0], classId: 2, confidence: 1, by: 'assistant' as const }];
  expect(await run('assistant.accept', { projectId, suggestions })).toBe(0);
  expect(await run('assistant.acceptConfident', { projectId, least: 1 })).toBe(0);
  expect(await run('assistant.acceptConfident', { projectId, least: 0.4 })).toBe(44);
  expect(await run('wall.tiles', { projectId, ids: leaves.slice(0, 2) })).toMatchObject([
    { classId: 1, source: 'person' },
    { classId: 1, source: 'suggestion', detail: expect.stringMatching(/^assistant \d\.\d\d$/) },
  ]);
  expect(await settle()).toMatchObject({ examples: 4 });
});

test('a wrong label is disputed until a person confirms it, and one of an archived class never is', async () => {
  const { run, arrange, projectId, leaves, stalks, settle } = await openTray();
  await run('objects.label', { projectId, ids: stalks, classId: 2 });
  await run('objects.label', { projectId, ids: [...leaves, stalks[9]], classId: 1 });
  await settle();
  expect([...(await arrange({ projectId, filter: { state: 'disputed' } }))]).toEqual([stalks[9]]);
  await run('objects.confirm', { projectId, ids: [stalks[9]] });
  expect(await run('review.counts', { projectId })).toMatchObject({ disputed: 0 });

  await run('objects.label', { projectId, ids: leaves.slice(0, 5), classId: 3 });
  await run('classes.archive', { projectId, classId: 3, archived: true });
  await settle();
  expect(await run('review.counts', { projectId })).toMatchObject({ disputed: 0 });
  expect(await run('wall.tiles', { projectId, ids: [leaves[0]] })).toMatchObject([{ guess: null }]);
});

test('a kind of piece that nobody has labelled is not among the confident suggestions', async () => {
  const { run, workspace, project, projectId, leaves, stalks, settle } = await openTray();
  const stones = [100, 300, 500].map((x): Blot => [x, 200, 26, 25, [70, 90, 150]]);
  const captureId = await addTray(workspace, project, stones);
  await run('objects.label', { projectId, ids: leaves.filter((_, at) => at % 4 !== 2), classId: 1 });
  await run('objects.label', { projectId, ids: stalks.filter((_, at) => at % 4 !== 2), classId: 2 });
  await settle();
  expect(await run('assistant.countConfident', { projectId, captureId, least: 0.7 })).toBe(0);
  expect(await run('assistant.countConfident', { projectId, least: 0.9 })).toBe(12);
});

test('a lost picture is named and passed over, and what a sorter sent waits for a person', async () => {
  const { run, workspace, project, projectId, leaves, stalks, settle } = await openTray();
  const lost = await addTray(workspace, project, leavesAndStalks(2));
  rmSync(originalPath(workspace, getCapture(workspace, lost).hash));
  await addTray(workspace, project, leavesAndStalks(1), { source: 'sorter' });
  await run('objects.label', { projectId, ids: leaves, classId: 1 });
  await run('objects.label', { projectId, ids: stalks, classId: 2 });
  expect(await settle()).toMatchObject({ examples: 48, waiting: 0, fault: { en: expect.stringContaining('missing') } });
  expect(await run('assistant.acceptConfident', { projectId, least: 0 })).toBe(0);
  expect(await run('review.counts', { projectId })).toMatchObject({ fromSorters: 1 });
});

test('a darker JPEG copy is a near-duplicate, and another tray of the same pieces is not', async () => {
  const { run, workspace, project, projectId } = await openProject(leavesAndStalks(20));
  await addTray(
    workspace,
    project,
    leavesAndStalks(20).map(([x, y, ...rest], at): Blot => [x, y + 30 * (at % 3), ...rest]),
  );
  const tray = paintTray(leavesAndStalks(20));
  const copy = await encodePicture({ ...tray, data: tray.data.map((value) => 0.8 * value) }, 'jpeg', 60);
  addCapture(workspace, {
    ...(await ingestPicture(workspace, project, copy)),
    projectId,
    name: 'copy.jpg',
    source: 'simulated',
  });
  expect(await run('review.findDuplicates', { projectId })).toEqual([[1, 3]]);
});
