import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { loadBundle } from '../../src/main/bundle/open.ts';
import { renderScene } from '../../src/main/devices/simulated/scenes.ts';
import { storeBackbone } from '../../src/main/models/backbones.ts';
import { bundleOf, exportBundle } from '../../src/main/models/bundles.ts';
import { withLineLimit } from '../../src/main/models/lineLimit.ts';
import { type Run, runSamples } from '../../src/main/models/runs.ts';
import { heatMapOf } from '../../src/main/training/confidence/heatMap.ts';
import { type TradeOff, tradeOffOf } from '../../src/main/training/confidence/tradeOff.ts';
import { requestSchema } from '../../src/main/training/request.ts';
import { train } from '../../src/main/training/train.ts';
import { type Progress, UNWATCHED } from '../../src/shared/task.ts';
import { mean } from '../../src/shared/vector.ts';
import { leaflab } from '../support/leaflab.ts';
import { lacksPython } from '../support/needs.ts';
import { expectPortableBundles } from '../support/runtimes.ts';
import { scratchFolder } from '../support/scratch.ts';
import { FRAMES, type Simulated, simulatedProject } from '../training/projects.ts';
import { tinyBackbone } from './tinyBackbones.ts';

/** `noisy` has one label in seven wrong, so that no candidate ends the selection early, and some objects unlabelled. */
let [trays, noisy] = [] as Simulated[];
const runs = {} as Record<'pretrained' | 'auto', Run>;

/** Plans follow from the minutes alone. With the clock all but stopped, a busy machine carries them out too. */
function runClockAt(pace: number) {
  const now = performance.now.bind(performance);
  vi.spyOn(performance, 'now').mockImplementation(() => pace * now());
}

const titlesOf = ({ report }: Run) => report.findings.candidates?.map(({ title }) => title.en);
const reasonsOf = ({ report }: Run) => report.findings.reasons?.map(({ en }) => en).join(' ');

afterEach(() => void vi.restoreAllMocks());

beforeAll(async () => {
  vi.stubEnv('LEAFLAB_BACKBONES', scratchFolder());
  [trays, noisy] = [await simulatedProject('tea-tray', 48), await simulatedProject('loose-tea', 26)];
  await expect(trays.train({ recipe: 'pretrained' })).rejects.toThrow(/leaflab backbone fetch/);
  await storeBackbone('dinov2', tinyBackbone('dinov2'));
  await storeBackbone('mobilenet', tinyBackbone('mobilenet'));
  noisy.workspace.run(
    'UPDATE objects SET class_id = ? - class_id WHERE id % 7 = 0',
    noisy.classIds[0] + noisy.classIds[1],
  );
  noisy.workspace.run('UPDATE objects SET class_id = NULL WHERE id % 10 = 0');
  runs.pretrained = await trays.train({ recipe: 'pretrained', settings: { side: 64 } });
  runClockAt(1e-6);
  runs.auto = await noisy.train({ settings: { minutes: 0.03, milliseconds: 1e6 } });
  vi.restoreAllMocks();
});

test('pretrained learns classes, and a number', async () => {
  const { evaluation } = await trays.train({ recipe: 'pretrained', settings: { side: 64 }, target: 'score' });
  expect(runs.pretrained.manifest.metrics.balancedAccuracy).toBeGreaterThan(0.9);
  expect(evaluation.scores.kind === 'number' && evaluation.scores.r2).toBeGreaterThan(0.8);
});

test("pretrained's two heads share one copy of the backbone", async () => {
  const { files } = await bundleOf(trays.workspace, trays.projectId, runs.pretrained.id);
  const model = Buffer.from(files.get('model.onnx') as Uint8Array).toString('latin1');
  const nodesOf = (operator: string) => new Set(model.match(new RegExp(`${operator}_\\d+`, 'g'))).size;
  // The tiny backbone has two blocks, and only the folds' heads on patches have a peak.
  expect(['Erf', 'GlobalMaxPool'].map(nodesOf)).toEqual([2, 5]);
});

describe('auto', () => {
  test('validates every candidate, and scores every sample', () => {
    const { candidates = [] } = runs.auto.report.findings;
    const chosen = candidates.filter(({ chosen }) => chosen);
    expect(titlesOf(runs.auto)?.join()).toMatch(
      /outline,.*in brief,MobileNetV4,dinov2-\w+,dinov2-\w+ by patches,Compact network/,
    );
    expect(chosen).toHaveLength(1);
    expect(runs.auto.manifest.metrics.balancedAccuracy).toBeGreaterThan(0.7);
    expect(runs.auto.evaluation.scored).toBe(runs.auto.manifest.data.samples);
    expect(reasonsOf(runs.auto)).not.toMatch(/cut short/);
  });

  test('cancelled, it carries on with its networks and ends with the same model', async () => {
    runClockAt(1e-6);
    const request = requestSchema.parse({ settings: runs.auto.plan.settings });
    const isNetwork = ({ stage, total }: Progress) =>
      stage.en.includes('Trying Compact network') && total !== undefined;
    const cancel = new AbortController();
    const cancelling = { signal: cancel.signal, report: (step: Progress) => isNetwork(step) && cancel.abort() };
    await expect(train({ ...noisy.context, ...cancelling }, noisy.projectId, request)).rejects.toThrow(/abort/);

    const steps: Progress[] = [];
    const report = (step: Progress) => steps.push(step);
    const resumed = await train({ ...noisy.context, report }, noisy.projectId, request);
    // With the clock stopped, a network reports only at its last step, and this one had taken it.
    expect(steps.filter(isNetwork)).toEqual([]);
    expect(resumed.report.findings.candidates?.map(({ score }) => score)).toEqual(
      runs.auto.report.findings.candidates?.map(({ score }) => score),
    );
    expect(resumed.manifest.sha256).toBe(runs.auto.manifest.sha256);
  });

  test('stops at the first candidate that makes no mistakes', async () => {
    const run = await trays.train({});
    expect(titlesOf(run)).toHaveLength(1);
    expect(run.evaluation.folds).toBe(5);
  });

  test('still gives a model when the time has run out, and says so', async () => {
    runClockAt(1e9);
    const run = await noisy.train({});
    expect(titlesOf(run)).toHaveLength(1);
    expect(reasonsOf(run)).toMatch(/did not allow trying.*Compact network.*cut short/);
  });

  test('drops a backbone whose pace would overrun, and goes on with the rest', async () => {
    let now = 0;
    vi.spyOn(performance, 'now').mockImplementation(() => now);
    const report = ({ stage }: Progress) => {
      if (stage.en.startsWith('Looking through dinov2')) now += 90;
    };
    const request = requestSchema.parse({ settings: { minutes: 0.01 } });
    const run = await train({ ...noisy.context, report }, noisy.projectId, request);
    expect(reasonsOf(run)).toMatch(/did not allow trying dinov2-\w+, dinov2-\w+ by patches\. /);
    expect(titlesOf(run)).toContain('Compact network');
  });

  test('owns up when nothing meets the limit', async () => {
    runClockAt(1e-6);
    const run = await noisy.train({ settings: { minutes: 0.01, milliseconds: 1e-12 } });
    expect(reasonsOf(run)).toMatch(/Nothing keeps to/);
  });

  test("shares a sorter's budget among the pieces of the fullest frame", () => {
    const { workspace, projectId } = noisy;
    const limit = () =>
      withLineLimit(workspace, projectId, { ...runs.auto.plan, settings: {} }).settings.sorterMilliseconds;
    expect(limit()).toBeUndefined();
    workspace.insert('sorters', { name: 'line 1', location: 'a', budget_ms: 20, created_at: '' });
    expect(limit()).toBeCloseTo((0.7 * 20) / 10);
    workspace.run('DELETE FROM sorters');
  });
});

test.skipIf(lacksPython('openvino'))("bundles give the same answers in sorters' runtimes", async () => {
  const folders = [scratchFolder(), scratchFolder()];
  await exportBundle(trays.workspace, { ...trays, runId: runs.pretrained.id, out: folders[0] });
  await exportBundle(noisy.workspace, { ...noisy, runId: runs.auto.id, out: folders[1] });
  expectPortableBundles(folders);
});

describe('confidence', () => {
  test('is as high, on held-out lots, as the share of right answers', () => {
    const { reliability } = tradeOffOf(noisy.workspace, runs.auto.id) as TradeOff;
    const overall = (name: 'confidence' | 'accuracy') =>
      mean(reliability.flatMap((band) => new Array(band.count).fill(band[name])));
    expect(Math.abs(overall('confidence') - overall('accuracy'))).toBeLessThan(0.08);
  });

  test('marks foreign matter as unlike anything in training', async () => {
    const bundle = await loadBundle(await bundleOf(trays.workspace, trays.projectId, runs.pretrained.id));
    const { picture } = renderScene('tea-tray', { ...FRAMES['tea-tray'], seed: 99, lot: 1, classes: ['grade 1'] });
    const plastic = { ...picture, data: picture.data.map((_, at) => [30, 80, 230][at % 3]) };
    const [[usual], [foreign]] = [await bundle.classify(picture), await bundle.classify(plastic)];
    await bundle.close();
    expect(usual.outputs.novelty[0]).toBeLessThan(1);
    expect(foreign.outputs.novelty[0]).toBeGreaterThan(3);
  });

  test('has a heat map, which differs from place to place', async () => {
    const { heat, outputs } = await heatMapOf(trays.workspace, runs.pretrained.id, 0, UNWATCHED);
    expect([Math.max(...heat.flat()), outputs.length]).toEqual([1, 2]);
    expect(Math.min(...heat.flat())).toBeLessThan(0.5);
  });

  test('a threshold shows what it does to held-out pieces, and travels in the bundle', async () => {
    const { workspace, projectId } = noisy;
    const project = ['-w', workspace.folder, '-p', 'loose-tea', '--run', String(runs.auto.version)];
    const { points } = await leaflab('ejection', ...project, '--threshold', '0.3', '--novelty', '1');
    const held = runSamples(workspace, runs.auto.id).filter(({ outputs }) => outputs);
    const ejected = (place: number) =>
      mean(held.filter(({ target }) => target === place).map(({ outputs }) => Number(Number(outputs?.[1]) >= 0.3)));
    expect(points).toContainEqual({ threshold: 0.3, removed: ejected(1), lost: ejected(0) });
    expect((await bundleOf(workspace, projectId, runs.auto.id)).manifest.ejection).toEqual({
      threshold: 0.3,
      novelty: 1,
    });
  });
});
