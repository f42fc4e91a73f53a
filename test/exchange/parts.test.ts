import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { listParts } from '../../src/main/store/parts.ts';
import { folderOf, openLab, picture, SIZE } from './lab.ts';

const ring = (x, y, width, height) => [x, y, x + width, y, x + width, y + height, x, y + height];
const LEAVES = [ring(6, 15, 10, 10), ring(24, 15, 10, 10)];
const SPOTS = [ring(7, 16, 2, 2), ring(11, 20, 4, 3)];

/** Two leaves a picture. Only the first picture's first leaf has spots, which cover 16 of its 100 pixels. */
async function spottedSet(leaves = LEAVES) {
  const shape = (image_id, category_id) => (points) => ({ image_id, category_id, segmentation: [points] });
  return folderOf({
    'a.png': await picture(0, leaves.length || 1),
    'b.png': await picture(1, leaves.length || 1),
    'coco.json': {
      images: ['a.png', 'b.png'].map((file_name, at) => ({ id: at + 1, file_name, ...SIZE })),
      categories: ['leaf', 'Spot'].map((name, at) => ({ id: at + 1, name })),
      annotations: [...leaves.map(shape(1, 1)), ...leaves.map(shape(2, 1)), ...SPOTS.map(shape(1, 2))],
    },
  });
}

async function labelmeSet(shapes) {
  const entry = ([label, group_id, [x, y, , , right, bottom]]) => {
    return {
      label,
      group_id,
      shape_type: 'rectangle',
      points: [
        [x, y],
        [right, bottom],
      ],
    };
  };
  return folderOf({ 'a.png': await picture(0, 2), 'a.json': { imagePath: 'a.png', shapes: shapes.map(entry) } });
}

const partsOf = (lab, name = 'p') =>
  lab.captures(name).map(({ id }) => listParts(lab.workspace, id).map(({ outline }) => outline.flat(2)));

test('parts are no pieces, and the measurements give their share, count and length', async () => {
  const lab = openLab();
  const report = await lab.import(await spottedSet(), { parts: ['spot'] });
  expect(report).toMatchObject({ subject: 'many', objects: 4, classes: { leaf: 4 }, parts: { Spot: 2 } });
  expect(lab.project().classes.map(({ name }) => name)).toEqual(['leaf']);
  expect(lab.project().segmentation).not.toHaveProperty('branched');
  const rows = readFileSync((await lab.export('csv')).out, 'utf8')
    .trim()
    .split(/\r?\n/);
  expect(rows.map((row) => row.split(',').slice(-3).join())).toEqual([
    'Spot_share,Spot_count,Spot_length_px',
    '0.16,2,4',
    ...Array(3).fill('0,0,0'),
  ]);
});

test('one outlined piece a picture is the subject single, and parts alone have their pieces found', async () => {
  const lab = openLab();
  expect(await lab.import(await spottedSet([LEAVES[0]]), { parts: ['spot'] })).toMatchObject({ subject: 'single' });
  await lab.import(await spottedSet([]), { parts: ['spot'], project: 'found' });
  expect(lab.captures('found')[0].objects).toMatchObject([{ origin: 'found', measurements: { area: 100 } }]);
  expect(partsOf(lab, 'found')[0]).toEqual(SPOTS);
});

test('a misspelt class imports nothing', async () => {
  const lab = openLab();
  await expect(lab.import(await spottedSet(), { parts: ['spots'] })).rejects.toThrow(/"spots".*leaf, Spot/);
  expect(() => lab.project()).toThrow();
});

test('a second import adds no part twice, nor one that came as a piece', async () => {
  const [lab, folder] = [openLab(), await spottedSet()];
  await lab.import(folder, { parts: ['spot'] });
  expect((await lab.import(folder)).parts).toEqual({});
  expect(partsOf(lab)).toEqual([SPOTS, []]);
  await lab.import(folder, { project: 'pieces' });
  await lab.import(folder, { project: 'pieces', parts: ['spot'] });
  expect(partsOf(lab, 'pieces')).toEqual([[], []]);
});

describe("labelme's groups", () => {
  test('what the largest shape holds are its parts, and what lies beside it is not', async () => {
    const lab = openLab();
    const shapes = [
      ['leaf', 1, LEAVES[0]],
      ...SPOTS.map((spot) => ['spot', 1, spot]),
      ['stalk', 1, ring(24, 15, 9, 9)],
    ];
    expect(await lab.import(await labelmeSet(shapes))).toMatchObject({
      classes: { leaf: 1, stalk: 1 },
      parts: { spot: 2 },
    });
  });

  test('parts that lie side by side make up their piece', async () => {
    const lab = openLab();
    const shapes = [
      ['bud', 1, ring(6, 15, 10, 4)],
      ['stalk', 1, ring(6, 19, 10, 6)],
    ];
    await lab.import(await labelmeSet(shapes), { parts: ['bud', 'stalk'] });
    expect(lab.captures()[0].objects).toMatchObject([{ classId: null, measurements: { area: 100 } }]);
    expect(lab.project().segmentation.branched).toBe(true);
  });
});

test.each([
  ['labelme', []],
  ['voc', []],
  ['cvat', []],
  ['coco', ['Spot']],
  ['yolo', ['Spot']],
])('parts go out as %s and come back', async (format, parts) => {
  const lab = openLab();
  await lab.import(await spottedSet(), { parts: ['spot'] });
  const { out, objects } = await lab.export(format);
  expect(objects).toBe(4);
  expect(await lab.import(out, { project: 'back', parts })).toMatchObject({ objects: 4, parts: { Spot: 2 } });
  expect(lab.project('back').classes.map(({ name }) => name)).toEqual(['leaf']);
  expect(lab.captures('back').map(({ partsDone }) => partsDone)).toEqual([true, true]);
  expect(partsOf(lab, 'back')).toEqual([SPOTS, []]);
});
