import { beforeAll, expect, test, vi } from 'vitest';
import { Random } from '../../src/main/learn/random.ts';
import { storeBackbone } from '../../src/main/models/backbones.ts';
import { RECIPES } from '../../src/main/recipes/registry.ts';
import { addCapture } from '../../src/main/store/captures.ts';
import { ingestPicture } from '../../src/main/store/ingest.ts';
import { requestSchema } from '../../src/main/training/request.ts';
import { train } from '../../src/main/training/train.ts';
import { encodePicture } from '../../src/main/vision/encode.ts';
import { ensureClass } from '../../src/main/workspace/classes.ts';
import { ensureLot } from '../../src/main/workspace/lots.ts';
import { createProject } from '../../src/main/workspace/projects.ts';
import { Workspace } from '../../src/main/workspace/workspace.ts';
import { UNWATCHED } from '../../src/shared/task.ts';
import { range } from '../../src/shared/vector.ts';
import { tinyBackbone } from '../auto/tinyBackbones.ts';
import { scratchFolder } from '../support/scratch.ts';

const [LOTS, PIECES, CELL] = [100, 4, 40];

/** Settings that make a recipe quick. A recipe that is not named here runs with its own. */
const BRIEF: Record<string, object> = {
  'tea-shape': { studies: [], folds: 3 },
  'tea-grade': { side: 16, studies: [] },
  'tobacco-position': { side: 16, studies: [] },
  composed: { side: 16, studies: [] },
  auto: { minutes: 0.05 },
  pretrained: { side: 64 },
  'fresh-shoot': { epochs: 1 },
  'compact-cnn': { epochs: 2, side: 32 },
};

const workspace = new Workspace(scratchFolder(), { create: true });
const project = createProject(workspace, { name: 'shuffled', subject: 'many' });

/** Like ellipses in a row, with a shape, colour and grain that only their lot has. */
function lotPicture(random: Random) {
  const [long, short, grain] = [random.between(9, 17), random.between(4, 9), random.between(0, 50)];
  const colour = range(3).map(() => random.between(20, 110));
  const data = new Uint8Array(CELL * PIECES * CELL * 3).map((_, at) => {
    const [x, y] = [(Math.floor(at / 3) % CELL) - CELL / 2, Math.floor(at / (3 * CELL * PIECES)) - CELL / 2];
    return (x / long) ** 2 + (y / short) ** 2 < 1 ? colour[at % 3] + (grain * (x & y & 3)) / 3 + random.below(3) : 240;
  });
  return encodePicture({ width: CELL * PIECES, height: CELL, data }, 'png');
}

// A lot's pieces look alike and share a label that has nothing to do with their look. Whatever lets one of them
// into training gives the others away.
beforeAll(async () => {
  vi.stubEnv('LEAFLAB_BACKBONES', scratchFolder());
  await storeBackbone('mobilenet', tinyBackbone('mobilenet'));
  const random = new Random(1);
  const classIds = ['a', 'b'].map((name) => ensureClass(workspace, project.id, name));
  for (const [lot, place] of random.shuffled(range(LOTS)).entries()) {
    addCapture(workspace, {
      ...(await ingestPicture(workspace, project, await lotPicture(random))),
      projectId: project.id,
      name: `${lot}.png`,
      source: 'simulated',
      lotId: ensureLot(workspace, `${lot}`),
      label: { classId: classIds[place % 2], source: 'simulation' },
    });
  }
});

async function run(recipe: string, protocol = 'none', settings = BRIEF[recipe]) {
  const request = requestSchema.parse({ recipe, protocol, settings });
  return (await train({ workspace, operatorId: null, ...UNWATCHED }, project.id, request)).report;
}

const NAMES = [...RECIPES].flatMap(([name, { subjects, reads }]) =>
  subjects.includes('many') && reads !== 'cube' && name !== 'finder' ? name : [],
);

test.each(NAMES)('%s scores chance on labels shuffled by lot', async (recipe) => {
  const { scores, scored, unit } = (await run(recipe)).evaluation;
  const standardError = 0.5 / Math.sqrt(scored / PIECES);
  expect(unit).toBe('lot');
  expect(Math.abs((scores.kind === 'classes' ? scores.balancedAccuracy : 1) - 0.5)).toBeLessThan(3 * standardError);
});

test("the paper's split, which parts lots, is fooled by the same labels", async () => {
  const { paper } = await run('composed', 'tea-shape');
  expect(paper?.scores.kind === 'classes' && paper.scores.balancedAccuracy).toBeGreaterThan(0.9);
});
