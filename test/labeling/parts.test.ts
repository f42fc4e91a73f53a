import { expect, test } from 'vitest';
import { Random } from '../../src/main/learn/random.ts';
import { listParts } from '../../src/main/store/parts.ts';
import { regionOf } from '../../src/main/vision/outlines.ts';
import { partAt } from '../../src/main/vision/partAt.ts';
import { measureParts, partsByPiece } from '../../src/main/vision/parts.ts';
import { boxRegion } from '../../src/main/vision/region.ts';
import { strokeRegion } from '../../src/main/vision/stroke.ts';
import { boxOutline } from '../../src/shared/geometry/outline.ts';
import { areaOf } from '../../src/shared/geometry/polygon.ts';
import { ellipse, FRAME, likeness, photograph } from '../vision/drawing.ts';
import { openProject } from './project.ts';

const box = (x, y, width, height) => boxOutline({ x, y, width, height });

/** One drawn piece of 60 × 40 pixels, and the classes of part `spot` and `hole`. */
async function openLeaf() {
  const lab = await openProject([]);
  const { run, projectId, captureId, workspace } = lab;
  const [leaf] = await run('objects.draw', { captureId, outline: box(20, 20, 60, 40) });
  const spot = await run('partClasses.add', { projectId, name: 'spot' });
  const hole = await run('partClasses.add', { projectId, name: 'hole' });
  return {
    ...lab,
    leaf,
    spot,
    hole,
    draw: (outline, partClassId = spot, more = {}) => run('parts.draw', { captureId, partClassId, outline, ...more }),
    paint: (points, more = {}) => {
      const stroke = points.map(([x, y]) => ({ x, y }));
      return run('parts.paint', { captureId, partClassId: spot, stroke, radius: 5, erases: false, ...more });
    },
    areas: () => listParts(workspace, captureId).map(({ outline }) => areaOf(outline)),
  };
}

test('a part is no object, outlasts its piece, and is undone', async () => {
  const { run, draw, areas, objects, leaf, captureId, projectId } = await openLeaf();
  await draw(box(30, 30, 10, 10));
  await run('objects.reshape', { captureId, id: leaf, outline: box(20, 20, 50, 40) });
  await run('segmentation.apply', { captureId, segmentation: {} });
  expect([objects().length, areas()]).toEqual([1, [100]]);
  const { edits } = await run('history.list', { projectId, captureId });
  const drawn = edits.find(({ words }) => words.en === 'Drew a part');
  await run('history.move', { projectId, id: drawn?.id ?? 0, to: 'undone' });
  expect(areas()).toEqual([]);
});

test('a part off every piece is refused, and one that is sent twice is added once', async () => {
  const { draw, areas, spot } = await openLeaf();
  await expect(draw(box(100, 100, 5, 5))).rejects.toThrow(/must lie on a piece/);
  const first = await draw(box(30, 30, 10, 10));
  expect(await draw(box(30, 30, 10, 10), spot, { madeAt: new Date().toISOString() })).toEqual(first);
  expect(areas()).toEqual([100]);
});

test('the brush keeps to the piece, adds to the part that it begins in, and takes from the others', async () => {
  const { run, paint, areas, hole, projectId } = await openLeaf();
  await paint([
    [40, 0],
    [40, 90],
  ]);
  expect(areas()).toEqual([10 * 40]);
  await paint([
    [41, 25],
    [41, 10],
    [50, 10],
    [50, 90],
  ]);
  expect(areas()).toEqual([20 * 40]);
  await paint(
    [
      [0, 40],
      [100, 40],
    ],
    { partClassId: hole },
  );
  expect(areas()).toEqual([20 * 15, 20 * 15, 60 * 10]);
  await paint(
    [
      [0, 25],
      [100, 25],
    ],
    { erases: true },
  );
  expect(areas()).toEqual([20 * 15, 60 * 10, 20 * 5]);
  await run('history.undo', { projectId });
  expect(areas()).toEqual([20 * 15, 20 * 15, 60 * 10]);
});

test('parts are cut, merged within a class, and go and return with their class', async () => {
  const { run, draw, areas, spot, hole, captureId, projectId } = await openLeaf();
  const ids = await draw(box(30, 30, 20, 10));
  const halves = await run('parts.cut', {
    captureId,
    ids,
    stroke: [
      { x: 40, y: 0 },
      { x: 40, y: 90 },
    ],
  });
  await expect(run('parts.delete', { captureId, ids })).rejects.toThrow(/changed or deleted/);
  const [other] = await run('parts.label', { captureId, ids: [halves[0]], partClassId: hole });
  expect(await run('parts.merge', { captureId, ids: [other, halves[1]] })).toEqual([]);
  await run('history.undo', { projectId });
  await run('parts.merge', { captureId, ids: halves });
  await run('partClasses.delete', { projectId, id: spot });
  expect(areas()).toEqual([]);
  await run('history.undo', { projectId });
  expect(areas()).toEqual([200]);
});

test('a click takes the patch that stands out, or else what is left of the piece', () => {
  const [leaf, spot] = [ellipse(160, 120, 120, 70), ellipse(120, 110, 18, 12)];
  const picture = photograph(
    [235, 235, 230],
    [
      [leaf, [70, 120, 35]],
      [spot, [150, 90, 30]],
    ],
  );
  expect(likeness(partAt(picture, leaf, { x: 120, y: 110 }), spot)).toBeGreaterThan(0.85);
  expect(partAt(picture, leaf, { x: 200, y: 130 })?.area).toBe(leaf.area);
  expect(partAt(picture, leaf, { x: 5, y: 5 })).toBeUndefined();
});

test('a stroke covers a capsule', () => {
  const random = new Random(1);
  for (let trial = 0; trial < 20; trial++) {
    const [from, to] = [0, 1].map(() => ({ x: random.between(40, 200), y: random.between(40, 200) }));
    const radius = random.between(8, 30);
    const capsule = Math.PI * radius ** 2 + 2 * radius * Math.hypot(to.x - from.x, to.y - from.y);
    expect(strokeRegion([from, to], radius, FRAME).area / capsule).toBeCloseTo(1, 1);
  }
});

test('a part belongs to the piece that holds most of it, and a hole counts in its leaf', () => {
  const pierced = regionOf([[box(0, 0, 10, 10)[0][0], box(2, 2, 4, 5)[0][0]]], FRAME);
  const beside = boxRegion({ x: 10, y: 0, width: 10, height: 10 });
  const parts = [
    { kind: 0, region: boxRegion({ x: 2, y: 2, width: 4, height: 5 }) },
    { kind: 1, region: boxRegion({ x: 9, y: 0, width: 4, height: 2 }) },
  ];
  const none = { share: 0, count: 0, length: 0 };
  const [first, second] = partsByPiece([pierced, beside], parts);
  expect(measureParts(pierced, first, 2)).toEqual([{ share: 0.2, count: 1, length: 5 }, none]);
  expect(measureParts(beside, second, 2)).toEqual([none, { share: 0.06, count: 1, length: 3 }]);
});
