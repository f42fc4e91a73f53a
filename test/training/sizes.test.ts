import { expect, test } from 'vitest';
import { atMost, subsetOf } from '../../src/main/recipes/trainingSet.ts';
import { range } from '../../src/shared/vector.ts';
import { simulatedProject } from './projects.ts';

test('four labels, one of them alone in its class, train with a warning; three do not', async () => {
  const { workspace, train, classIds } = await simulatedProject('tobacco-leaf', 4);
  workspace.run('UPDATE objects SET class_id = iif(id = 1, ?, ?)', ...classIds);
  for (const recipe of ['tea-shape', 'tea-grade', 'tobacco-position']) {
    const { report } = await train({ recipe, settings: { side: 16 } });
    expect(report.warnings.map(({ en }) => en)).toContainEqual(expect.stringMatching(/Only one object holds upper/));
  }
  workspace.run('UPDATE objects SET class_id = NULL WHERE id = 2');
  await expect(async () => train({ recipe: 'tea-shape' })).rejects.toThrow(/at least 4 labelled pieces.*have 3 in 2/);
});

test('a training set that is too long keeps its rare class whole', () => {
  const samples = range(1000);
  const targets = samples.map((sample) => Number(sample % 100 === 0));
  const { targets: kept, samples: own } = atMost(
    100,
    subsetOf({ samples, targets, groups: samples, classCount: 2, seed: 0 }, samples),
  );
  expect([kept.length, kept.filter(Boolean).length]).toEqual([60, 10]);
  expect(kept).toEqual(own.map((sample) => targets[sample]));
});
