// A name is only a label: on sorters, projects and classes are known by their ids.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { shippedFile } from '../../src/main/installation.ts';
import { classOperations } from '../../src/main/labeling/classes.ts';
import { runtimeStatus } from '../../src/main/line/installedVersion.ts';
import { findRepository } from '../../src/main/line/runtime/repository.ts';
import { withLineLimit } from '../../src/main/models/lineLimit.ts';
import { ensureClass } from '../../src/main/workspace/classes.ts';
import { createProject, getProject } from '../../src/main/workspace/projects.ts';
import { openServices } from '../../src/main/workspace/services.ts';
import { Workspace } from '../../src/main/workspace/workspace.ts';
import { scratchFolder } from '../support/scratch.ts';
import { type Lab, PATIENTLY, PROJECT, performer, testRuntime, trainedLab } from './lab.ts';

let lab: Lab;
const renameProject = (name: string) =>
  lab.workspace.run('UPDATE projects SET name = ? WHERE id = ?', name, lab.project.id);
const renameClasses = (...names: string[]) => {
  for (const prefix of ['~', ''])
    for (const [place, { id }] of lab.project.classes.entries())
      lab.workspace.run('UPDATE classes SET name = ? WHERE id = ?', prefix + names[place], id);
};
const push = async (to: string, options = {}) => (await lab.perform('line.push', { to: [to], ...options }))[0];
const binsIn = (...folder: string[]) => JSON.parse(readFileSync(join(...folder, 'delivery.json'), 'utf8')).bins;

beforeAll(async () => {
  lab = await trainedLab();
});
beforeEach(() => {
  lab.workspace.run('DELETE FROM sorters');
  lab.bundleAt(null);
  renameProject(PROJECT);
  renameClasses('leaf', 'stalk');
});

test('a renamed project keeps its folder, and a newcomer of its old name does not take it', async () => {
  const stick = scratchFolder();
  await push(stick);
  renameProject('肉桂');
  lab.bundleAt(0.6);
  expect(await push(stick)).toMatchObject({ state: 'delivered', version: 2 });
  expect(await lab.perform('line.rollback', { to: [stick] })).toMatchObject([{ version: 3, restores: 1 }]);
  expect(readdirSync(stick)).toEqual([PROJECT]);
  expect(findRepository(stick, '肉桂').model).toBe(PROJECT);
  cpSync(join(stick, PROJECT), join(stick, 'a copy'), { recursive: true });
  await push(stick);
  expect([PROJECT, 'a copy'].map((name) => readdirSync(join(stick, name)).length)).toEqual([4, 3]);

  const newcomer = createProject(lab.workspace, { name: PROJECT });
  onTestFinished(() => void lab.workspace.run('DELETE FROM projects WHERE id = ?', newcomer.id));
  expect(await lab.perform('line.rollback', { projectId: newcomer.id, to: [stick], dryRun: true })).toMatchObject([
    { state: 'failed', error: { en: expect.stringContaining('another project, "肉桂"') } },
  ]);
});

test('after renaming, a runtime takes the push and hands back its pieces, which are no frames', async () => {
  const models = scratchFolder();
  await push(models);
  const runtime = await testRuntime({ models, frames: lab.frames, loop: true, fps: 5, line: { doubtBelow: 1 } });
  onTestFinished(async () => void (await runtime.stop()));
  // As it is pasted from a terminal.
  const credentials = { ...runtime.credentials, secret: `${runtime.credentials.secret} ` };
  const draft = { name: 'Line 1', address: runtime.location, budgetMs: 30_000, credentials };
  const { id: sorterId } = await lab.perform('sorters.save', draft);
  await vi.waitFor(async () => expect((await runtimeStatus(runtime)).doubtful).toBeGreaterThan(0), PATIENTLY);
  renameProject('肉桂');
  renameClasses('叶', '梗');
  expect(await push('Line 1')).toMatchObject({ state: 'delivered', version: 2, changes: [] });
  expect(await lab.perform('sorters.standing', { sorterId, projectId: lab.project.id })).toMatchObject({
    version: 2,
    foreign: false,
    behaviour: { classes: [{ name: '叶' }, { name: '梗', bin: 1 }] },
  });

  const namesake = createProject(lab.workspace, { name: PROJECT });
  const theirs = await lab.perform('line.pull', { sorterId, projectId: namesake.id });
  lab.workspace.run('DELETE FROM projects WHERE id = ?', namesake.id);
  expect([theirs.pieces, theirs.left > 0]).toEqual([0, true]);
  const ours = await lab.perform('line.pull', { sorterId });
  expect([ours.pieces > 0, ours.left]).toEqual([true, 0]);
  const suggested = 'SELECT count(*) AS pieces FROM objects WHERE suggested_class_id NOT NULL';
  expect(lab.workspace.get(suggested)).toEqual({ pieces: ours.pieces });

  const pulled = "SELECT * FROM captures WHERE source = 'sorter'";
  const { id: _, ...row } = lab.workspace.get<Record<string, unknown>>(pulled) ?? {};
  for (let copy = 0; copy < 200; copy++) lab.workspace.insert('captures', { ...row, name: `${copy}.png` });
  // The frames hold 30 pieces each, and a model gets 70% of the budget.
  expect(withLineLimit(lab.workspace, lab.project.id, { recipe: 'auto', settings: {} }).settings).toEqual({
    sorterMilliseconds: expect.closeTo(700),
  });
});

test('bins follow their classes, even when two swap names', async () => {
  const bins = [
    { class: 'leaf', bin: 0 },
    { class: 'stalk', bin: 3 },
  ];
  const { location } = await lab.perform('sorters.save', { name: 'Line 1', address: scratchFolder(), bins });
  await push('Line 1');
  renameClasses('stalk', 'leaf');
  expect(await push('Line 1')).toMatchObject({ state: 'unchanged' });
  renameClasses('叶', '梗');
  await lab.retrain();
  expect(await push('Line 1')).toMatchObject({ state: 'delivered', changes: [{ aspect: 'model' }] });
  expect(binsIn(location, PROJECT, '2')).toEqual([
    { class: '叶', bin: 0 },
    { class: '梗', bin: 3 },
  ]);
});

test("what 0.2.0 delivered is still the project's after an upgrade and a renaming", async () => {
  const folder = scratchFolder();
  cpSync(shippedFile('test/fixtures/format-2'), folder, { recursive: true });
  const [workspace, stick] = [new Workspace(join(folder, 'workspace')), join(folder, 'sorter')];
  const perform = performer(workspace, 1);
  expect(getProject(workspace, 1).ejection).toEqual({ threshold: 0.8, novelty: null });
  expect(await perform('line.runsInUse')).toEqual([{ runId: 1, sorter: 'belt' }]);
  expect(await perform('line.push', { to: [stick] })).toMatchObject([{ state: 'unchanged', version: 1 }]);
  workspace.run("UPDATE projects SET name = 'renamed' WHERE id = 1");
  workspace.run('DELETE FROM deployments');
  expect(await perform('line.push', { to: [stick] })).toMatchObject([{ state: 'delivered', version: 2 }]);
  expect(await perform('line.rollback', { to: [stick] })).toMatchObject([{ version: 3, restores: 1 }]);
  expect(readdirSync(stick)).toEqual(['simulated']);
});

test('a class that was merged into another is still ejected by the models that know it', async () => {
  const { workspace, project, bundleAt } = await trainedLab();
  const intoId = ensureClass(workspace, project.id, 'impurity', true);
  const merge = { projectId: project.id, classId: project.classes[1].id, intoId };
  await classOperations['classes.merge'].run({ ...openServices(workspace), operatorId: null }, merge);
  expect(bundleAt(null).manifest.classes.map(({ eject }) => eject)).toEqual([false, true]);
});
