import { describe, expect, test } from 'vitest';
import { fitBlend } from '../../src/main/learn/blend.ts';
import { fromRows, type Matrix, takeRows } from '../../src/main/learn/matrix.ts';
import { likeliest, softmax } from '../../src/main/learn/probabilities.ts';
import { Random } from '../../src/main/learn/random.ts';
import { fitViewRidge } from '../../src/main/learn/viewRidge.ts';
import type { AutoContext } from '../../src/main/recipes/auto/candidate.ts';
import { HeldOut, type Member } from '../../src/main/recipes/auto/ensembles.ts';
import { select } from '../../src/main/recipes/auto/selection.ts';
import type { Model } from '../../src/main/recipes/recipe.ts';
import { subsetOf } from '../../src/main/recipes/trainingSet.ts';
import { UNWATCHED } from '../../src/shared/task.ts';
import { text } from '../../src/shared/text.ts';
import { mean, range } from '../../src/shared/vector.ts';

const targets = range(4000).map((sample) => sample % 2);
const truth = { targets, classCount: 2 };
const samples = range(targets.length);
const trainingSet = subsetOf({ ...truth, samples, groups: samples.map((sample) => sample >> 4), seed: 0 }, samples);
const splits = trainingSet.splits(5);
const heldOut = new HeldOut(trainingSet, splits);

/** Sees each class as a unit normal at ±`apart`, for which the true log odds are 2 × apart × what it sees. */
function observer(seed: number, apart: number, boldness = 1): Matrix {
  const random = new Random(seed);
  return softmax(
    fromRows(targets.map((target) => [0, boldness * 2 * apart * ((2 * target - 1) * apart + random.normal())])),
  );
}

async function member(name: string, outputs: Matrix, milliseconds: number, by = heldOut) {
  const predict = async (some: number[]) => takeRows(outputs, some);
  const model = { inputs: [], predict, findings: async () => ({}) } as unknown as Model;
  return { ...(await by.memberOf({ trials: splits.map(() => model), model }, milliseconds)), name };
}
const winners = (members: (Member & { name: string })[], limit = Infinity) =>
  heldOut.best(members, limit).members.map(({ name }) => name);

test("a blend finds Bayes's weights for independent observers, however bold each is", () => {
  const { weights } = fitBlend([observer(1, 1), observer(2, 0.7, 2), observer(3, 0.7, 0.8)], truth);
  for (const [at, expected] of [1, 0.5, 1.25].entries()) expect(Math.abs(weights[at] - expected)).toBeLessThan(0.15);
});

describe('the best ensemble', async () => {
  const [weak, good, best] = [
    await member('weak', observer(1, 0.5), 1),
    await member('good', observer(2, 1), 5),
    await member('best', observer(3, 1.4), 50),
  ];

  test('blends what helps, and leaves out what repeats another', () => {
    expect(winners([good, { ...good, name: 'twin' }, best])).toEqual(['good', 'best']);
  });

  test('keeps to the limit as a whole, or else is the quickest', () => {
    expect([50, 6, 5, 0.1].map((limit) => winners([weak, good, best], limit))).toEqual([
      ['best'],
      ['weak', 'good'],
      ['good'],
      ['weak'],
    ]);
  });

  test("counts a backbone's time once for both of its heads", () => {
    const heads = [good, best].map((head) => ({ ...head, backbone: 'backbone' }));
    expect(heldOut.best(heads, 50)).toMatchObject({ members: heads, milliseconds: 50 });
  });

  test('is chosen for each fold without that fold', async () => {
    // Right in the first fold alone, and there alone the other is wrong.
    const first = new Set(splits[0].test);
    const answers = (inFirst: number, elsewhere: number) =>
      softmax(fromRows(targets.map((target, at) => [0, (2 * target - 1) * (first.has(at) ? inFirst : elsewhere)])));
    const members = [await member('lucky', answers(9, 0), 1), await member('usual', answers(-9, 1), 1)];
    const [trial] = heldOut.trials(members, 1);
    expect(winners(members, 1)).toEqual(['lucky']);
    expect(likeliest(await trial.predict(splits[0].test))).toEqual(splits[0].test.map((at) => 1 - targets[at]));
  });
});

describe('a run', () => {
  /** What the lab's model is made of, and then the line's. */
  async function kept(slow: Matrix, binding = false) {
    const context = { samples: { backbones: [] }, budget: { left: 1 }, allowance: { milliseconds: 2, binding } };
    const members = [await member('quick', observer(2, 1), 1), await member('slow', slow, 100)];
    const entries = members.map((one) => ({ ...one, title: text(one.name, one.name) }));
    const { model, trials } = select(
      { heldOut, entries, settled: false, untried: [] },
      context as unknown as AutoContext,
    );
    expect(trials.map(({ forLine }) => !!forLine)).toEqual(splits.map(() => !!model.forLine));
    const models = model.forLine ? [model, model.forLine] : [model];
    return Promise.all(models.map(async ({ findings }) => (await findings(UNWATCHED)).chosen?.recipe));
  }

  test('keeps a slower model for the lab only where it is clearly better', async () => {
    expect(await kept(observer(3, 1.4))).toEqual(['quick + slow', 'quick']);
    expect(await kept(observer(3, 0.2))).toEqual(['quick']);
  });

  test('keeps only the quick one under a limit of its own', async () => {
    expect(await kept(observer(3, 1.4), true)).toEqual(['quick']);
  });
});

test('members are compared on no class that a fold did not teach', () => {
  const some = range(60);
  const labelled = { samples: some, groups: some.map((sample) => Math.floor(sample / 10)), classCount: 3, seed: 0 };
  const set = subsetOf({ ...labelled, targets: some.map((sample) => (sample < 5 ? 2 : sample % 2)) }, some);
  expect(new HeldOut(set, set.splits(5)).count).toBe(55);
});

describe('ridge on views', () => {
  test('gives the slope that the normal equation does', async () => {
    // x = ±1 has a deviation of 1, or 1.05 with the floor; y = 3x + 2.
    const xs = [-1, 1, -1, 1];
    const head = await fitViewRidge(
      xs.map((x) => [[x], [x]]),
      { targets: xs.map((x) => 3 * x + 2) },
    );
    const square = 4 / 1.05 ** 2;
    expect(head.apply(fromRows([[1]])).values[0]).toBeCloseTo(2 + (3 * square) / (square + 0.1), 5);
  });

  test('leans on no feature that the views move, though the plain samples would', async () => {
    const random = new Random(1);
    const some = targets.slice(0, 400);
    const plain = some.map((target) => [target + 0.2 * random.normal(), target]);
    const views = plain.map(([shape, light]) => [0, -3, 3].map((lamp) => [shape, light + lamp]));
    const head = await fitViewRidge(views, { targets: some, classCount: 2 });
    const dimmed = likeliest(head.apply(fromRows(plain.map(([shape, light]) => [shape, light - 2]))));
    expect(mean(dimmed.map((given, at) => Number(given === some[at])))).toBeGreaterThan(0.97);
  });
});
