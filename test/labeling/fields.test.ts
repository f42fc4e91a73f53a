import { expect, test } from 'vitest';
import { readValues } from '../../src/main/store/fieldLabels.ts';
import { filterSchema, findCaptures } from '../../src/main/store/findCaptures.ts';
import { getProject } from '../../src/main/workspace/projects.ts';
import { plainValue } from '../../src/shared/fields.ts';
import { GRADES, withinOneGrade } from '../../src/shared/tobaccoGrades.ts';
import { COLOURS, leavesAndStalks } from '../support/trays.ts';
import { openProject } from './project.ts';

async function openFields(pieces = 4) {
  const opened = await openProject(leavesAndStalks(pieces));
  const { run, workspace, projectId, objects } = opened;
  await run('fields.add', { projectId, name: 'oil', kind: 'ordered', values: ['rich', 'lean', 'leaf'] });
  await run('fields.add', { projectId, name: 'length', kind: 'number' });
  const fields = () => getProject(workspace, projectId).fields;
  const [oil, length] = fields();
  const [rich, lean] = oil.classes.map(({ id }) => id);
  const ids = () => objects().map(({ id }) => id);
  const values = (at) => {
    const stored = readValues(workspace, fields()[at], ids());
    return ids().map((id) => (stored.has(id) ? plainValue(fields()[at], stored.get(id)) : null));
  };
  const giveOil = (some, classId, who?) =>
    run('objects.label', { projectId, fieldId: oil.id, ids: some, classId }, who);
  const giveLength = (some, number) =>
    run('objects.label', { projectId, fieldId: length.id, ids: some, classId: length.classes[0].id, number });
  return { ...opened, fields, oil, length, rich, lean, ids, values, giveOil, giveLength };
}

test('a field is labelled, credited and undone apart from the class', async () => {
  const { run, workspace, projectId, captureId, oil, length, rich, lean, labels, values, giveOil, giveLength } =
    await openFields();
  const operatorId = workspace.insert('operators', { name: 'Li', role: 'technician' });
  await giveOil([1, 2], rich, { operatorId });
  await giveOil([2], lean);
  await giveLength([1], 0);
  await giveLength([1], -2.5);
  expect([labels(), values(0), values(1)]).toEqual(['0000', ['rich', 'lean', null, null], [-2.5, null, null, null]]);
  expect(await run('wall.tiles', { projectId, fieldId: oil.id, ids: [1] })).toMatchObject([
    { classId: rich, source: 'person', operator: 'Li', labelledAt: expect.any(String) },
  ]);
  expect((await run('history.list', { projectId, captureId })).edits[2]).toMatchObject({
    objects: 1,
    replaced: { [rich]: 1 },
  });
  expect(await run('history.undo', { projectId })).toMatchObject({ ids: [1], fieldId: length.id });
  expect(values(1)[0]).toBe(0);

  await expect(giveOil([1], 1)).rejects.toThrow('class');
  await expect(run('objects.label', { projectId, ids: [1], classId: rich })).rejects.toThrow('class');
  await expect(giveLength([1], undefined)).rejects.toThrow('takes a number');
  await expect(run('fields.add', { projectId, name: 'ＯＩＬ', kind: 'number' })).rejects.toThrow('already');
});

test('renaming, reordering, merging and deleting lose nothing that undo cannot bring back', async () => {
  const { run, projectId, oil, length, rich, lean, fields, values, giveOil } = await openFields();
  await giveOil([1], rich);
  await giveOil([2], lean);
  await run('classes.rename', { projectId, classId: rich, name: '多' });
  await run('classes.swap', { projectId, classId: rich, otherId: lean });
  await run('fields.update', { projectId, fieldId: oil.id, name: '油分' });
  await run('fields.swap', { projectId, fieldId: oil.id, otherId: length.id });
  expect([fields()[1].name, values(1)]).toEqual(['油分', ['多', 'lean', null, null]]);
  await run('classes.merge', { projectId, classId: lean, intoId: rich });
  expect(values(1)).toEqual(['多', '多', null, null]);
  await run('classes.delete', { projectId, classId: rich });
  expect(values(1)).toEqual([null, null, null, null]);
  await run('fields.delete', { projectId, fieldId: oil.id });
  for (let step = 0; step < 7; step++)
    expect(await run('history.undo', { projectId })).toMatchObject({ extent: 'all' });
  expect([fields(), values(0)]).toEqual([
    [oil, length],
    ['rich', 'lean', null, null],
  ]);
});

test('outlines that change keep their fields, and undo spares what another window has labelled since', async () => {
  const { run, projectId, captureId, project, rich, lean, ids, values, giveOil, giveLength } = await openFields();
  await giveOil([1, 2], rich);
  await giveLength([1], 30);
  await giveLength([2], 31);
  await giveOil([3], lean);
  const [merged] = await run('objects.merge', { captureId, ids: [1, 2] });
  expect([values(0), values(1)]).toEqual([
    ['lean', null, 'rich'],
    [null, null, null],
  ]);
  await giveOil([merged], lean, { windowId: 'other' });
  expect(await run('history.undo', { projectId })).toMatchObject({ extent: 'none' });
  await run('segmentation.apply', { captureId, segmentation: { ...project.segmentation, minArea: 5000 } });
  expect(ids()).toEqual([3, merged]);
});

test('the wall and the Library filter, sort and count by any field', async () => {
  const { run, arrange, workspace, projectId, oil, length, rich, lean, giveOil, giveLength } = await openFields();
  const found = async (input) => [...(await arrange({ projectId, ...input }))];
  expect(await found({ fieldId: oil.id, filter: { state: 'labelled' } })).toEqual([]);
  await giveOil([1, 2, 3], rich);
  await run('objects.label', { projectId, ids: [2, 3, 4], classId: 1 });
  for (const [id, number] of [
    [1, 0.3],
    [2, -4],
    [3, 0.1],
  ])
    await giveLength([id], number);
  expect(await found({ fieldId: oil.id, filter: { classId: rich, where: [{ classId: 1 }] } })).toEqual([2, 3]);
  expect(await found({ filter: { where: [{ classId: length.classes[0].id, least: 0.1, most: 0.3 }] } })).toEqual([
    1, 3,
  ]);
  expect(await found({ fieldId: length.id, order: { by: 'number' } })).toEqual([2, 3, 1, 4]);
  expect(await found({ fieldId: length.id, order: { by: 'number', descending: true } })).toEqual([1, 3, 2, 4]);
  expect(await run('wall.counts', { projectId, fieldId: oil.id })).toEqual([
    { classId: null, count: 1 },
    { classId: rich, count: 3 },
  ]);
  const captures = (classId) => findCaptures(workspace, filterSchema.parse({ projectId, classId })).ids;
  expect([captures(rich), captures(lean)]).toEqual([[1], []]);
});

test('choices and numbers are suggested, and a slip in either is disputed', async () => {
  const { run, arrange, projectId, objects, oil, length, rich, lean, values, giveOil, giveLength } =
    await openFields(48);
  const truth = objects().map(({ id, measurements }) => ({
    id,
    oil: measurements.width > 20 ? rich : lean,
    length: Math.round(measurements.length),
  }));
  for (const [at, piece] of truth.entries()) {
    if (at % 5 === 0) continue;
    await giveOil([piece.id], at === 7 ? rich + lean - piece.oil : piece.oil);
    await giveLength([piece.id], at === 8 ? 10 * piece.length : piece.length);
  }
  for (const [{ id: fieldId }, slip] of [
    [oil, 7],
    [length, 8],
  ]) {
    await run('assistant.status', { projectId, fieldId, settled: true });
    expect([...(await arrange({ projectId, fieldId, filter: { state: 'disputed' } }))]).toEqual([truth[slip].id]);
    await run('assistant.acceptConfident', { projectId, fieldId, least: 0.5 });
  }
  for (const at of [0, 5, 10, 15, 20, 25]) {
    expect(values(0)[at]).toBe(truth[at].oil === rich ? 'rich' : 'lean');
    expect(Math.abs(values(1)[at] - truth[at].length)).toBeLessThanOrEqual(2);
  }
});

test('a grade of GB 2635 gives position, colour and grade, whatever they are called since', async () => {
  const { run, arrange, workspace, project, projectId } = await openProject(
    [[400, 300, 200, 90, COLOURS.brown]],
    'gb-2635',
  );
  const idOf = (name) => project.classes.find((entry) => entry.name === name).id;
  const parts = () =>
    getProject(workspace, projectId)
      .fields.slice(0, 3)
      .map((field) => {
        const value = readValues(workspace, field, [1]).get(1);
        return value && plainValue(field, value);
      });
  expect([new Set(GRADES.map(({ code }) => code)).size, project.fields.length]).toEqual([42, 10]);
  await run('objects.label', { projectId, ids: [1], classId: idOf('GY2') });
  expect(parts()).toEqual([undefined, 'green-yellow', '2']);
  await run('objects.label', { projectId, ids: [1], classId: idOf('C3F') });
  const [
    {
      id: fieldId,
      classes: [upper, middle],
    },
  ] = project.fields;
  await run('classes.rename', { projectId, classId: idOf('C3F'), name: '中橘三' });
  await run('classes.rename', { projectId, classId: middle.id, name: '中部' });
  expect(parts()).toEqual(['中部', 'orange', '3']);
  expect([...(await arrange({ projectId, filter: { where: [{ classId: middle.id }] } }))]).toEqual([1]);
  await expect(run('objects.label', { projectId, fieldId, ids: [1], classId: upper.id })).rejects.toThrow(
    'read off the class',
  );

  const near = GRADES.filter(({ code }) => withinOneGrade({ name: 'c3f' }, { name: code }));
  expect(near.map(({ code }) => code)).toEqual(['C2F', 'C3F', 'C4F']);
});
