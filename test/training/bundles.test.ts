import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { PYTHON } from '../../scripts/python.ts';
import { ejects } from '../../src/main/bundle/ejection.ts';
import { openBundle } from '../../src/main/bundle/open.ts';
import { renderScene } from '../../src/main/devices/simulated/scenes.ts';
import { shippedFile } from '../../src/main/installation.ts';
import { bundleOf, exportBundle } from '../../src/main/models/bundles.ts';
import { predict } from '../../src/main/models/predict.ts';
import type { Run } from '../../src/main/models/runs.ts';
import { encodePicture, resizePicture } from '../../src/main/vision/encode.ts';
import { maskOf } from '../../src/main/vision/region.ts';
import { setEjection } from '../../src/main/workspace/projects.ts';
import { UNWATCHED } from '../../src/shared/task.ts';
import { lacksPython } from '../support/needs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { FRAMES, type Simulated, simulatedProject } from './projects.ts';

const CASES = {
  'tea-shape': ['loose-tea', { recipe: 'tea-shape' }],
  'tea-grade': ['tea-tray', { recipe: 'tea-grade', settings: { side: 64 } }],
  'pooled patches': ['tea-tray', { recipe: 'tea-grade', settings: { side: 48, grid: 2, components: 5 } }],
  'tobacco-position': ['tobacco-leaf', { recipe: 'tobacco-position' }],
  'patches and outline': ['loose-tea', { recipe: 'composed', settings: { side: 24, grid: 2, studies: [] } }],
  'a numeric target': ['tea-tray', { recipe: 'tea-grade', settings: { side: 64 }, target: 'score' }],
} as const;
type Case = keyof typeof CASES;

const projects = {} as Record<keyof typeof FRAMES, Simulated>;
const trained = {} as Record<Case, { run: Run; out: string }>;

beforeAll(async () => {
  projects['loose-tea'] = await simulatedProject('loose-tea', 12);
  projects['tea-tray'] = await simulatedProject('tea-tray', 24);
  projects['tobacco-leaf'] = await simulatedProject('tobacco-leaf', 36);
  for (const [name, [scene, request]] of Object.entries(CASES)) {
    const { train, workspace, projectId } = projects[scene];
    const [run, out] = [await train(request), scratchFolder()];
    await exportBundle(workspace, { projectId, out });
    trained[name as Case] = { run, out };
  }
});

async function classify(name: Case, ...args: Parameters<Awaited<ReturnType<typeof openBundle>>['classify']>) {
  const bundle = await openBundle(trained[name].out);
  return bundle.classify(...args).finally(bundle.close);
}

async function trayFile(className: string) {
  const file = join(scratchFolder(), '茶样.png');
  writeFileSync(
    file,
    await encodePicture(
      renderScene('tea-tray', { ...FRAMES['tea-tray'], seed: 99, classes: [className] }).picture,
      'png',
    ),
  );
  return file;
}

test.each(Object.keys(CASES) as Case[])('%s learns its simulated material', (name) => {
  const { scores, unit } = trained[name].run.evaluation;
  expect(unit).toBe('lot');
  expect(scores.kind === 'classes' ? scores.balancedAccuracy : scores.r2).toBeGreaterThan(0.85);
});

describe.skipIf(lacksPython('onnxruntime'))('in Python', () => {
  test('every bundle passes onnx.checker and gives its checks', () => {
    const bundles = Object.values(trained);
    const script = shippedFile('test/reference/run_checks.py');
    const findings = JSON.parse(execFileSync(PYTHON, [script, ...bundles.map(({ out }) => out)]).toString());
    for (const [index, { run }] of bundles.entries()) {
      const { target, classes } = run.basis;
      const metadata = target ? { target } : { classes: JSON.stringify(classes.map(({ name }) => name)) };
      expect(findings[index]).toMatchObject({ domains: [''], opsets: [17], ir: 8, freeAxes: [0], metadata });
      expect(findings[index].difference).toBeLessThan(1e-3);
    }
  });

  test.each(['tea-grade', 'pooled patches'] as const)(
    "the docs' example grades a tray as predict does: %s",
    async (name) => {
      const [, example] = readFileSync(shippedFile('docs/bundle.md'), 'utf8').match(/```python\n(.*?)```/s) ?? [];
      const file = await trayFile('grade 4');
      const [grade, confidence] = execFileSync(PYTHON, ['-c', example, trained[name].out, file]).toString().split('\t');
      const [ours] = await predict(trained[name].out, [file], undefined, UNWATCHED);
      expect([grade, ours.class]).toEqual(['grade 4', 'grade 4']);
      expect(Number(confidence)).toBeCloseTo(ours.objects[0].confidence, 4);
    },
  );
});

test.each(['tea-shape', 'tobacco-position', 'patches and outline'] as const)(
  'repainting the background changes no class: %s',
  async (name) => {
    const [scene] = CASES[name];
    const { picture } = renderScene(scene, { ...FRAMES[scene], seed: 77 });
    const before = await classify(name, picture);
    const masks = before.map(({ region }) => maskOf(region, picture));
    const data = picture.data.map((value, at) =>
      masks.some((mask) => mask[Math.floor(at / 3)]) ? value : [255, 170, 200][at % 3],
    );
    const after = await classify(name, { ...picture, data });
    expect(before.length).toBeGreaterThan(0);
    expect(after.map(({ classIndex }) => classIndex)).toEqual(before.map(({ classIndex }) => classIndex));
    const sameOutlines = await classify(name, { ...picture, data }, { regions: before.map(({ region }) => region) });
    expect(sameOutlines.map(({ outputs }) => outputs)).toEqual(before.map(({ outputs }) => outputs));
  },
);

test('a model of outlines refuses a cube, whose frame it could measure', async () => {
  const cube = { width: 8, height: 8, wavelengths: [550] };
  await expect(classify('tea-shape', cube)).rejects.toThrow('was given a cube');
});

test('a camera of another resolution gives the same classes, whether or not its scale is stated', async () => {
  const { picture } = renderScene('loose-tea', { ...FRAMES['loose-tea'], seed: 5 });
  const finer = await resizePicture(picture, { width: 3 * picture.width, height: 3 * picture.height });
  const usual = await classify('patches and outline', picture);
  const classesOf = (verdicts: typeof usual) => verdicts.map(({ classIndex }) => classIndex);
  expect(classesOf(await classify('patches and outline', finer, { mmPerPixel: 0.1 }))).toEqual(classesOf(usual));
  expect(classesOf(await classify('patches and outline', finer))).toEqual(classesOf(usual));
});

test('the identity changes with an eject flag or a threshold, and with nothing else', async () => {
  const { workspace, projectId, classIds } = projects['loose-tea'];
  const { id } = trained['tea-shape'].run;
  const bundle = () => bundleOf(workspace, projectId, id);
  const [first, again] = [await bundle(), await bundle()];
  expect(again.identity).toBe(first.identity);
  workspace.run('UPDATE classes SET eject = 1 WHERE id = ?', classIds[0]);
  const flagged = await bundle();
  setEjection(workspace, projectId, { threshold: 0.9 });
  const stricter = await bundle();
  expect(new Set([first, flagged, stricter].map(({ identity }) => identity)).size).toBe(3);
  expect(stricter.manifest).toMatchObject({ sha256: first.manifest.sha256, ejection: { threshold: 0.9 } });
});

test('a piece is ejected by its likeliest class, by the threshold, or for novelty', () => {
  const classes = [{ eject: false }, { eject: true }, { eject: true }];
  const verdict = (threshold: number | null, novelty: number | null) =>
    ejects({ classes, ejection: { threshold, novelty } }, [0.4, 0.3, 0.3], 2);
  expect([verdict(null, null), verdict(0.5, null), verdict(0.7, null), verdict(0.7, 1)]).toEqual([
    false,
    true,
    false,
    true,
  ]);
});

test.each([
  ['model.onnx', 'x', /model\.onnx does not match the SHA-256/],
  ['checks/probabilities.bin', 'x', /probabilities\.bin does not match/],
  ['manifest.json', '{', /manifest\.json: This is not a valid manifest/],
  ['manifest.json', '{"formatVersion": 4}', /newer LeafLab/],
])('a bundle with a damaged %s is refused', async (file, content, message) => {
  const folder = scratchFolder();
  cpSync(trained['tea-shape'].out, folder, { recursive: true });
  writeFileSync(join(folder, file), content);
  await expect(openBundle(folder)).rejects.toThrow(message);
});

test("export replaces an earlier bundle, but not someone else's files", async () => {
  const { workspace, projectId } = projects['loose-tea'];
  const out = scratchFolder();
  await exportBundle(workspace, { projectId, out });
  const { identity } = await exportBundle(workspace, { projectId, out, runId: trained['tea-shape'].run.id });
  const bundle = await openBundle(out);
  await bundle.close();
  expect(bundle.identity).toBe(identity);
  for (const name of ['manifest.json', 'model.onnx']) {
    const theirs = scratchFolder();
    writeFileSync(join(theirs, name), '{}');
    await expect(exportBundle(workspace, { projectId, out: theirs })).rejects.toThrow(/not part of a LeafLab bundle/);
    expect(readFileSync(join(theirs, name), 'utf8')).toBe('{}');
  }
});

test('export refuses a model that disagrees with training on the original pictures', async () => {
  const { workspace, projectId } = projects['tobacco-leaf'];
  workspace.run('UPDATE stored_samples SET outline = ?', '[[[0,0,100,0,100,100,0,100]]]');
  await expect(bundleOf(workspace, projectId)).rejects.toThrow(/disagrees with training/);
});

test('predict walks folders, and goes on past a bad file', async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, '子目录'));
  cpSync(await trayFile('grade 1'), join(folder, '子目录', 'b.PNG'));
  writeFileSync(join(folder, 'a.jpg'), 'not a picture');
  writeFileSync(join(folder, 'notes.txt'), '');
  const [bad, good, ...rest] = await predict(trained['tea-grade'].out, [folder], undefined, UNWATCHED);
  expect(bad.error?.zh).toContain('a.jpg');
  expect(good).toMatchObject({ class: 'grade 1', objects: [{ x: 60, y: 60, eject: false }] });
  expect(rest).toEqual([]);
});
