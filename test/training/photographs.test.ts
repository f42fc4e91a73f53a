import { globSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { withBundle } from '../../src/main/bundle/open.ts';
import { runBundle } from '../../src/main/models/bundles.ts';
import { requestSchema } from '../../src/main/training/request.ts';
import { headlineOf } from '../../src/main/training/scores.ts';
import { train } from '../../src/main/training/train.ts';
import { decodePicture } from '../../src/main/vision/decode.ts';
import { folderOf, openLab } from '../exchange/lab.ts';
import { lacksShared, shared } from '../support/needs.ts';
import { repainted } from '../vision/drawing.ts';

/** Every `step`-th photograph of a public set, in a project with its classes and lots. */
async function importEvery(step: number, set: string, subject: 'single' | 'whole') {
  const [header, ...rows] = readFileSync(shared('data', set, 'labels.csv'), 'utf8')
    .trim()
    .split(/\r?\n/);
  const taken = rows.filter((_, at) => at % step === 0);
  const files = taken.map((row) => row.split(',')[0]).map((file) => [file, readFileSync(shared('data', set, file))]);
  const lab = openLab();
  await lab.import(folderOf({ ...Object.fromEntries(files), 'labels.csv': [header, ...taken].join('\n') }), {
    subject,
  });
  return lab;
}

describe.skipIf(lacksShared())('on real photographs', () => {
  // They score 85% of two classes and 60% of four.
  test.each([
    { set: 'coffee-beans', subject: 'single', step: 6, recipe: 'tobacco-position', least: 0.78 },
    { set: 'tea-leaf-age', subject: 'whole', step: 5, recipe: 'tea-grade', least: 0.5 },
  ] as const)('$recipe tells the classes of $set on unseen lots', { timeout: 120_000 }, async (entry) => {
    const lab = await importEvery(entry.step, entry.set, entry.subject);
    const run = () => train(lab.context, lab.project().id, requestSchema.parse({ recipe: entry.recipe }));
    const { evaluation, manifest } = await run();
    expect(evaluation.unit).toBe('lot');
    expect(headlineOf(evaluation, false).balancedAccuracy).toBeGreaterThan(entry.least);

    // The first run read the crops that import kept. This one decodes the pictures.
    rmSync(join(lab.workspace.folder, 'cache'), { recursive: true });
    expect((await run()).manifest.sha256).toBe(manifest.sha256);
  });

  test('repainting the background of real beans changes hardly any class', { timeout: 120_000 }, async () => {
    const lab = await importEvery(6, 'coffee-beans', 'single');
    const files = globSync(shared('data', 'coffee-beans', '*', '*')).sort();
    const beans = await Promise.all(
      files.filter((_, at) => at % 45 === 1).map((file) => decodePicture(readFileSync(file))),
    );
    for (const recipe of ['tea-shape', 'tea-grade', 'tobacco-position']) {
      const request = requestSchema.parse({ recipe, protocol: 'none', settings: { studies: [] } });
      const changed = await withBundle(
        runBundle(lab.workspace, await train(lab.context, lab.project().id, request)),
        async ({ classify }) => {
          let count = 0;
          for (const bean of beans) {
            const [before] = await classify(bean);
            const [after] = await classify(repainted(bean, before.region, [255, 255, 255]));
            count += Number(after.classIndex !== before.classIndex || after.unknown !== before.unknown);
          }
          return count;
        },
      );
      // The outline moves by a pixel or so, which tips a bean that lies between the classes.
      expect(changed, recipe).toBeLessThanOrEqual(2);
    }
  });
});
