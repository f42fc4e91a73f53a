import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { listParts, listRecipes, saveRecipe } from '../../src/main/training/catalogue.ts';
import { numericTargets } from '../../src/main/training/dataset.ts';
import { requestSchema } from '../../src/main/training/request.ts';
import { deleteRun, findRun, listRuns, type Run, restoreRun, runSamples } from '../../src/main/training/runs.ts';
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
  expect(evaluation).toMatchObject({ unit: 'lot', groups: 6, folds: 5, scored: samples.length });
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
  [{ recipe: 'tea-shape', settings: { learners: [{ name: 'svm', settings: { c: -1 } }] } }, /cannot use c = -1/],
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
