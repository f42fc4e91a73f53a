import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeRegions } from '../../src/main/vision/combine.ts';
import { cutRegion } from '../../src/main/vision/cutRegion.ts';
import { findPieces } from '../../src/main/vision/findPieces.ts';
import { pieceAt } from '../../src/main/vision/pieceAt.ts';
import { splitTouching } from '../../src/main/vision/splitTouching.ts';
import { anyRegion, DEFAULTS, ellipse, likeness, photograph, regionWhere } from './drawing.ts';

test('a stroke cuts only if it goes all the way through', () => {
  const disc = ellipse(100, 100, 30);
  const cutTo = (end: number) =>
    cutRegion(
      disc,
      [60, end].map((at) => ({ x: at, y: at })),
    );
  expect(cutTo(140).map(({ area }) => (area / disc.area).toFixed(1))).toEqual(['0.5', '0.5']);
  expect(cutTo(100)).toEqual([disc]);
});

test('cutting and splitting neither lose nor double a pixel', async () => {
  const coordinate = fc.double({ min: -3, max: 12, noNaN: true });
  const stroke = fc.array(fc.record({ x: coordinate, y: coordinate }), { maxLength: 4 });
  const keepsPixels = fc.property(anyRegion, anyRegion, stroke, (a, b, points) => {
    const region = mergeRegions([a, b]);
    for (const parts of [cutRegion(region, points), splitTouching(region)]) {
      expect(mergeRegions(parts)).toEqual(region);
      expect(parts.reduce((sum, { area }) => sum + area, 0)).toBe(region.area);
    }
  });
  await fc.assert(keepsPixels, { seed: 1, numRuns: 300 });
});

test.each([
  ['three beans', [ellipse(100, 100, 20), ellipse(134, 104, 18), ellipse(160, 126, 19)]],
  ['two grains tip to tip', [ellipse(100, 100, 40, 10), ellipse(175, 106, 40, 10, 0.2)]],
])('splits %s', (_, pieces) => {
  const parts = splitTouching(mergeRegions(pieces));
  expect(parts).toHaveLength(pieces.length);
  for (const piece of pieces) expect(Math.max(...parts.map((part) => likeness(part, piece)))).toBeGreaterThan(0.9);
});

test('leaves a long, a bent and a knobbly piece whole', () => {
  const stalks = [0, 0.2, 0.8, 1.3].map((angle) => ellipse(160, 120, 100, 4, angle));
  const bent = regionWhere((x, y) => y < 120 && Math.abs(Math.hypot(x - 160, y - 120) - 70) < 6);
  const knobbly = regionWhere((x, y) => x > 20 && x < 300 && Math.abs(y - 120) < 9 + 2 * Math.sin(x / 9));
  for (const piece of [...stalks, bent, knobbly]) expect(splitTouching(piece)).toEqual([piece]);
});

test('a click outlines a sliver too faint to be found, and nothing on bare background', () => {
  const [dark, faint] = [ellipse(80, 80, 40), ellipse(220, 150, 60, 8)];
  const picture = photograph(
    [230, 230, 230],
    [
      [dark, [40, 40, 30]],
      [faint, [220, 214, 196]],
    ],
  );
  expect(findPieces(picture, 'many', DEFAULTS)).toEqual([dark]);
  expect(likeness(pieceAt(picture, { x: 220, y: 150 }, DEFAULTS), faint)).toBeGreaterThan(0.95);
  expect(pieceAt(picture, { x: 80, y: 80 }, DEFAULTS)).toEqual(dark);
  for (const x of [280, -5]) expect(pieceAt(picture, { x, y: 30 }, DEFAULTS)).toBeUndefined();
});
