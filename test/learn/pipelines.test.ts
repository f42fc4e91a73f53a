import { expect, test } from 'vitest';
import { lackedBy } from '../../src/main/graph/runtimes.ts';
import { learningCurve, validationCurve } from '../../src/main/learn/evaluation/curves.ts';
import { runFold } from '../../src/main/learn/evaluation/fold.ts';
import { crossValidate, searchGrid } from '../../src/main/learn/evaluation/search.ts';
import { bandsOf, stratifiedFolds } from '../../src/main/learn/evaluation/splits.ts';
import { takeExamples } from '../../src/main/learn/examples.ts';
import { mapValues, takeRows } from '../../src/main/learn/matrix.ts';
import { acrossGrid, acrossTransform, fitPipeline } from '../../src/main/learn/pipeline.ts';
import { LEARNERS, TRANSFORMS } from '../../src/main/learn/registry.ts';
import { cellsOf } from '../../src/main/learn/settings.ts';
import { range } from '../../src/shared/vector.ts';
import { lacksPython } from '../support/needs.ts';
import { expectInOtherRuntimes } from '../support/runtimes.ts';
import { clouds, exported, runExported, scores, widestGap } from './samples.ts';

const pipelineOf = (transforms, name, settings = {}) => ({
  transforms: transforms.map((transform) => ({ name: transform })),
  learner: { name, settings },
});

/** Whole numbers far from zero, like sizes in pixels: full of ties, and hard on float32. */
function inPixels(examples) {
  return { ...examples, rows: mapValues(examples.rows, (value, column) => 500 * column + Math.round(2 * value)) };
}

const [graded, unseen] = [inPixels(clouds(300, 6, 3, 1, 0.7)), inPixels(clouds(500, 6, 3, 2, 0.7)).rows];
const everyKind = [
  ...Object.keys(LEARNERS).map((name) => pipelineOf(['standardise'], name)),
  ...Object.keys(TRANSFORMS).map((name) => pipelineOf([name], 'knn')),
  pipelineOf(['standardise'], 'svm', { kernel: 'linear' }),
  pipelineOf(['standardise'], 'svm', { c: 100, relativeGamma: 0.1 }),
  { ...pipelineOf(['min-max'], 'forest'), temperature: 2.5 },
].map((pipeline) => {
  const numeric = !LEARNERS[pipeline.learner.name].learns.includes('classes');
  const model = fitPipeline(pipeline, numeric ? { ...graded, classCount: undefined } : graded);
  return { name: JSON.stringify(pipeline), model, outputs: model.predict(unseen) };
});

test.each(everyKind)('ONNX Runtime agrees with $name on tied, whole-numbered features', async ({ model, outputs }) => {
  expect(widestGap((await runExported(model, unseen, outputs.columns)).values, outputs.values)).toBeLessThan(1e-3);
});

test.skipIf(lacksPython('openvino'))("every kind of graph gives the same in sorters' runtimes", () => {
  const rows = { data: Float32Array.from(unseen.values), dims: [unseen.rows, unseen.columns] };
  const trials = everyKind.map(({ name, model, outputs }) => ({
    name,
    model: exported(model, unseen.columns, outputs.columns),
    inputs: { rows },
    outputs: { outputs: outputs.values },
  }));
  expectInOtherRuntimes(trials, 1e-3);
  // Only the nearest neighbours need an operator that RKNN lacks.
  for (const { name, model } of trials) expect(lackedBy('rknn', model)).toEqual(name.includes('knn') ? ['TopK'] : []);
});

test('a fold gives what fresh pipelines give on its training rows alone, whatever the candidates share', () => {
  const examples = clouds(90, 6, 3);
  const [split] = stratifiedFolds(examples.targets, 3);
  const sweep = acrossTransform(pipelineOf(['standardise', 'pca'], 'knn'), 'pca', cellsOf({ components: [1, 3] }));
  const candidates = [
    ...sweep.flatMap((pipeline) => acrossGrid(pipeline, cellsOf({ k: [3, 1] }))),
    { ...pipelineOf(['standardise', 'select'], 'forest'), seed: 4, temperature: 2 },
    pipelineOf(['standardise', 'lda'], 'ls-svm'),
  ];
  runFold(structuredClone({ candidates, examples, split })).forEach((outputs, candidate) => {
    const model = fitPipeline(candidates[candidate], takeExamples(examples, split.train));
    expect(widestGap(outputs.values, model.predict(takeRows(examples.rows, split.test)).values)).toBeLessThan(1e-9);
  });
});

test('on noise, steps that see labels still score chance', async () => {
  const noise = clouds(120, 150, 2, 1, 0);
  const candidates = [pipelineOf(['lda'], 'knn'), pipelineOf(['select'], 'svm')];
  for (const { score } of await crossValidate(candidates, noise, stratifiedFolds(noise.targets, 4))) {
    expect(Math.abs(score - 0.5)).toBeLessThan(0.13);
  }
});

test('a search softens an overconfident winner, and scores a numeric target by R²', async () => {
  const rash = acrossGrid(pipelineOf([], 'knn'), [{ k: 1 }]);
  expect((await searchGrid(rash, graded, stratifiedFolds(graded.targets, 3))).best.temperature).toBeGreaterThan(3);
  const numeric = scores(100);
  const search = await searchGrid(
    acrossGrid(pipelineOf([], 'ridge')),
    numeric,
    stratifiedFolds(bandsOf(numeric.targets), 4),
  );
  expect(search.scores[search.bestIndex]).toBeGreaterThan(0.98);
  expect(search.best.learner.settings.alpha).toBeLessThan(10);
});

test('curves show a deep tree memorising, and more samples helping', async () => {
  const splits = stratifiedFolds(graded.targets, 3);
  const depths = acrossGrid(pipelineOf([], 'tree'), cellsOf({ depth: [1, 30], leaf: [1] }));
  const [shallow, deep] = await validationCurve(depths, graded, splits);
  expect(shallow.training).toBeLessThan(0.67);
  expect(deep.training).toBe(1);
  expect(deep.validation).toBe((await crossValidate(depths, graded, splits))[1].score);
  const curve = await learningCurve(pipelineOf(['standardise'], 'logistic'), graded, splits);
  expect(curve.map(({ samples }) => samples)).toEqual(
    range(5).map((point) => expect.closeTo([20, 50, 100, 150, 200][point], -1)),
  );
  expect(curve[4].validation).toBeGreaterThan(curve[0].validation);
});
