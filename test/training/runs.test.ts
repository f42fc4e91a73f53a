import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { unfinishedLines } from '../../src/main/cli/runLines.ts';
import {
  deleteRun,
  findRun,
  fingerprintOf,
  getRun,
  listRuns,
  lotsOf,
  type Run,
  restoreRun,
  runSamples,
} from '../../src/main/models/runs.ts';
import { listParts, listRecipes, saveRecipe } from '../../src/main/training/catalogue.ts';
import { numericTargets } from '../../src/main/training/dataset.ts';
import { requestSchema } from '../../src/main/training/request.ts';
import { compare, repeat, train } from '../../src/main/training/train.ts';
import { type Simulated, simulatedProject } from './projects.ts';

let project: Simulated;
let first: Run;

beforeAll(async () => {
  project = await simulatedProject('loose-tea', 12);
  first = await project.train({ recipe: 'tea-shape', seed: 3 });
});

test('a run keeps all that its report draws', () => {
  const { findings, evaluation, paper, warnings } = first.report;
  const samples = runSamples(project.workspace, first.id);
  expect(samples.every(({ outputs }) => outputs?.length === 2)).toBe(true);
  const right = samples.filter(({ outputs, target }) => (outputs as number[])[target] > 0.5).length;
  expect(evaluation.scores).toMatchObject({ accuracy: right / samples.length });
  expect(evaluation).toMatchObject({
    unit: 'lot',
    groups: 6,
    byLot: { lots: 6, pictures: 0 },
    folds: 5,
    scored: samples.length,
  });
  expect(evaluation.intervals.accuracy?.high).toBeGreaterThanOrEqual(right / samples.length);
  expect(paper?.title.en).toBe('Random 80/20 split');
  expect(warnings.map(({ en }) => en)).toEqual([expect.stringContaining('simulated')]);
  expect(findings.importance?.permutation).toHaveLength(10);
  expect(findings.alone?.scores).toHaveLength(10);
  expect(findings.tree?.split).toBeDefined();
  expect(findings.learningCurve).toHaveLength(5);
  expect(findings.validationCurve?.points.length).toBeGreaterThan(2);
  expect(findings.projections?.map(({ scatter }) => scatter.length)).toEqual([samples.length, samples.length]);
});

test('a run repeats to the same model after its labels and outlines change and its cache is ruined', async () => {
  const { workspace, context, classIds } = project;
  workspace.run('UPDATE objects SET class_id = ? WHERE id <= 5', classIds[1]);
  workspace.run("UPDATE objects SET outline = '[[[0,0,9,0,9,9,0,9]]]' WHERE id = 6");
  rmSync(join(workspace.folder, 'cache'), { recursive: true });
  writeFileSync(
    join(workspace.subfolder('cache'), 'features.db'),
    'not a database, though long enough to be read as one',
  );
  const again = await repeat(context, first.id);
  expect(again.manifest.sha256).toBe(first.manifest.sha256);
  expect(runSamples(workspace, again.id)).toEqual(runSamples(workspace, first.id));
});

test('a saved recipe trains by name, and a second run reads only what has changed', async () => {
  const { workspace, context, projectId } = project;
  const settings = {
    features: ['colour', 'contour'],
    side: 32,
    projection: 'pca',
    learners: [{ name: 'logistic' }],
    studies: [],
  };
  saveRecipe(workspace, { name: '我的方案', recipe: 'composed', settings });
  expect(listRecipes(workspace).at(-1)).toMatchObject({ name: '我的方案', saved: true, settings });
  const { plan, report, manifest } = await project.train({ recipe: '我的方案' });
  expect(plan).toMatchObject({ name: '我的方案', recipe: 'composed', settings });
  expect(report.findings.sweep?.map(({ components }) => components)).toEqual([2, 3, 5, 8, 12, 16]);

  workspace.run("UPDATE objects SET outline = '[[[0,0,19,0,19,9,0,9]]]' WHERE id = 6");
  const totals = new Set<unknown>();
  const watched = {
    ...context,
    report: ({ stage, total }: { stage: { en: string }; total?: number }) =>
      stage.en === 'Reading samples' && totals.add(total),
  };
  const second = await train(watched, projectId, requestSchema.parse({ recipe: '我的方案' }));
  expect([...totals]).toEqual([1]);
  expect(second.manifest.sha256).not.toBe(manifest.sha256);
});

test("a paper's table is one job, and its rows are not the newest model", async () => {
  const { workspace, context, projectId } = project;
  const newest = findRun(workspace, projectId).id;
  const rows = await compare(context, projectId, requestSchema.parse({ recipe: 'tea-shape', protocol: 'none' }));
  expect(rows.map(({ report }) => `${report.findings.chosen?.projection} ${report.findings.chosen?.learner}`)).toEqual(
    ['none', 'select'].flatMap((projection) =>
      ['logistic', 'tree', 'svm'].map((learner) => `${projection} ${learner}`),
    ),
  );
  expect(new Set(rows.map(({ comparison }) => comparison?.key)).size).toBe(1);
  expect(findRun(workspace, projectId).id).toBe(newest);
});

test('a table that was cancelled keeps its rows, and the same order adds the rest', async () => {
  const { workspace, context, projectId } = project;
  const request = requestSchema.parse({ recipe: 'tea-shape', protocol: 'none', seed: 5 });
  const rowsSoFar = () => listRuns(workspace, projectId).filter(({ plan }) => plan.seed === 5);
  const cancel = new AbortController();
  const watched = { ...context, signal: cancel.signal, report: ({ done }) => done === 2 && cancel.abort() };
  await expect(compare(watched, projectId, request)).rejects.toMatchObject({ name: 'AbortError' });
  const kept = rowsSoFar().map(({ id }) => getRun(workspace, id));
  expect(unfinishedLines(kept, listRecipes(workspace))).toEqual([expect.stringMatching(/2 of 6|6 组中只有 2/)]);

  const rows = await compare(context, projectId, request);
  expect(rows.slice(0, 2)).toEqual(kept.toReversed());
  expect(rowsSoFar().map(({ comparison }) => comparison?.key)).toEqual(Array(6).fill(kept[0].comparison?.key));
  expect(unfinishedLines(rows, listRecipes(workspace))).toEqual([]);
});

test('runs differ in their data when a label was mended each way, and not when names change', async () => {
  const { workspace, classIds } = project;
  const quick = () => project.train({ recipe: 'tea-shape', settings: { studies: [], learners: [{ name: 'tree' }] } });
  const before = await quick();
  workspace.run("UPDATE classes SET name = '梗' WHERE id = ?", classIds[1]);
  workspace.run("UPDATE lots SET code = 'A7' WHERE code = 'lot 0'");
  workspace.run("UPDATE projects SET name = 'Line 3'");
  const renamed = await quick();
  expect(fingerprintOf(workspace, renamed.id)).toBe(fingerprintOf(workspace, before.id));
  expect(renamed.evaluation).toEqual(before.evaluation);
  expect(getRun(workspace, before.id).basis.classes.map(({ name }) => name)).toEqual(['leaf', '梗']);
  expect([...lotsOf(workspace, before.id)].sort()).toEqual(['A7', 'lot 1', 'lot 2', 'lot 3', 'lot 4', 'lot 5']);

  const swapped = classIds.map((id) => workspace.get('SELECT max(id) AS id FROM objects WHERE class_id = ?', id).id);
  workspace.run('UPDATE objects SET class_id = ? + ? - class_id WHERE id IN (?, ?)', ...classIds, ...swapped);
  const mended = await quick();
  expect(mended.manifest.classes).toEqual(renamed.manifest.classes);
  expect(fingerprintOf(workspace, mended.id)).not.toBe(fingerprintOf(workspace, before.id));
});

test('a cancelled run stores nothing', async () => {
  const { workspace, context, projectId } = project;
  const before = listRuns(workspace, projectId).length;
  const cancel = new AbortController();
  const watched = {
    ...context,
    signal: cancel.signal,
    report: ({ done }: { done?: number }) => done && cancel.abort(),
  };
  await expect(train(watched, projectId, requestSchema.parse({ recipe: 'tea-shape' }))).rejects.toMatchObject({
    name: 'AbortError',
  });
  expect(listRuns(workspace, projectId)).toHaveLength(before);
});

test('every part on offer can be described to the window', () => {
  expect(JSON.stringify(listParts())).toContain('relativeGamma');
  expect(numericTargets(project.workspace, project.projectId)).toEqual(['score']);
});

test.each([
  [{ recipe: 'tea-shap' }, /No recipe is called "tea-shap". Choose from: auto, tea-shape/],
  [{ recipe: 'tea-shape', settings: { colour: 1 } }, /colour/],
  [
    { recipe: 'tea-shape', settings: { learners: [{ name: 'svm', settings: { c: -1 } }] } },
    /settings.c" must be more than 0\.$/,
  ],
  [{ recipe: 'tea-shape', settings: { learners: [{ name: 'svm', finish: { c: 'x' } }] } }, /must be a number/],
  [{ recipe: 'fresh-shoot', settings: { epoch: 1 } }, /has no setting "epoch"/],
  [{ recipe: 'tea-shape', settings: { minutes: -1 } }, /more than 0/],
  [{ recipe: 'tea-shape', protocol: 'mine' }, /No protocol is called "mine"/],
  [{ recipe: 'tea-shape', target: 'score' }, /cannot learn a number.*These can: auto, tea-grade/],
  [{ recipe: 'tea-grade', target: 'weight' }, /Attributes that hold numbers: score/],
])('%j is refused with its cause', async (request, message) => {
  await expect(async () => project.train(request)).rejects.toThrow(message);
});

test('a deleted run can be restored, and no number is used twice', async () => {
  const { workspace, projectId } = project;
  const runs = listRuns(workspace, projectId);
  for (const { id } of runs) deleteRun(workspace, id);
  expect(() => findRun(workspace, projectId)).toThrow(/no model yet/);
  expect((await project.train({ recipe: 'tea-shape', settings: { studies: [] } })).version).toBe(runs[0].version + 1);
  restoreRun(workspace, runs[0].id);
  expect(listRuns(workspace, projectId)[1]).toEqual(runs[0]);
});
