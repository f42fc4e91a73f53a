import { describe, expect, test } from 'vitest';
import { fitBlend } from '../../src/main/learn/blend.ts';
import { fromRows, type Matrix } from '../../src/main/learn/matrix.ts';
import { softmax } from '../../src/main/learn/probabilities.ts';
import { Random } from '../../src/main/learn/random.ts';
import { bestEnsemble } from '../../src/main/recipes/auto/ensembles.ts';
import { type Validated, type Validation, validationOf } from '../../src/main/recipes/auto/validate.ts';
import { subsetOf } from '../../src/main/recipes/trainingSet.ts';
import { pick, range } from '../../src/shared/vector.ts';

const targets = range(4000).map((sample) => sample % 2);
const truth = { targets, classCount: 2 };
const validation = { truth } as Validation;

/** Sees each class as a unit normal at ±`apart`, for which the true log odds are 2 × apart × what it sees. */
function observer(seed: number, apart: number, boldness = 1): Matrix {
  const random = new Random(seed);
  return softmax(
    fromRows(targets.map((target) => [0, boldness * 2 * apart * ((2 * target - 1) * apart + random.normal())])),
  );
}

const entry = (name: string, outputs: Matrix, milliseconds: number, original?: Validated) =>
  ({ candidate: { name, copyOf: original?.candidate }, outputs, milliseconds }) as Validated;
const winners = (entries: Validated[], limit = Infinity) =>
  bestEnsemble(entries, validation, limit).members.map(({ candidate }) => candidate.name);

test("a blend finds Bayes's weights for independent observers, however bold each is", () => {
  const { weights } = fitBlend([observer(1, 1), observer(2, 0.7, 2), observer(3, 0.7, 0.8)], truth);
  for (const [at, expected] of [1, 0.5, 1.25].entries()) expect(Math.abs(weights[at] - expected)).toBeLessThan(0.15);
});

describe('the best ensemble', () => {
  const [weak, good, best] = [
    entry('weak', observer(1, 0.5), 1),
    entry('good', observer(2, 1), 5),
    entry('best', observer(3, 1.4), 50),
  ];

  test('blends what helps, and leaves out what repeats another', () => {
    expect(winners([good, entry('twin', good.outputs, 5), best])).toEqual(['good', 'best']);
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
    const heads = [good, best].map((head) => ({ ...head, candidate: { ...head.candidate, backbone: 'backbone' } }));
    expect(bestEnsemble(heads, validation, 50)).toMatchObject({ members: heads, milliseconds: 50 });
  });

  test('takes int8 only if it scores no lower than its original', () => {
    const withCopy = (outputs: Matrix) => winners([weak, best, entry('int8', outputs, 30, best)], 30);
    expect([withCopy(best.outputs), withCopy(observer(3, 1.3))]).toEqual([['int8'], ['weak']]);
  });
});

test('validation keeps lots whole, and scores no class that it did not train on', () => {
  const samples = range(60);
  const groups = samples.map((sample) => Math.floor(sample / 10));
  const labels = samples.map((sample) => (sample < 5 ? 2 : sample % 2));
  const { splits, truth } = validationOf(
    subsetOf({ samples, groups, targets: labels, classCount: 3, seed: 0 }, samples),
    false,
  );
  expect(truth.targets).toHaveLength(55);
  for (const { train, test } of splits)
    expect(new Set(pick(groups, train)).isDisjointFrom(new Set(pick(groups, test)))).toBe(true);
});
