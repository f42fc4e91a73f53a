import { expect, test } from 'vitest';
import { renderScene, SCENES } from '../../src/main/devices/simulated/scenes.ts';
import { addCapture } from '../../src/main/store/captures.ts';
import { ingestPicture } from '../../src/main/store/ingest.ts';
import { layerMaps } from '../../src/main/training/networks/layerMaps.ts';
import { requestSchema } from '../../src/main/training/request.ts';
import { train } from '../../src/main/training/train.ts';
import { decodePicture } from '../../src/main/vision/decode.ts';
import { encodePicture } from '../../src/main/vision/encode.ts';
import { createProject } from '../../src/main/workspace/projects.ts';
import { Workspace } from '../../src/main/workspace/workspace.ts';
import { UNWATCHED } from '../../src/shared/task.ts';
import { scratchFolder } from '../support/scratch.ts';

const pictureAt = (url: string) => decodePicture(Buffer.from(url.split(',')[1], 'base64'));

test("a network's run shows each layer's maps for any of its samples, and another kind of run shows none", async () => {
  const workspace = new Workspace(scratchFolder(), { create: true });
  const project = createProject(workspace, {
    name: 'shoots',
    template: 'fresh-shoot',
    subject: 'single',
    simulated: true,
  });
  for (let seed = 0; seed < 20; seed++) {
    const classes = [SCENES['fresh-shoot'].classes[seed % 2]];
    const { picture } = renderScene('fresh-shoot', { seed, classes, size: { width: 240, height: 180 } });
    const { objects, ...stored } = await ingestPicture(workspace, project, await encodePicture(picture, 'png'));
    const label = { classId: project.classes[seed % 2].id, source: 'simulation' } as const;
    const labelled = objects.map((object) => ({ ...object, label }));
    addCapture(workspace, {
      ...stored,
      projectId: project.id,
      name: `${seed}.png`,
      source: 'simulated',
      objects: labelled,
    });
  }
  const runOf = async (request: object) =>
    (await train({ ...UNWATCHED, workspace, operatorId: null }, project.id, requestSchema.parse(request))).id;

  const runId = await runOf({ recipe: 'fresh-shoot', settings: { epochs: 1, copies: 1 } });
  const [first, second] = [await layerMaps(workspace, runId, 0), await layerMaps(workspace, runId, 1)];
  if (!first || !second) throw new Error('The run has no maps');
  expect(first.layers.map(({ name }) => name)).toEqual(['input', 'C1', 'S2', 'C3', 'S4', 'C5', 'F6']);
  expect(await pictureAt(first.crop)).toMatchObject({ width: 95, height: 95 });
  expect(await pictureAt(first.layers[1].strip)).toMatchObject({ width: 46, height: 6 * 46 });
  expect(first.layers[1].strip).not.toBe(second.layers[1].strip);
  expect(first.probabilities[0] + first.probabilities[1]).toBeCloseTo(1);
  await expect(layerMaps(workspace, runId, 20)).rejects.toThrow('sample');

  // Shoots are long, so this network sees them level, in a crop of their own proportions.
  const level = await layerMaps(
    workspace,
    await runOf({ recipe: 'compact-cnn', settings: { side: 64, epochs: 1 } }),
    0,
  );
  const { width, height } = await pictureAt(level?.crop as string);
  expect(width / height).toBeGreaterThan(1.2);
  expect(level?.layers[0]).toMatchObject({ name: 'stem', count: 32, width: width / 4, height: height / 4 });

  expect(await layerMaps(workspace, await runOf({ recipe: 'tea-shape', protocol: 'none' }), 0)).toBeNull();
  workspace.close();
});
