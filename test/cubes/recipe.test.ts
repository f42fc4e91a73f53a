import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { PLANTED, simulateCube, simulateGrades, simulateReferences } from '../../bench/cubes.ts';
import { importInto } from '../../bench/sets.ts';
import { PYTHON } from '../../scripts/python.ts';
import { shippedFile } from '../../src/main/installation.ts';
import { bandComponents } from '../../src/main/learn/bandComponents.ts';
import { momentsOf } from '../../src/main/learn/bandMoments.ts';
import { kennardStone } from '../../src/main/learn/evaluation/kennardStone.ts';
import { matrix, transpose } from '../../src/main/learn/matrix.ts';
import { Random } from '../../src/main/learn/random.ts';
import { TRANSFORMS } from '../../src/main/learn/registry.ts';
import { tryFrame } from '../../src/main/line/trial.ts';
import { exportBundle } from '../../src/main/models/bundles.ts';
import { predict } from '../../src/main/models/predict.ts';
import { keyBands, leading } from '../../src/main/recipes/hyperspectral/keyBands.ts';
import { blackTeaHsi } from '../../src/main/recipes/presets/blackTeaHsi.ts';
import { subsetOf } from '../../src/main/recipes/trainingSet.ts';
import { openPredictor } from '../../src/main/station/predict.ts';
import { getCapture } from '../../src/main/store/captures.ts';
import { readDataset } from '../../src/main/training/dataset.ts';
import { requestSchema } from '../../src/main/training/request.ts';
import { FeatureStore } from '../../src/main/training/samples/featureStore.ts';
import { samplesOf } from '../../src/main/training/samples/samples.ts';
import { compare, train } from '../../src/main/training/train.ts';
import { originalPath } from '../../src/main/workspace/originals.ts';
import { UNWATCHED } from '../../src/shared/task.ts';
import { range } from '../../src/shared/vector.ts';
import { folderOf, openLab } from '../exchange/lab.ts';
import { lacksPython } from '../support/needs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { envi } from './envi.ts';

const SENSOR = { width: 32, height: 28, bands: 61 };
const [folder, out] = [scratchFolder(), scratchFolder()];
let lab: Awaited<ReturnType<typeof importInto>>;
let run: Awaited<ReturnType<typeof train>>;

beforeAll(async () => {
  await simulateGrades(folder, SENSOR, 3, 24);
  lab = await importInto(scratchFolder(), { name: 'simulated', folder, subject: 'whole' });
  run = await train(lab.context, lab.projectId, requestSchema.parse({}));
  await exportBundle(lab.context.workspace, { projectId: lab.projectId, out });
});
afterAll(() => lab.context.workspace.close());

/** Cubes of 16 × 16 pixels in 20 bands, from 500 nm in steps of 10. */
function patterned(name: string, valueAt: (band: number, pixel: number) => number) {
  const fields = { samples: 16, lines: 16, bands: 20, wavelength: `{${range(20).map((band) => 500 + 10 * band)}}` };
  return envi(
    name,
    range(20 * 256).map((at) => valueAt(at >> 8, at & 255)),
    fields,
  );
}

test('auto grades cubes by the planted wavelengths, and the bundle takes six bands', () => {
  expect(run.plan.recipe).toBe('black-tea-hsi');
  expect(run.report.findings.bands?.key).toEqual(PLANTED);
  expect(run.report.findings.features).toHaveLength(75);
  expect(run.report.evaluation.scores.accuracy).toBeGreaterThan(0.9);
  expect(run.report.paper?.title.en).toContain('Kennard-Stone');
  expect(run.manifest.inputs).toMatchObject([
    { kind: 'bands', shape: [6, 28, 28], wavelengths: [460, 550, 640, ...PLANTED] },
  ]);
});

test.skipIf(lacksPython('onnxruntime'))("the bundle gives its checks in Python's onnxruntime", () => {
  const [found] = JSON.parse(
    execFileSync(PYTHON, [shippedFile('test/reference/run_checks.py'), out], { encoding: 'utf8' }),
  );
  expect(found).toMatchObject({ domains: [''], freeAxes: [0] });
  expect(found.difference).toBeLessThan(run.manifest.checks.tolerance);
});

test('predict finds the bands of another camera by wavelength, and refuses cubes that do not fit', async () => {
  const [other, misfits] = [scratchFolder(), scratchFolder()];
  const finer = { width: 40, height: 40, bands: 121 };
  await simulateReferences(other, finer);
  for (const grade of range(3)) await simulateCube(join(other, `${grade}`), finer, grade, 900 + grade);
  expect((await predict(out, [other], undefined, UNWATCHED)).map((one) => one.class)).toEqual([
    'grade-1',
    'grade-2',
    'grade-3',
  ]);

  for (const name of ['0.hdr', '0.raw']) cpSync(join(other, name), join(misfits, name));
  const visible = { samples: 28, lines: 28, bands: 3, wavelength: '{460, 550, 640}' };
  folderOf({ ...patterned('small', () => 0.5), ...envi('visible', range(3 * 28 * 28), visible) }, misfits);
  expect((await predict(out, [misfits], undefined, UNWATCHED)).map(({ error }) => error?.en)).toEqual(
    ['a cube holds counts', 'this cube has 16 × 16', 'needs a band at 700'].map((words) =>
      expect.stringContaining(words),
    ),
  );
});

test('Try a frame judges a stored cube and a file, and refuses a picture by name', async () => {
  const { workspace } = lab.context;
  const stored = await tryFrame(workspace, run.id);
  expect(stored).toMatchObject({ own: true, width: 32, height: 28, pieces: [{ x: 16, y: 14 }] });
  expect(stored.preview).toMatch(/^data:image\/jpeg;base64,./);

  const other = scratchFolder();
  await simulateReferences(other, SENSOR);
  await simulateCube(join(other, 'new'), SENSOR, 2, 902);
  const { classes, pieces } = await tryFrame(workspace, run.id, join(other, 'new.hdr'));
  expect(pieces.map(({ classIndex }) => classes[classIndex].name)).toEqual(['grade-3']);

  const picture = originalPath(workspace, getCapture(workspace, 1).hash);
  await expect(tryFrame(workspace, run.id, picture)).rejects.toThrow(`${picture}: This model reads hyperspectral`);
});

test("Capture shows a cube model's answer for a cube", async () => {
  const { workspace } = lab.context;
  const [{ captureId, target }] = readDataset(workspace, { projectId: lab.projectId }, 'cube', null).samples;
  const predictor = openPredictor(lab.context);
  expect(await predictor.predict(captureId).finally(predictor.close)).toMatchObject({
    version: run.version,
    answers: [{ name: run.basis.classes[target].name, pieces: 1 }],
  });
});

test("the paper's table shows that the simulated grade lies in texture", async () => {
  const runs = await compare(
    lab.context,
    lab.projectId,
    requestSchema.parse({ recipe: 'black-tea-hsi', protocol: 'none' }),
  );
  const scores = runs.map(({ evaluation }) => evaluation.scores.accuracy);
  expect(runs.map(({ manifest }) => manifest.inputs[0].shape[0])).toEqual([3, 3, 3, 3, 3, 3, 6, 6, 6]);
  expect(Math.max(...scores.slice(0, 3))).toBeLessThan(0.7);
  expect(
    scores.slice(3).filter((score) => score <= 0.8),
    `${scores}`,
  ).toEqual([]);
});

test('held-out cubes have no say in the key wavelengths', async () => {
  const { workspace, project, ...rest } = openLab();
  const random = new Random(1);
  const cubes = range(12).map((cube) => {
    const [planted, depth] = cube < 6 ? [5, 0.1] : [14, 0.5];
    return patterned(`${cube % 2}/${cube + 10}`, (band) => 0.2 + (band === planted ? depth : 0.001) * random.next());
  });
  await rest.import(folderOf(Object.assign({}, ...cubes)));
  const { samples } = readDataset(workspace, { projectId: project().id }, 'cube', null);
  const features = new FeatureStore(workspace, null, UNWATCHED.signal);
  const settings = blackTeaHsi.settings.parse({ keyWavelengths: 1, appearance: 'texture' });
  const trainer = await blackTeaHsi.prepare(samplesOf(features, samples, 'whole'), settings, UNWATCHED);
  const whole = {
    samples: range(12),
    groups: range(12),
    targets: samples.map(({ target }) => target),
    classCount: 2,
    seed: 0,
  };
  const inputOf = async (some: number[]) => (await trainer.fit(subsetOf(whole, some), UNWATCHED)).inputs[0];
  const inputs = await Promise.all([[0, 1, 2, 6, 7, 8], range(12)].map(inputOf)).finally(() => features.close());
  expect(inputs).toMatchObject([{ wavelengths: [550] }, { wavelengths: [640] }]);
});

test('labels shuffled by lot score chance, where a split that ignores lots does not', async () => {
  const shuffled = openLab();
  const random = new Random(2);
  const files = { 'labels.csv': 'file,class,lot' };
  for (const lot of range(40)) {
    const [look, label] = [range(20 * 256).map(() => random.next()), random.below(2)];
    for (const name of range(3).map((portion) => `${lot}-${portion}`)) {
      Object.assign(
        files,
        patterned(name, (band, pixel) => look[band * 256 + pixel] + 1e-3 * random.next()),
      );
      files['labels.csv'] += `\n${name}.hdr,${label},${lot}`;
    }
  }
  const { projectId } = await shuffled.import(folderOf(files));
  const { report } = await train(
    shuffled.context,
    projectId,
    requestSchema.parse({ recipe: 'black-tea-hsi', settings: { studies: [] } }),
  );
  expect(report.evaluation.scores.balancedAccuracy).toBeLessThan(0.7);
  expect(report.paper?.scores.balancedAccuracy).toBeGreaterThan(0.9);
});

test('PCA over streamed blocks is that of the whole table', async () => {
  const random = new Random(3);
  const blocks = range(3).map(() =>
    Float32Array.from(range(7 * 50), (at) => 0.5 + random.next() * Math.floor(at / 50)),
  );
  const rows = matrix(
    150,
    7,
    blocks.flatMap((block) => [...transpose(matrix(7, 50, block)).values]),
  );
  const { explained = [], loadings = [] } =
    TRANSFORMS.pca.fit({ rows, targets: range(150) }, { components: 3 }).insight ?? {};
  const found = bandComponents([await momentsOf(blocks, 7)], 3);
  const near = (values: number[]) => values.map((value) => expect.closeTo(value, 4));
  expect(found.explained).toEqual(near(explained.slice(0, 3)));
  expect([...found.loadings.values]).toEqual(near(loadings.flat()));
});

test('the noisy end of a spectrum supplies no key wavelength', async () => {
  const random = new Random(4);
  const depths = range(500).map(() => 0.1 * random.next());
  const spectra = Float32Array.from(range(60 * 500), (at) => {
    const band = Math.floor(at / 500);
    return depths[at % 500] * Math.exp(-(((band - 40) / 3) ** 2)) + (band < 8 ? 1 : 0.002) * random.next();
  });
  expect(keyBands(leading(bandComponents([await momentsOf([spectra], 60)], 5)), 1)).toEqual([40]);
});

test('Kennard-Stone takes a large class in parts, and still trains on its extremes', () => {
  const { train, test: held } = kennardStone(matrix(3000, 1, range(3000)), 1 / 3);
  expect([train[0], train.at(-1), held.length]).toEqual([0, 2999, 999]);
});
