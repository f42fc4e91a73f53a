import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { inspectionOperations } from '../../src/main/inspection/operations.ts';
import { release } from '../../src/main/inspection/release.ts';
import { exportBundle } from '../../src/main/models/bundles.ts';
import { predict } from '../../src/main/models/predict.ts';
import { getRun, heldOutFor, type Run, runSamples } from '../../src/main/models/runs.ts';
import { repeat } from '../../src/main/training/train.ts';
import { ensureClass } from '../../src/main/workspace/classes.ts';
import { addField, missingGradeFields } from '../../src/main/workspace/fields.ts';
import { originalPath } from '../../src/main/workspace/originals.ts';
import { UNWATCHED } from '../../src/shared/task.ts';
import { parseInput } from '../../src/shared/validation.ts';
import { argMax, mean } from '../../src/shared/vector.ts';
import { folderOf } from '../exchange/lab.ts';
import { openSite } from '../exchange/package/site.ts';
import { scratchFolder } from '../support/scratch.ts';
import { BRIEF, label, type Piece, piecesOf } from './labelled.ts';
import { type Simulated, simulatedProject } from './projects.ts';

/** The minutes are the finder's, since the recipe takes none. */
const SHAPE = { recipe: 'tea-shape', settings: { ...BRIEF, minutes: 1 } };
const SIZES = ['small', 'medium', 'large'];

async function predicted(project: Simulated, run: Run, hashes: string[]) {
  const out = scratchFolder();
  await exportBundle(project.workspace, { projectId: project.projectId, runId: run.id, out });
  return predict(
    out,
    hashes.map((hash) => originalPath(project.workspace, hash)),
    undefined,
    UNWATCHED,
  );
}

let tea: Simulated;
let run: Run;
let pieces: Piece[];
let sizeOf: (piece: Piece) => string;

beforeAll(async () => {
  tea = await simulatedProject('loose-tea', 12);
  pieces = piecesOf(tea);
  const areas = pieces.map(({ area }) => area).sort((a, b) => a - b);
  sizeOf = ({ area }) => SIZES[Math.floor((3 * areas.indexOf(area)) / areas.length)];
  label(tea, 'size', 'ordered', SIZES, (piece) => (piece.id % 7 ? sizeOf(piece) : undefined));
  label(tea, 'length', 'number', [], ({ length }) => 0.3 * length);
  label(tea, 'garden', 'choice', ['east', 'west'], ({ lot }) => (lot === 'lot 0' ? 'east' : 'west'));
  label(tea, 'begun', 'choice', ['yes', 'no'], ({ id }) => (id < 3 ? 'yes' : undefined));
  label(tea, 'unused', 'number', [], () => undefined);
  // A whole lot, and some pieces of the others, have fields and no class.
  for (const { id, lot } of pieces)
    if (lot === 'lot 5' || id % 9 === 0) tea.workspace.run('UPDATE objects SET class_id = NULL WHERE id = ?', id);
  run = await tea.train(SHAPE);
});

test('one run learns every labelled field, and scores each on lots that it never saw', () => {
  const [size, length, garden] = run.evaluation.fields ?? [];
  const sized = pieces.filter(({ id }) => id % 7);
  expect(run.basis.fields?.map(({ name, samples }) => [name, samples])).toEqual([
    ['size', sized.length],
    ['length', pieces.length],
    ['garden', pieces.length],
  ]);
  expect(run.report.warnings.map(({ en }) => en)).toContainEqual(expect.stringContaining('"begun" was not learned'));
  expect(runSamples(tea.workspace, run.id)).toHaveLength(
    pieces.filter(({ id, lot }) => lot !== 'lot 5' && id % 9).length,
  );

  const answers = new Map(heldOutFor(tea.workspace, run.id, 0).map(({ objectId, outputs }) => [objectId, outputs[0]]));
  const gaps = sized.map((piece) => Math.abs(Number(answers.get(piece.id)) - SIZES.indexOf(sizeOf(piece))));
  const [exact, near] = [0, 1].map((most) => mean(gaps.map((gap) => Number(gap <= most))));
  expect(size).toMatchObject({ scored: sized.length, scores: { accuracy: exact }, withinOne: near });
  expect(exact).toBeGreaterThan(0.75);
  expect(length?.scores).toMatchObject({ r2: expect.closeTo(1, 1) });
  // Only one lot is from the east, so no model that was tested on it has met that value.
  expect(garden?.scores).toMatchObject({ classes: [{ recall: 0 }, {}] });
});

test('the bundle answers for every field, and a repeated run gives the same model', async () => {
  const [{ objects }] = await predicted(tea, run, [pieces[0].hash]);
  const truths = objects.map(
    ({ x, y }) => pieces.find((piece) => Math.hypot(piece.x - x, piece.y - y) < 0.01) as Piece,
  );
  expect(objects.map(({ fields }) => fields)).toEqual(
    truths.map(({ length }) => ({
      size: expect.toBeOneOf(SIZES),
      length: expect.closeTo(0.3 * length, 0),
      garden: expect.toBeOneOf(['east', 'west']),
    })),
  );
  expect(mean(objects.map(({ fields }, at) => Number(fields?.size === sizeOf(truths[at]))))).toBeGreaterThan(0.7);
  expect((await repeat(tea.context, run.id)).manifest.sha256).toBe(run.manifest.sha256);
});

test('a bundle that came alone gives its fields on Inspect, with the calls as they are', async () => {
  const [site, out] = [openSite(), scratchFolder()];
  const { manifest } = await exportBundle(tea.workspace, { projectId: tea.projectId, runId: run.id, out });
  await site.run('bundle.import', { path: out });
  await site.run('methods.release');
  const picture = originalPath(tea.workspace, pieces[0].hash);
  const paths = [folderOf({ 'tray.png': readFileSync(picture) })];
  const { fields } = await site.run('inspection.run', { lot: 'L', paths });
  const [{ objects }] = await predict(out, [picture], undefined, UNWATCHED);
  const answers = objects.flatMap((object) => (object.unknown ? [] : [object.fields ?? {}]));
  const shares = SIZES.map((name) => mean(answers.map(({ size }) => Number(size === name))));
  expect(fields[0].values.map(({ byCount }) => byCount.share)).toEqual(shares.map((one) => expect.closeTo(one, 2)));
  expect(fields[1].mean.value).toBeCloseTo(mean(answers.map(({ length }) => Number(length))), 2);
  expect((await exportBundle(site.workspace, { projectId: 1, out: scratchFolder() })).manifest).toEqual(manifest);

  await site.run('projects.create', { name: 'other', template: 'blank' });
  addField(site.workspace, 2, { name: 'size', kind: 'number', values: [] });
  await expect(site.run('bundle.import', { path: out, project: 'other' })).rejects.toThrow(
    /"size" is a number in only/,
  );
});

test('a specification limits shares of levels and means, whatever they are called since', async () => {
  const { workspace, projectId, context } = tea;
  await release(context, { projectId, runId: run.id });
  const { run: inspect, input } = inspectionOperations['inspection.run'];
  const file = join(scratchFolder(), 'terms.yaml');
  const judge = (limits?: string) => {
    if (limits) writeFileSync(file, `limits: [${limits}]`);
    return inspect(context, parseInput(input, { projectId, lot: 'lot 2', ...(limits && { specification: file }) }));
  };
  const lot = pieces.filter((piece) => piece.lot === 'lot 2');
  const truths = [
    mean(lot.map((piece) => Number(sizeOf(piece) !== 'small'))),
    mean(lot.map(({ length }) => 0.3 * length)),
  ];
  const { limits, fields } =
    await judge(`{of: field, field: size, from: medium, min: 0.05}, {of: mean, field: length, max: 1},
    {of: field, field: begun, values: ["yes"], max: 0.5}`);
  expect(limits.map(({ verdict }) => verdict)).toEqual(['accept', 'reject', 'cannot-judge']);
  for (const [at, truth] of truths.entries()) {
    const { low = NaN, high = NaN } = limits[at].estimate ?? {};
    expect([low < truth, truth < high]).toEqual([true, true]);
  }
  expect(fields?.[1].mean?.value).toBeCloseTo(truths[1], 0);

  workspace.run("UPDATE fields SET name = '大小' WHERE name = 'size'");
  workspace.run("UPDATE classes SET name = '大' WHERE name = 'large'");
  const after = await judge();
  expect(after.limits[0]).toMatchObject({ name: { en: '大小: medium + 大, by number' }, estimate: limits[0].estimate });
  expect(getRun(workspace, run.id).basis.fields?.[0]).toMatchObject({ name: '大小', values: [{}, {}, { name: '大' }] });
  workspace.run("UPDATE fields SET deleted_at = 'then' WHERE name = 'length'");
  expect((await judge()).limits[1].name.en).toBe('length, mean');
  workspace.run('UPDATE fields SET deleted_at = NULL');
  await expect(judge('{of: field, field: length, max: 0.5}')).rejects.toThrow('"length" is a number');
  await expect(judge('{of: mean, field: garden, max: 5}')).rejects.toThrow('needs a number field');
});

test('in a project without classes the first field that will do stands in for them', async () => {
  tea.workspace.run('UPDATE objects SET class_id = NULL');
  const classless = await tea.train(SHAPE);
  const [size] = classless.basis.fields ?? [];
  expect(classless.basis).toMatchObject({
    field: size.id,
    ordered: true,
    classes: size.values.map(({ id }) => ({ id })),
  });
  const [{ objects }] = await predicted(tea, classless, [pieces[0].hash]);
  for (const object of objects)
    expect(object.fields).toMatchObject({ [size.name]: object.class, length: expect.any(Number) });

  const byLength = await tea.train({
    recipe: 'composed',
    target: 'length',
    settings: { minutes: 1, studies: [], side: 32, learners: [{ name: 'ridge' }] },
  });
  const [{ objects: measured }] = await predicted(tea, byLength, [pieces[0].hash]);
  expect(measured[0].fields).toMatchObject({ length: measured[0].value, [size.name]: expect.any(String) });
});

test("a tobacco grade's parts are read off the grade, and tobacco-position learns the position", async () => {
  const leaves = await simulatedProject('tobacco-leaf', 24);
  const { workspace, projectId } = leaves;
  for (const field of missingGradeFields(workspace, projectId, 'en')) addField(workspace, projectId, field);
  const all = piecesOf(leaves);
  // Upper and lower leaves take turns. Nothing in a picture tells B2F from B3F, or X2L from S1.
  const gradeAt = (at: number) => ['B2F', 'X2L', 'B3F', 'S1'][(at % 2) + 2 * Math.floor(at / 12)];
  for (const [at, { id }] of all.entries())
    workspace.run('UPDATE objects SET class_id = ? WHERE id = ?', ensureClass(workspace, projectId, gradeAt(at)), id);

  const graded = await leaves.train({ recipe: 'composed', settings: { ...BRIEF, side: 32 } });
  const names = graded.basis.classes.map(({ name }) => name);
  const near = runSamples(workspace, graded.id).map(({ target, outputs }) => {
    const [truth, call] = [names[target], names[argMax(outputs ?? [])]];
    return Number(truth === call || (truth[0] === 'B' && call[0] === 'B'));
  });
  expect(graded.evaluation.withinOne).toBe(mean(near));
  expect(graded.manifest.outputs.map(({ name }) => name)).not.toContain('field_1');
  const parts = {
    B2F: { position: 'upper', colour: 'orange', grade: '2' },
    B3F: { position: 'upper', colour: 'orange', grade: '3' },
    X2L: { position: 'lower', colour: 'lemon', grade: '2' },
    S1: { position: null, colour: null, grade: '1' },
  };
  const hashes = all.map(({ hash }) => hash);
  const objects = (await predicted(leaves, graded, hashes)).flatMap((one) =>
    one.objects.filter((piece) => !piece.unknown),
  );
  expect(objects.length).toBeGreaterThan(20);
  for (const object of objects) expect(object.fields).toEqual(parts[object.class as keyof typeof parts]);

  workspace.run("UPDATE fields SET name = 'where' WHERE name = 'position'");
  const placed = await leaves.train({ recipe: 'tobacco-position', settings: { studies: [] } });
  expect(placed.manifest).toMatchObject({
    classes: [
      { name: 'upper', samples: 12 },
      { name: 'lower', samples: 6 },
    ],
    fields: [{ name: 'where', values: ['upper', 'lower'], output: 'probabilities', byClass: [0, 1] }],
  });
});
