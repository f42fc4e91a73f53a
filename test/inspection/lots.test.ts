// What only a lot's pictures together can show. Every lot here is simulated.
import { expect, test } from 'vitest';
import { renderScene } from '../../src/main/devices/simulated/scenes.ts';
import { addCapture } from '../../src/main/store/captures.ts';
import { ingestPicture } from '../../src/main/store/ingest.ts';
import { encodePicture } from '../../src/main/vision/encode.ts';
import type { Picture } from '../../src/main/vision/picture.ts';
import { ensureLot } from '../../src/main/workspace/lots.ts';
import { createProject } from '../../src/main/workspace/projects.ts';
import type { Workspace } from '../../src/main/workspace/workspace.ts';
import { range } from '../../src/shared/vector.ts';
import { openBench } from '../panel/bench.ts';
import { QUICK_RECIPE } from '../panel/trays.ts';
import { releasedWorkspace, scene } from './pieces.ts';

type Project = ReturnType<typeof createProject>;

async function add(workspace: Workspace, project: Project, picture: Picture, name: string, classId?: number) {
  const { objects, ...stored } = await ingestPicture(workspace, project, await encodePicture(picture, 'png'));
  const label = classId === undefined ? undefined : ({ classId, source: 'simulation' } as const);
  addCapture(workspace, {
    ...stored,
    ...{ projectId: project.id, name, source: 'simulated', lotId: ensureLot(workspace, name.split('/')[0]) },
    objects: objects.map((object) => ({ ...object, label })),
  });
}

test('a picture that was imported under two names counts once', async () => {
  const { workspace, project } = await releasedWorkspace();
  const { picture, pieces } = scene(100);
  for (const name of ['A/first.png', 'A/copy.png']) await add(workspace, project, picture, name);
  expect(await openBench(workspace).run('inspection.run', { projectId: project.id, lot: 'A' })).toMatchObject({
    pieces: pieces.length,
    portions: [{ name: 'A/first.png' }],
  });
});

test('single pieces that could each be a small one are refused as a lot', async () => {
  const { workspace, run } = openBench();
  const project = createProject(workspace, { name: 'leaves', template: 'tobacco-position', simulated: true });
  const leaf = (seed: number, width: number) =>
    renderScene('tobacco-leaf', { seed, size: { width, height: width / 2 } }).picture;
  for (const seed of range(16))
    await add(
      workspace,
      project,
      leaf(seed, seed % 2 ? 320 : 400),
      `T${seed >> 2}/${seed}`,
      project.classes[seed % 2].id,
    );
  await run('training.train', { projectId: project.id, ...QUICK_RECIPE });
  await run('methods.release', { projectId: project.id });
  const inspect = async (lot: string, width: number) => {
    for (const seed of range(12)) await add(workspace, project, leaf(100 + seed, width), `${lot}/${seed}`);
    return run('inspection.run', { projectId: project.id, lot });
  };
  expect(await inspect('USUAL', 320)).toMatchObject({ verdict: null, pieces: 12 });
  expect(await inspect('FAR', 140)).toMatchObject({
    verdict: 'cannot-judge',
    reasons: expect.arrayContaining([
      expect.objectContaining({ en: expect.stringMatching(/^FAR\/0 and 11 more: The pieces are far/) }),
    ]),
  });
});
