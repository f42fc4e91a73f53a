import { expect, onTestFinished, test } from 'vitest';
import { stepsOf } from '../../src/renderer/shell/steps.ts';
import { inspectedWorkspace } from '../support/inspected.ts';
import { serve } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';

const ENGINEER = { atHost: true, isEngineer: true };

test('each project has its own standing, and its next step suits the person and the computer', async () => {
  const { folder, projectId } = await inspectedWorkspace();
  const engine = await serve(folder);
  onTestFinished(() => engine.stop());
  const nextOf = (standing, worker = ENGINEER) => stepsOf(standing, worker).next;

  const walked = await engine.call('projects.standing', { projectId });
  expect(walked).toMatchObject({
    labelled: true,
    unlabelledId: null,
    model: 1,
    released: 1,
    judged: true,
    pushed: false,
  });
  expect(nextOf(walked)).toBeUndefined();

  const { id } = await engine.call('projects.create', { name: 'New' });
  const empty = await engine.call('projects.standing', { projectId: id });
  expect(Object.values(empty).filter(Boolean)).toEqual([]);
  expect(nextOf(empty)?.path).toBe('/library');
  expect(nextOf({ ...empty, hasStation: true })?.path).toBe('/capture');
  expect(nextOf({ ...empty, hasStation: true }, { ...ENGINEER, atHost: false })?.path).toBe('/library');

  expect(nextOf({ ...empty, pictures: 1 })?.action.en).toBe('Name your classes');

  const technician = { ...ENGINEER, isEngineer: false };
  const imported = { ...empty, model: 1 };
  expect(nextOf(imported)?.action.en).toBe('Release the model');
  expect(nextOf(imported, technician)?.action.en).toMatch(/^Ask an engineer/);
  expect(nextOf({ ...imported, released: 1 })?.path).toBe('/inspect/specifications');
  expect(nextOf({ ...imported, released: 1 }, technician)?.path).toBe('/inspect');

  await engine.job('line.push', { projectId, to: [scratchFolder()] });
  expect(await engine.call('projects.standing', { projectId })).toMatchObject({ pushed: true });
});
