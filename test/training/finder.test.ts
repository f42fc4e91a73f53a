import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { openBundle } from '../../src/main/bundle/open.ts';
import { runJson } from '../../src/main/cli/runLines.ts';
import { Random } from '../../src/main/learn/random.ts';
import { exportBundle } from '../../src/main/models/bundles.ts';
import { NO_FINDER, trainFinder } from '../../src/main/models/finder.ts';
import { predict } from '../../src/main/models/predict.ts';
import { learnedFrom } from '../../src/main/models/runPictures.ts';
import { addCapture } from '../../src/main/store/captures.ts';
import { ingestPicture } from '../../src/main/store/ingest.ts';
import { scopeOf } from '../../src/main/store/scope.ts';
import { requestSchema } from '../../src/main/training/request.ts';
import { repeat, train } from '../../src/main/training/train.ts';
import { encodePicture } from '../../src/main/vision/encode.ts';
import { measure } from '../../src/main/vision/measure.ts';
import { outlineOf, regionOf } from '../../src/main/vision/outlines.ts';
import { boxRegion } from '../../src/main/vision/region.ts';
import { ensureClass } from '../../src/main/workspace/classes.ts';
import { findingOf } from '../../src/main/workspace/finders.ts';
import { createProject } from '../../src/main/workspace/projects.ts';
import { Workspace } from '../../src/main/workspace/workspace.ts';
import { UNWATCHED } from '../../src/shared/task.ts';
import { leaflab } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';
import { ellipse, FRAME, likeness, photograph } from '../vision/drawing.ts';

const [WHITE, GREEN, RED] = [
  [235, 235, 230],
  [70, 120, 35],
  [210, 40, 40],
];

/** Twelve places, a little off a grid, each with an angle. */
function places(seed: number) {
  const random = new Random(seed);
  return Array.from({ length: 12 }, (_, at) => ({
    x: 45 + 76 * (at % 4) + random.below(5),
    y: 42 + 76 * (at >> 2) + random.below(5),
    angle: random.between(0, Math.PI),
  }));
}

/** `marked` are imported shapes, each with a class. Without them the picture's pieces are found. */
async function projectOf(trays) {
  const workspace = new Workspace(scratchFolder(), { create: true });
  const project = createProject(workspace, { name: 'trays', subject: 'many', simulated: true });
  for (const [at, { picture, marked }] of trays.entries()) {
    const stored = await ingestPicture(workspace, project, await encodePicture(picture, 'png'));
    const objects = marked?.map(([region, name]) => ({
      origin: 'imported',
      outline: outlineOf(region),
      measurements: measure(region),
      label: name && { classId: ensureClass(workspace, project.id, name), source: 'import' },
    }));
    addCapture(workspace, {
      ...stored,
      ...(objects && { objects }),
      projectId: project.id,
      name: `${at}.png`,
      source: 'import',
    });
  }
  const context = { workspace, operatorId: null, windowId: null, ...UNWATCHED };
  async function trained(request) {
    const run = await train(context, project.id, requestSchema.parse(request));
    const out = scratchFolder();
    return { run, out, ...(await exportBundle(workspace, { projectId: project.id, out })) };
  }
  return { workspace, project, context, trained };
}

async function predicted(out: string, picture) {
  const file = join(scratchFolder(), 'tray.png');
  writeFileSync(file, await encodePicture(picture, 'png'));
  const [prediction] = await predict(out, [file], { outlines: true }, UNWATCHED);
  return { ...prediction, pieces: prediction.objects.map(({ outline = [] }) => regionOf([outline], FRAME)) };
}

const unmatched = (these, those) => these.filter((one) => those.every((other) => likeness(one, other) < 0.6));

describe('from outlines of seeds that lie in pairs, beside sweets that have none', () => {
  function tray(seed: number, others = []) {
    const [first, second, , ...rest] = places(seed);
    const seeds = rest.flatMap(({ x, y, angle }) =>
      [-8, 8].map((aside) => ellipse(x - aside * Math.sin(angle), y + aside * Math.cos(angle), 20, 9, angle)),
    );
    const sweets = [first, second].map(({ x, y }) => [ellipse(x, y, 14), RED]);
    const picture = photograph(WHITE, [...sweets, ...seeds.map((one) => [one, GREEN]), ...others]);
    return { picture, seeds, marked: seeds.map((one) => [one]) };
  }
  let lab: Awaited<ReturnType<typeof projectOf>>;
  let model: Awaited<ReturnType<typeof lab.trained>>;
  beforeAll(async () => {
    lab = await projectOf([0, 1, 2, 3].map((seed) => tray(seed)));
    // With the clock held, busy cores cannot hurry the training.
    const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
    model = await lab.trained({ settings: { minutes: 1.2 } }).finally(() => clock.mockRestore());
  }, 300_000);

  test('a project without classes learns a finder, which its bundle uses', async () => {
    expect(runJson(model.run)).toMatchObject({ recipe: 'finder', finder: { chosen: 'learned' } });
    expect(model.run.report.finder?.pictures).toHaveLength(1);
    const { picture, seeds } = tray(9);
    const { pieces, doubts } = await predicted(model.out, picture);
    expect([unmatched(seeds, pieces), unmatched(pieces, seeds)]).toEqual([[], []]);
    expect(doubts).toMatchObject([{ kind: 'unoutlined', boxes: [{}, {}] }]);
  });

  test('a stone, which it has never seen, is found and is the most novel piece', async () => {
    const stone = ellipse(199, 44, 17, 14);
    const { pieces, objects } = await predicted(model.out, tray(9, [[stone, [105, 105, 110]]]).picture);
    const novelties = objects.map(({ novelty = 0 }) => novelty);
    expect(likeness(pieces[novelties.indexOf(Math.max(...novelties))], stone)).toBeGreaterThan(0.6);
  });

  test('a sorter finds the same pieces with it', async () => {
    const frames = scratchFolder();
    writeFileSync(join(frames, 'tray.png'), await encodePicture(tray(9).picture, 'png'));
    const { counts } = await leaflab('sorter', '--models', model.out, '--frames', frames);
    expect(counts).toMatchObject({ frames: 1, pieces: 18 });
  });

  test('a bundle with a damaged finder is refused', async () => {
    const folder = scratchFolder();
    cpSync(model.out, folder, { recursive: true });
    writeFileSync(join(folder, 'finder.onnx'), 'x');
    await expect(openBundle(folder)).rejects.toThrow(/finder\.onnx does not match/);
  });

  test('new pictures are outlined by it, until the threshold is changed', async () => {
    const { workspace, project } = lab;
    const bytes = await encodePicture(tray(9).picture, 'png');
    expect((await ingestPicture(workspace, findingOf(workspace, project), bytes)).objects).toHaveLength(18);
    const changed = { ...project, segmentation: { ...project.segmentation, threshold: 20 } };
    expect(findingOf(workspace, changed).finder).toBeUndefined();
  });

  test('the run keeps the pictures and outlines that it learned from', () => {
    const { pictures } = learnedFrom(lab.workspace, model.run.id);
    expect(pictures.map(({ samples, outlined }) => samples.length + outlined.pieces.length)).toEqual([18, 18, 18, 18]);
  });

  test('training again, or repeating the run, keeps the very same finder', async () => {
    const again = await lab.trained({ settings: { minutes: 1.2 } });
    const repeated = await repeat(lab.context, model.run.id);
    expect([again.manifest.finder, repeated.manifest.finder]).toEqual([model.manifest.finder, model.manifest.finder]);
  });
});

/** Leaves and stalks that lie apart, and whose boxes are all much alike. */
function tidyTray(seed: number) {
  const pieces = places(seed).map(({ x, y, angle }, at) =>
    (at + seed) % 2 ? [ellipse(x, y, 24, 2.5, angle), 'stalk'] : [ellipse(x, y, 17, 11, angle), 'leaf'],
  );
  return {
    pieces,
    picture: photograph(
      WHITE,
      pieces.map(([region]) => [region, GREEN]),
    ),
  };
}
const tidyTrays = [0, 1, 2, 3].map(tidyTray);

test('a finder does not learn from outlines outside the run’s limit', async () => {
  const { workspace, project, context } = await projectOf(
    tidyTrays.map(({ picture, pieces }, at) => ({ picture, marked: at < 2 ? pieces : undefined })),
  );
  workspace.run("UPDATE captures SET taken_at = '2020-01-01T12:00:00.000Z' WHERE id <= 2");
  expect(await trainFinder(context, scopeOf(workspace, project.id, { since: '2021-01-01' }))).toBe(NO_FINDER);
});

test('a model that is taught by boxes judges found outlines rightly', async () => {
  const boxed = tidyTrays.map(({ picture, pieces }) => ({
    picture,
    marked: pieces.map(([{ box }, name]) => [boxRegion(box), name]),
  }));
  const { out, manifest } = await (await projectOf(boxed)).trained({ recipe: 'tea-shape' });
  const { picture, pieces } = tidyTray(7);
  const { objects, doubts } = await predicted(out, picture);
  const classAt = ({ x, y }) => pieces[Math.floor(x / 80) + 4 * Math.floor(y / 80)][1];
  expect(objects.map((object) => object.class)).toEqual(objects.map(classAt));
  expect([objects.length, doubts, manifest.finder]).toEqual([12, undefined, undefined]);
});

test('pieces that no finder can see lower the headline accuracy', async () => {
  const [{ picture, pieces }] = tidyTrays;
  const invisible = ellipse(83, 80, 6);
  const few = [...pieces.slice(0, 8), [invisible, 'leaf']];
  const { run } = await (await projectOf([{ picture, marked: few }])).trained({ recipe: 'tea-shape' });
  const json = runJson(run);
  expect(json.finder).toMatchObject({ chosen: 'plain', right: 8, missed: 1, invented: 4 });
  expect(json.accuracy).toBeCloseTo((Object(json.classifier).accuracy * 8) / 13);
  expect(run.report.finder?.pictures[0].mistakes.missed).toEqual([invisible.box]);
  expect(run.report.warnings.map(({ en }) => en).join()).toContain('went wrong 5 times');
});

test('tidy pictures train no network', async () => {
  const { run } = await (await projectOf(tidyTrays)).trained({});
  expect(run.report.finder).toEqual({ chosen: 'plain', pictures: [] });
  expect(runJson(run).accuracy).toBeNull();
});
