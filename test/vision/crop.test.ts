import { expect, test } from 'vitest';
import { cropPiece } from '../../src/main/vision/crop.ts';
import { boxRegion } from '../../src/main/vision/region.ts';
import { writeThumbnail } from '../../src/main/vision/thumbnail.ts';
import { mean } from '../../src/shared/vector.ts';
import { ellipse, FRAME, photograph, repainted } from './drawing.ts';

const leaf = ellipse(150, 110, 90, 30, 0.6);
const picture = photograph([230, 230, 230], [[leaf, [60, 130, 30]]], { noise: 20 });
const SIZE = { width: 48, height: 48 };
const coveredArea = ({ mask }) => mask.reduce((sum, cover) => sum + cover, 0) / 255;

test('a central window is a plain copy', () => {
  const { data } = cropPiece(picture, boxRegion(FRAME), { width: 5, height: 4, step: 1 });
  const rows = [118, 119, 120, 121].map((y) => [...picture.data.subarray((y * 320 + 157) * 3, (y * 320 + 162) * 3)]);
  expect([...data]).toEqual(rows.flat());
});

test('shrinking by a whole number averages blocks of pixels', () => {
  const { data } = cropPiece(picture, boxRegion(FRAME), { width: 160, height: 120 });
  const errors = Array.from(data, (level, i) => {
    const at = (Math.floor(i / 480) * 2 * 320 + (Math.floor(i / 3) % 160) * 2) * 3 + (i % 3);
    return Math.abs(level - [0, 3, 960, 963].reduce((sum, step) => sum + picture.data[at + step], 0) / 4);
  });
  expect(Math.max(...errors)).toBeLessThanOrEqual(0.5);
});

test.each([{}, { align: true }, { step: 0.4 }, { margin: 0.2 }, { step: 30 }])(
  'hides the background with %o',
  (choice) => {
    const options = { ...SIZE, ...choice };
    const crop = cropPiece(picture, leaf, options);
    expect(coveredArea(crop)).toBeGreaterThan(0);
    expect(cropPiece(repainted(picture, leaf, [255, 0, 255]), leaf, options)).toEqual(crop);
  },
);

test('a fixed step keeps true size', () => {
  expect((coveredArea(cropPiece(picture, leaf, { ...SIZE, step: 4.5 })) * 4.5 ** 2) / leaf.area).toBeCloseTo(1, 2);
});

test('an aligned piece lies level and spans the crop', () => {
  const { mask } = cropPiece(picture, leaf, { ...SIZE, align: true });
  const covered = [...mask.keys()].filter((pixel) => mask[pixel] > 127);
  expect(new Set(covered.map((pixel) => pixel % 48)).size).toBe(48);
  expect(new Set(covered.map((pixel) => Math.floor(pixel / 48))).size).toBe(16);
});

test.each([
  [leaf, 10],
  [ellipse(60, 100, 17, 40, 0.2), 15],
  [ellipse(150, 110, 6, 4), 10],
])('a thumbnail is the plain crop, to within a pixel of the picture (%#)', (region, side) => {
  const blocky = photograph([230, 230, 230], [[region, [60, 130, 30]]], { noise: 20 });
  const plain = cropPiece(blocky, region, { width: side, height: side }).data;
  const quick = new Uint8Array(7 + plain.length);
  writeThumbnail(blocky, region, side, quick, 7);
  expect(mean([...plain].map((level, at) => Math.abs(level - quick[7 + at])))).toBeLessThan(2);
});
