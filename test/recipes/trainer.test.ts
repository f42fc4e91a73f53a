import { expect, test } from 'vitest';
import { runFold } from '../../src/main/learn/evaluation/fold.ts';
import { matrix } from '../../src/main/learn/matrix.ts';
import { tableTrainer } from '../../src/main/recipes/composed/trainer.ts';
import { subsetOf } from '../../src/main/recipes/trainingSet.ts';
import { UNWATCHED } from '../../src/shared/task.ts';
import { range } from '../../src/shared/vector.ts';

test('a sample has one vote among nearest neighbours, however many copies in other light it has', async () => {
  const rows = matrix(6, 1, [0, 10, 11, 1, 1.1, 12]);
  const varied = { rows: matrix(3, 1, [0.01, 0.02, 0.03]), owners: [0, 0, 0] };
  const table = { inputs: [], features: [], rows, patches: 1, varied };
  const method = { projection: 'none', learners: [{ name: 'knn', settings: { k: 3 } }], folds: 2, studies: [] };
  const samples = range(6);
  const labelled = { samples, targets: [0, 0, 0, 1, 1, 1], groups: samples.map(() => 0), classCount: 2, seed: 0 };

  const model = await tableTrainer(table, method, runFold).fit(subsetOf(labelled, samples), UNWATCHED);
  expect((await model.predict([0])).values[1]).toBeCloseTo(2 / 3, 1);
});
