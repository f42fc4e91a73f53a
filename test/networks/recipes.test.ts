import { describe, expect, test } from 'vitest';
import { type CropSet, lessonOf, samplesOf, simulatedShoots } from '../../bench/crops.ts';
import { PortableGraph } from '../../src/main/graph/portable.ts';
import { type Checkpoint, NO_CHECKPOINT } from '../../src/main/learn/network/train.ts';
import { likeliest } from '../../src/main/learn/probabilities.ts';
import { layoutOf } from '../../src/main/recipes/inputs.ts';
import type { NetworkTrainingSet } from '../../src/main/recipes/networks/compactCnn.ts';
import { compactCnn } from '../../src/main/recipes/networks/compactCnn.ts';
import { freshShoot } from '../../src/main/recipes/networks/freshShoot.ts';
import { MAPS_ATTACHMENT, readMaps } from '../../src/main/recipes/networks/maps.ts';
import type { NetworkModel } from '../../src/main/recipes/networks/model.ts';
import type { Model, Recipe } from '../../src/main/recipes/recipe.ts';
import { type Progress, type Task, UNWATCHED } from '../../src/shared/task.ts';
import { mean, pick, range } from '../../src/shared/vector.ts';
import { lacksPython } from '../support/needs.ts';
import { expectInOtherRuntimes, expectPortable } from '../support/runtimes.ts';

const networkRecipes = { 'fresh-shoot': freshShoot, 'compact-cnn': compactCnn };
type Name = keyof typeof networkRecipes;

const SETS: Record<Name, CropSet> = {
  'fresh-shoot': simulatedShoots(360, 95),
  'compact-cnn': simulatedShoots(360, 48),
};
const BRIEF = { 'fresh-shoot': { epochs: 2, copies: 1 }, 'compact-cnn': { side: 48, epochs: 2 } };
/** Ten lots to learn from, and five unseen. */
const [TRAIN, UNSEEN] = [range(240), range(360).slice(240)];

async function fit(
  name: Name,
  settings: object = {},
  trainingSet: Partial<NetworkTrainingSet> = {},
  task: Task = UNWATCHED,
) {
  const recipe: Recipe = networkRecipes[name];
  const trainer = await recipe.prepare(
    samplesOf(SETS[name]),
    recipe.settings.parse({ ...BRIEF[name], ...settings }),
    task,
  );
  return trainer.fit({ ...lessonOf(SETS[name], TRAIN), ...trainingSet }, task);
}

async function accuracyOf(model: Model, labels = SETS['fresh-shoot'].labels) {
  return mean(likeliest(await model.predict(UNSEEN)).map((answer, row) => Number(answer === labels[UNSEEN[row]])));
}

const curvesOf = async (model: Model) => (await model.findings(UNWATCHED)).curves as Record<string, number[]>;

describe.each(Object.keys(networkRecipes) as Name[])('%s', (name) => {
  test('a seed settles the result', async () => {
    const [first, again, other] = await Promise.all(
      [1, 1, 2].map(async (seed) => (await fit(name, {}, { seed })).predict(UNSEEN)),
    );
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  test('cancelled and resumed, it ends where an unbroken training does', async () => {
    let saved: Uint8Array | undefined;
    const checkpoint: Checkpoint = {
      ...NO_CHECKPOINT,
      load: async () => saved,
      async save(state) {
        saved = state;
      },
    };
    const reason = new Error('cancelled');
    let looks = 0;
    // Cancelled at the eleventh look, whatever the machine's speed.
    const signal = {
      get aborted() {
        return ++looks > 10;
      },
      throwIfAborted() {
        if (looks > 10) throw reason;
      },
    } as AbortSignal;
    await expect(fit(name, {}, { checkpoint }, { ...UNWATCHED, signal })).rejects.toBe(reason);

    const cut = saved;
    const [resumed, unbroken] = [await fit(name, {}, { checkpoint }), await fit(name)];
    expect(await resumed.predict(UNSEEN)).toEqual(await unbroken.predict(UNSEEN));
    expect(await curvesOf(resumed)).toEqual(await curvesOf(unbroken));

    // Starting afresh would also pass the above, but not this.
    saved = cut;
    const [reseeded, fresh] = [await fit(name, {}, { checkpoint, seed: 5 }), await fit(name, {}, { seed: 5 })];
    expect(await curvesOf(reseeded)).not.toEqual(await curvesOf(fresh));
  });

  test('it reports its progress with a point of each curve for each epoch', async () => {
    const reports: Progress[] = [];
    await fit(name, {}, {}, { ...UNWATCHED, report: (progress) => reports.push(structuredClone(progress)) });
    const { done, total, curves = {} } = reports[reports.length - 1];
    expect(done).toBe(total);
    expect(Object.entries(curves).map(([curve, { length }]) => [curve, length])).toEqual([
      ['loss', 2],
      ['error', 2],
      ['rate', 2],
    ]);
  });

  test.skipIf(lacksPython('openvino'))("sorters' runtimes give the same answers", async () => {
    const model = await fit(name);
    const graph = new PortableGraph();
    const { shape } = layoutOf(model.inputs[0]);
    const pixels = graph.input('crop', 'uint8', ['batch', ...shape]);
    graph.output('probabilities', model.toGraph(graph, [pixels]).result, ['batch', 6]);
    const crop = { data: Buffer.concat(pick(SETS[name].crops, UNSEEN)), dims: [UNSEEN.length, ...shape] };
    const outputs = { probabilities: (await model.predict(UNSEEN)).values };
    expectPortable(graph.toBytes());
    expectInOtherRuntimes([{ name, model: graph.toBytes(), inputs: { crop }, outputs }], 5e-5);
  });
});

test('fresh-shoot learns the six simulated classes, at the rates and with the layers of the paper', async () => {
  const model = await fit('fresh-shoot', { epochs: 25, copies: 5 });
  expect(await accuracyOf(model)).toBeGreaterThanOrEqual(0.9);
  const crop = { data: SETS['fresh-shoot'].crops[0], dims: [1, 95, 95, 3] };
  const layers = await readMaps(model.attachments?.[MAPS_ATTACHMENT] as Uint8Array, crop);
  expect(layers.map(({ name, width, values }) => `${name} ${values.length / width ** 2}@${width}`).join(', ')).toBe(
    'input 1@95, C1 6@46, S2 6@23, C3 6@10, S4 6@5, C5 6@1, F6 32@1, output 6@1',
  );
  const { rate } = await curvesOf(await fit('fresh-shoot', { epochs: 80 }, lessonOf(SETS['fresh-shoot'], range(6))));
  expect(pick(rate, [0, 1, 50, 79])).toEqual(
    [0.001, 0.000941844921, 0.00005, 0.00005].map((value) => expect.closeTo(value, 10)),
  );
});

test('compact-cnn learns them too, and a final fit carries on from the trial', async () => {
  const head = await fit('compact-cnn', { epochs: 16 });
  expect(await accuracyOf(head)).toBeGreaterThanOrEqual(0.9);
  expect(await (head as NetworkModel).describe(UNSEEN)).toMatchObject({ rows: 120, columns: 128 });
  const final = await fit('compact-cnn', { epochs: 3 }, { head, purpose: 'final' });
  expect(await accuracyOf(final)).toBeGreaterThanOrEqual(0.9);
  expect((await curvesOf(final)).loss).toHaveLength(17);
});

test('compact-cnn hurries its schedule to meet a time limit', async () => {
  const { loss } = await curvesOf(await fit('compact-cnn', { epochs: 1000 }, { seconds: 0.2 }));
  expect(loss.length).toBeLessThan(1000);
});
