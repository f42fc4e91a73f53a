import { expect, test } from 'vitest';
import { range } from '../../src/shared/vector.ts';
import { fileOf, openBench } from '../panel/bench.ts';
import { releasedWorkspace, SCALE, saved, scene } from './pieces.ts';

test('a kind that was never learned counts as foreign matter, can be limited, and can be overruled', async () => {
  const { workspace, project } = await releasedWorkspace();
  const { run } = openBench(workspace);
  const scenes = range(5).map((at) => scene(200 + at, { classes: ['leaf', 'stalk', 'bud'], lot: 50 }));
  const truth = scenes.flatMap(({ pieces }) => pieces);
  const shareOf = (name: string) => truth.filter(({ className }) => className === name).length / truth.length;
  const inspect = async (max: number, paths: string[] = []) => {
    const specification = fileOf(JSON.stringify({ limits: [{ of: 'foreign', max }] }), 'buyer.json');
    return run('inspection.run', { projectId: project.id, lot: 'A', mmPerPixel: SCALE, paths, specification });
  };

  const lot = await inspect(0.05, await Promise.all(scenes.map(({ picture }) => saved(picture))));
  expect(lot).toMatchObject({ verdict: 'reject', pieces: truth.length });
  const shares = [...lot.classes, lot.foreign].map(({ byCount }) => byCount.share);
  for (const [at, name] of ['leaf', 'stalk', 'bud'].entries()) expect(shares[at]).toBeCloseTo(shareOf(name), 1);
  expect(shares[0] + shares[1] + shares[2]).toBeCloseTo(1, 9);
  expect((await inspect(0.7)).verdict).toBe('accept');

  const [{ captureId }] = lot.portions;
  const { x, y, classId } = (await run('inspection.portion', { captureId })).marks.find(({ unknown }) => unknown);
  expect(classId).toBeNull();
  await run('inspection.overrule', { captureId, x, y, classId: project.classes[0].id });
  const after = await inspect(0.05);
  expect([after.foreign.count, after.classes[0].count]).toEqual([lot.foreign.count - 1, lot.classes[0].count + 1]);
});
