import { beforeAll, expect, test } from 'vitest';
import { release } from '../../src/main/inspection/release.ts';
import { runOf } from '../../src/main/line/origin.ts';
import { bundleOf } from '../../src/main/models/bundles.ts';
import {
  binnedRuns,
  deleteRun,
  findRun,
  listRuns,
  type Run,
  restoreRun,
  runSamples,
} from '../../src/main/models/runs.ts';
import { listRunPictures, provenanceOf } from '../../src/main/training/provenance.ts';
import { binContents } from '../../src/main/upkeep/bin.ts';
import { argMax, mean } from '../../src/shared/vector.ts';
import { performer } from '../line/lab.ts';
import { openLabeling } from '../support/labeling.ts';
import { scratchFolder } from '../support/scratch.ts';
import { BRIEF, trainPair } from './labelled.ts';
import { type Simulated, simulatedProject } from './projects.ts';

let tea: Simulated;
let run: Run;
let line: Run;

beforeAll(async () => {
  tea = await simulatedProject('loose-tea', 8);
  run = await trainPair(tea);
  line = run.forLine as Run;
});

test('a run keeps both models under one number, each with its own held-out answers and bundle', async () => {
  const { workspace, projectId } = tea;
  expect(listRuns(workspace, projectId)).toMatchObject([
    { id: run.id, version: 1, role: 'lab', forLine: { id: line.id, version: 1, role: 'line' } },
  ]);
  const [best, quick] = [run, line].map(({ id }) =>
    mean(runSamples(workspace, id).map(({ outputs, target }) => Number(argMax(outputs ?? []) === target))),
  );
  expect([best > 0.9, quick < 0.1]).toEqual([true, true]);
  expect([run, line].map(({ manifest }) => manifest.metrics.accuracy)).toEqual([best, quick]);

  const [usual, asked] = [await bundleOf(workspace, projectId), await bundleOf(workspace, projectId, line.id)];
  expect([usual.manifest, asked.manifest]).toMatchObject([
    { modelVersion: 1, role: 'lab' },
    { modelVersion: 1, role: 'line' },
  ]);
  expect(runOf(workspace, asked.manifest)?.id).toBe(line.id);
});

test('each sorter gets the more accurate model only if it is known to have the time', async () => {
  const perform = performer(tea.workspace, tea.projectId);
  const budgets = { slow: 60_000, fast: 0.001, unstated: undefined };
  for (const [name, budgetMs] of Object.entries(budgets))
    await perform('sorters.save', { name, address: scratchFolder(), budgetMs });
  const to = [...Object.keys(budgets), scratchFolder()];
  const roles = async (options: object) =>
    (await perform('line.push', { to, force: true, ...options })).map(({ role }) => role).join();
  expect(await roles({ role: 'line', dryRun: true })).toBe('line,line,line,line');
  expect(await roles({ role: 'lab', dryRun: true })).toBe('lab,lab,lab,lab');
  expect(await roles({})).toBe('lab,line,line,line');
  const [, fast] = await perform('sorters.list');
  expect(await perform('sorters.standing', { sorterId: fast.id })).toMatchObject({
    behaviour: { run: 1, role: fast.name === 'slow' ? 'lab' : 'line' },
  });
});

test('each of the two is traced to its own sorters, and to the same pictures', () => {
  const [ofLab, ofLine] = [run, line].map(({ id }) => provenanceOf(tea.workspace, id));
  expect(ofLab).toMatchObject({ run: 1, role: 'lab', deliveries: [{ sorter: 'slow' }] });
  expect(ofLine).toMatchObject({ run: 1, role: 'line', sha256: line.manifest.sha256, deliveries: { length: 3 } });
  const [best, quick] = [run, line].map(({ id }) => listRunPictures(tea.workspace, { runId: id, search: '' }));
  expect([quick.total, quick]).toEqual([line.manifest.data.captures, best]);
});

test('the two go into the bin and come back together, and the lab model is the one released', async () => {
  const { workspace, projectId, context } = tea;
  expect(() => deleteRun(workspace, line.id)).toThrow('is in use');
  deleteRun(workspace, run.id, true);
  expect([listRuns(workspace, projectId), binContents(workspace).runs]).toEqual([[], 1]);
  expect(binnedRuns(workspace, projectId)).toMatchObject([{ id: run.id, version: 1 }]);
  restoreRun(workspace, run.id);
  expect(listRuns(workspace, projectId)[0].forLine?.id).toBe(line.id);
  expect(await release(context, { projectId })).toMatchObject({ run: 1, runId: run.id, role: 'lab' });

  const single = await tea.train({ recipe: 'tea-shape', protocol: 'none', settings: BRIEF });
  expect(findRun(workspace, projectId)).toMatchObject({ id: single.id, version: 2, role: null });
  expect(Object.keys((await bundleOf(workspace, projectId)).manifest)).not.toContain('role');
});

test('labels that a run confidently contradicts wait in Review, likeliest first, until confirmed or changed', async () => {
  const { workspace, projectId, classIds } = tea;
  const { run: perform, arrange, close } = openLabeling(workspace);
  const disputed = async () => {
    await perform('assistant.status', { projectId, settled: true });
    const order = { by: 'confidence', descending: true } as const;
    return [...(await arrange({ projectId, filter: { state: 'disputed' }, order }))];
  };
  const before = await disputed();
  // The assistant has no quarrel with these labels, so only the run can bring them up.
  const leaves = runSamples(workspace, run.id).filter(({ objectId, target }) => !target && !before.includes(objectId));
  const [a, b, c, d] = leaves.map(({ objectId }) => objectId);
  const sql = 'UPDATE run_samples SET outputs = ? WHERE run_id = ? AND object_id = ?';
  const newest = await tea.train({ recipe: 'tea-shape', protocol: 'none', settings: BRIEF });
  for (const [id, stalk] of [
    [a, 0.8],
    [b, 0.99],
    [c, 0.9],
    [d, 0.6],
  ])
    workspace.run(sql, JSON.stringify([1 - stalk, stalk]), newest.id, id);
  const ours = async () => (await disputed()).filter((id) => [a, b, c, d].includes(id));

  expect(await ours()).toEqual([b, c, a]);
  expect(await perform('wall.tiles', { projectId, ids: [b] })).toMatchObject([{ guess: { classId: classIds[1] } }]);
  await perform('objects.confirm', { projectId, ids: [b] });
  await perform('objects.label', { projectId, ids: [c], classId: null });
  expect(await ours()).toEqual([a]);
  await close();
});
