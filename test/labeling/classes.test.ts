import { expect, test } from 'vitest';
import { createProject } from '../../src/main/workspace/projects.ts';
import { addTray, COLOURS, leavesAndStalks } from '../support/trays.ts';
import { openProject } from './project.ts';

test('merging and archiving lose no label, and names and keys stay unique', async () => {
  const { run, projectId, objects, classes } = await openProject(leavesAndStalks(2));
  await run('objects.label', { projectId, ids: [1], classId: 3 });
  await run('objects.label', { projectId, ids: [2], classId: 2 });
  await expect(run('classes.rename', { projectId, classId: 2, name: 'LEAF' })).rejects.toThrow('already called "leaf"');
  await run('classes.update', { projectId, classId: 1, key: '2' });
  expect(classes().map(({ key }) => key)).toEqual(['2', '1', '3']);

  await run('classes.merge', { projectId, classId: 3, intoId: 1 });
  await run('classes.archive', { projectId, classId: 2, archived: true });
  expect(objects()).toMatchObject([{ classId: 1, labelSource: 'person' }, { classId: 2 }]);
  await expect(run('objects.label', { projectId, ids: [1], classId: 2 })).rejects.toThrow('archived');
  expect(await run('classes.add', { projectId, name: 'Stalk' })).toBe(2);
  expect(classes()[1]).toMatchObject({ archived: false, key: '1', eject: true });
});

test("one project's classes and objects are out of another's reach", async () => {
  const { run, workspace, projectId } = await openProject(leavesAndStalks(2));
  const other = createProject(workspace, { name: 'Other', template: 'leaf-stalk' });
  const classId = other.classes[0].id;
  await expect(run('objects.label', { projectId, ids: [1], classId })).rejects.toThrow('no longer');
  expect(await run('objects.label', { projectId: other.id, ids: [1], classId })).toBe(0);
});

test('a leaf number proposes a position only within a range, and never overrules a person', async () => {
  const { run, workspace, project, projectId, captureId, objects } = await openProject(
    [[400, 300, 200, 90, COLOURS.green]],
    'tobacco-position',
  );
  const proposals = [];
  for (const number of [4, 5, 7, 8, 12, 15, 18, 19]) {
    await run('leaves.setNumber', { captureId, number });
    proposals.push((await run('label.open', { projectId, captureId }))?.leaf?.classId);
  }
  expect(proposals).toEqual([null, 3, 3, null, 2, 1, 1, null]);
  await expect(run('leaves.setRange', { projectId, classId: 1, range: { first: 12, last: 20 } })).rejects.toThrow(
    '"middle"',
  );

  const imported = await addTray(workspace, project, [[400, 300, 220, 90, COLOURS.green]], {
    attributes: { 叶位: '10' },
  });
  await run('label.byLeafNumber', { captureId: imported });
  expect(objects(imported)).toMatchObject([{ classId: 2, labelSource: 'suggestion' }]);
  await run('label.picture', { captureId: imported, classId: 1 });
  await run('label.byLeafNumber', { captureId: imported });
  expect(await run('label.open', { projectId, captureId: imported })).toMatchObject({
    capture: { classId: 1, state: 'done' },
    objects: [{ classId: 1 }],
  });
});
