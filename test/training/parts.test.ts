// Every leaf and shoot here is simulated.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { runJson } from '../../src/main/cli/runLines.ts';
import { inspectionOperations } from '../../src/main/inspection/operations.ts';
import { readSpecification } from '../../src/main/inspection/specifications.ts';
import { exportBundle } from '../../src/main/models/bundles.ts';
import { predict } from '../../src/main/models/predict.ts';
import { requestSchema } from '../../src/main/training/request.ts';
import { repeat, train } from '../../src/main/training/train.ts';
import { encodePicture } from '../../src/main/vision/encode.ts';
import { measure } from '../../src/main/vision/measure.ts';
import { scaledPicture } from '../../src/main/vision/scaled.ts';
import { inputOf } from '../../src/main/workspace/operation.ts';
import { areaOf as areaWithin } from '../../src/shared/geometry/polygon.ts';
import { UNWATCHED } from '../../src/shared/task.ts';
import { mean, range, sum } from '../../src/shared/vector.ts';
import { folderOf } from '../exchange/lab.ts';
import { openSite } from '../exchange/package/site.ts';
import { scratchFolder } from '../support/scratch.ts';
import { addShoots, SHOOT_PARTS, shootsProject, simulatedShoots } from '../support/shoots.ts';

/** Some 600 steps. */
const BRIEF = requestSchema.parse({ recipe: 'auto', settings: { minutes: 1 } });

async function trainedShoots() {
  const { workspace, project } = await shootsProject(scratchFolder(), 10);
  const context = { workspace, operatorId: null, windowId: null, ...UNWATCHED };
  const run = await train(context, project.id, BRIEF);
  const out = scratchFolder();
  const { manifest } = await exportBundle(workspace, { projectId: project.id, out });
  const perform = (name, input) =>
    inspectionOperations[name].run(context, inputOf(inspectionOperations[name], { projectId: project.id, ...input }));
  return { workspace, project, context, run, out, manifest, perform };
}

describe('fresh shoots with parts and no labels', () => {
  let lab: Awaited<ReturnType<typeof trainedShoots>>;
  beforeAll(async () => {
    lab = await trainedShoots();
  }, 180_000);

  async function partsIn(picture) {
    const file = join(scratchFolder(), 'shoots.png');
    writeFileSync(file, await encodePicture(picture, 'png'));
    return (await predict(lab.out, [file], {}, UNWATCHED))[0].objects;
  }

  test('the run learns the parts alone, and scores them on pictures that it had not seen', () => {
    expect(runJson(lab.run)).toMatchObject({
      recipe: 'finder',
      parts: { pieces: 60, heldOut: 12, splitBy: 'capture', classes: SHOOT_PARTS.map((name) => ({ name })) },
    });
  });

  test("predict gives each unseen shoot its parts' shares", async () => {
    const { picture, shoots } = simulatedShoots(100);
    const objects = await partsIn(picture);
    expect(objects).toHaveLength(shoots.length);
    const errors = shoots.flatMap(({ region, parts }) => {
      const { x, y } = measure(region);
      const found = objects.find((one) => Math.hypot(one.x - x, one.y - y) < 5);
      expect(found?.parts?.map((part) => part.class)).toEqual(SHOOT_PARTS);
      return SHOOT_PARTS.map((name, kind) => {
        const area = parts.reduce((all, part) => all + (part.name === name ? part.region.area : 0), 0);
        return Math.abs((found?.parts?.[kind].share ?? 0) - area / region.area);
      });
    });
    // Giving every shoot the mean shares would be off by 0.25.
    expect(mean(errors)).toBeLessThan(0.1);
  });

  test('at twice the resolution the shares stay and the lengths double', async () => {
    const { picture } = simulatedShoots(101);
    const [plain, doubled] = [
      await partsIn(picture),
      await partsIn(scaledPicture(picture, { x: 0, y: 0, ...picture }, 0.5)),
    ];
    const leaves = (objects, figure) => mean(objects.map(({ parts }) => parts[1][figure]));
    expect(leaves(doubled, 'share')).toBeCloseTo(leaves(plain, 'share'), 1);
    expect(leaves(doubled, 'length') / leaves(plain, 'length')).toBeCloseTo(2, 0);
  });

  test('a sorter that would part the shoots refuses the bundle', () => {
    expect(lab.manifest).toMatchObject({ formatVersion: 3, segmentation: { branched: true } });
  });

  test('a repeated run has the same network', async () => {
    expect((await repeat(lab.context, lab.run.id)).manifest.parts).toEqual(lab.manifest.parts);
  });

  test('a bundle that came alone gives its parts on Inspect', async () => {
    const site = openSite();
    await site.run('bundle.import', { path: lab.out });
    await site.run('methods.release');
    const { picture } = simulatedShoots(102);
    const paths = [folderOf({ 'shoots.png': await encodePicture(picture, 'png') })];
    const { parts } = await site.run('inspection.run', { lot: 'L', paths });
    const objects = await partsIn(picture);
    expect(parts.map(({ count }) => count.value)).toEqual(
      SHOOT_PARTS.map((_, kind) => expect.closeTo(mean(objects.map((one) => Number(one.parts?.[kind].count))))),
    );

    const drawn = await site.run('inspection.portion', { captureId: 1 });
    const whole = sum(drawn.marks.map(({ outline }) => areaWithin(outline)));
    expect(drawn.parts.map(({ name, outline }) => [name, areaWithin(outline) / whole])).toEqual(
      SHOOT_PARTS.map((name, kind) => [name, expect.closeTo(parts[kind].share.value, 1.5)]),
    );
    expect((await site.run('line.try', { runId: 1 })).parts).toEqual(drawn.parts);
    const { id } = await site.run('reports.issue', { lotId: 1, lab: 'Lab', inspector: 'Li' });
    const { legend } = (await site.run('reports.get', { id })).findings;
    expect(legend.map(({ name }) => name)).toEqual(expect.arrayContaining([...SHOOT_PARTS]));
  });

  test("a lot's parts are held to a specification", async () => {
    const { workspace, project, perform } = lab;
    const shoots = await addShoots(
      workspace,
      project,
      range(2).map((seed) => 200 + seed),
      { lot: 'SIM-1' },
    );
    const areaOf = (regions) => regions.reduce((all, { region }) => all + region.area, 0);
    const leafShare =
      areaOf(shoots.flatMap(({ parts }) => parts.filter(({ name }) => name === 'leaf'))) / areaOf(shoots);
    const file = join(scratchFolder(), 'buyer.yaml');
    const specification = (limits: string) => {
      writeFileSync(file, `limits: [${limits}]`);
      return readSpecification(workspace, project.id, file);
    };
    await expect(specification('{ of: part, part: leaf, max: 5 }')).rejects.toThrow(/fraction of 1/);
    await expect(specification('{ of: part, part: root, max: 0.1 }')).rejects.toThrow(/bud, leaf, stalk/);
    const limits = '{ of: part, part: leaf, max: 0.2 }, { of: part, part: bud, measure: length, max: 60 }';
    await perform('specifications.save', await specification(limits));
    await perform('methods.release', { runId: lab.run.id });
    const inspection = await perform('inspection.run', { lot: 'SIM-1', specification: 'buyer' });
    expect(inspection.parts[1].share.value).toBeCloseTo(leafShare, 1);
    expect(inspection.limits).toMatchObject([
      { name: { en: 'leaf, share of the area' }, allowed: { en: '≤ 20%' }, verdict: 'reject' },
      { name: { en: 'bud, length' }, allowed: { en: '≤ 60 mm' }, verdict: 'accept' },
    ]);
  });
});
