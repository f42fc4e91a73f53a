import { describe, expect, test } from 'vitest';
import { fitTemperature } from '../../src/main/learn/calibration.ts';
import { kennardStone } from '../../src/main/learn/evaluation/kennardStone.ts';
import { classificationMetrics, regressionMetrics } from '../../src/main/learn/evaluation/metrics.ts';
import { searchGrid } from '../../src/main/learn/evaluation/search.ts';
import { splitOff } from '../../src/main/learn/evaluation/splits.ts';
import { takeExamples } from '../../src/main/learn/examples.ts';
import { fromRows, mapValues } from '../../src/main/learn/matrix.ts';
import { acrossGrid } from '../../src/main/learn/pipeline.ts';
import { LEARNERS, TRANSFORMS } from '../../src/main/learn/registry.ts';
import { cellsOf } from '../../src/main/learn/settings.ts';
import { range } from '../../src/shared/vector.ts';
import reference from '../reference/learners.json' with { type: 'json' };
import { widestGap } from './samples.ts';

const [rows, unseen] = [fromRows(reference.rows), fromRows(reference.unseen)];
const examplesFor = (target) => ({
  rows,
  targets: reference.targets[target],
  classCount: { two: 2, three: 3 }[target],
});
const examples = examplesFor('three');

/** Absolute, against scikit-learn or NumPy. */
const TOLERANCES = { logistic: 1e-6, tree: 1e-7, ridge: 1e-5, 'ls-svm': 1e-5, svm: 2e-3, knn: 5e-3, forest: 0.05 };

test.each(reference.learners)('$name on $target with $settings', ({ name, target, settings, outputs }) => {
  const ours = LEARNERS[name].fit(examplesFor(target), settings).predict(unseen);
  const tolerance = name === 'forest' && target === 'number' ? 0.25 : TOLERANCES[name];
  expect(widestGap(ours.values, outputs.flat())).toBeLessThan(tolerance);
});

test('a forest ranks features as scikit-learn does, by impurity and out of bag', () => {
  const { importance } = LEARNERS.forest.fit(examples, { balanced: false, trees: 2000, permutation: true }).insight;
  expect(widestGap(importance.impurity, reference.importance.impurity)).toBeLessThan(0.01);
  expect(widestGap(importance.permutation, reference.importance.permutation)).toBeLessThan(0.03);
});

describe('transforms', () => {
  test.each(['standardise', 'min-max'])('%s', (name) => {
    expect(widestGap(TRANSFORMS[name].fit(examples).apply(unseen).values, reference[name].flat())).toBeLessThan(1e-6);
  });

  test('PCA', () => {
    const { apply, insight } = TRANSFORMS.pca.fit(examples, { components: 3 });
    expect(widestGap(apply(unseen).values, reference.pca.outputs.flat())).toBeLessThan(1e-5);
    expect(widestGap(insight.loadings.flat(), reference.pca.loadings.flat())).toBeLessThan(1e-5);
    expect(widestGap(insight.explained.slice(0, 3), reference.pca.explained)).toBeLessThan(1e-6);
    expect(TRANSFORMS.pca.fit(examples, { variance: 0.7 }).apply(unseen).columns).toBe(
      reference.componentsFor70Percent,
    );
  });

  test('PCA of fewer rows than features', () => {
    const { apply } = TRANSFORMS.pca.fit(takeExamples(examples, range(4)), { components: 2 });
    expect(widestGap(apply(unseen).values, reference.widePca.flat())).toBeLessThan(1e-5);
  });

  test('LDA without shrinkage, up to the sign of each axis', () => {
    const { apply, insight } = TRANSFORMS.lda.fit(examples, { shrinkage: 0 });
    const ours = apply(unseen);
    const turned = mapValues(
      ours,
      (value, axis) => value * Math.sign(ours.values[axis] * reference.lda.outputs[0][axis]),
    );
    expect(widestGap(turned.values, reference.lda.outputs.flat())).toBeLessThan(1e-4);
    expect(widestGap(insight.explained, reference.lda.explained)).toBeLessThan(1e-5);
  });

  test("LDA shrinks by Ledoit and Wolf's estimate", () => {
    const outputs = (settings) => TRANSFORMS.lda.fit(examples, settings).apply(unseen).values;
    expect(widestGap(outputs({}), outputs({ shrinkage: reference.ldaShrinkage }))).toBeLessThan(1e-5);
    expect(widestGap(outputs({}), outputs({ shrinkage: 0 }))).toBeGreaterThan(0.01);
  });
});

test('Kennard-Stone', () => {
  expect(kennardStone(rows, 1 / 3).train).toEqual(reference.kennardStone);
});

test('a grid search of a whole pipeline', async () => {
  const splits = range(4).map((fold) =>
    splitOff(
      range(rows.rows).filter((row) => row % 4 === fold),
      rows.rows,
    ),
  );
  const transforms = [{ name: 'standardise' }, { name: 'pca', settings: { components: 3 } }];
  const cells = cellsOf({ c: [0.001, 0.1, 10], tolerance: [1e-8] });
  const { scores } = await searchGrid(
    acrossGrid({ transforms, learner: { name: 'logistic' } }, cells),
    examples,
    splits,
  );
  expect(widestGap(scores, reference.gridScores)).toBeLessThan(1e-12);
});

test('the temperature', () => {
  const { probabilities, labels, temperature } = reference.calibration;
  expect(fitTemperature(fromRows(probabilities), labels) / temperature).toBeCloseTo(1, 2);
});

test('classification metrics, with a class that is predicted but never present', () => {
  const { guesses, confusion, ...figures } = reference.classification;
  const ours = classificationMetrics(examples.targets, guesses, 4);
  expect(ours.confusion).toEqual(confusion);
  for (const [name, figure] of Object.entries(figures)) expect(ours[name], name).toBeCloseTo(figure, 12);
});

test('regression metrics', () => {
  const { truth, estimates, rmse, r2 } = reference.regression;
  expect(regressionMetrics(truth, estimates)).toEqual({ rmse: expect.closeTo(rmse, 6), r2: expect.closeTo(r2, 6) });
});
