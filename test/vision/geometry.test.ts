import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeRegions, overlap, subtractRegion } from '../../src/main/vision/combine.ts';
import { componentsOf, eulerNumber, fillHoles } from '../../src/main/vision/components.ts';
import { squaredDistances } from '../../src/main/vision/distance.ts';
import { outlineOf, regionOf } from '../../src/main/vision/outlines.ts';
import { grownBox, holdsPoint, maskOf } from '../../src/main/vision/region.ts';
import { boundsOf, boxOutline } from '../../src/shared/geometry/outline.ts';
import { areaOf, outlineHolds } from '../../src/shared/geometry/polygon.ts';
import { MAX_VERTICES, outlineSchema } from '../../src/shared/geometry/schema.ts';
import { simplifyOutline } from '../../src/shared/geometry/simplify.ts';
import { anyRegion, drawn, ellipse, FRAME, GRID, likeness } from './drawing.ts';

fc.configureGlobal({ seed: 1, numRuns: 300 });

const centres = Array.from({ length: GRID.width * GRID.height }, (_, i) => ({
  x: (i % GRID.width) + 0.5,
  y: Math.floor(i / GRID.width) + 0.5,
}));

test('an outline is an outer ring and its holes', () => {
  expect(outlineOf(drawn('###', '#.#', '###'))).toEqual([
    [
      [0, 0, 3, 0, 3, 3, 0, 3],
      [2, 1, 1, 1, 1, 2, 2, 2],
    ],
  ]);
});

test('an outline gives back its region, with the same area, bounds and topology', async () => {
  await fc.assert(
    fc.property(anyRegion, (region) => {
      const outline = outlineSchema.parse(outlineOf(region));
      expect(regionOf(outline, GRID)).toEqual(region);
      expect([areaOf(outline), boundsOf(outline)]).toEqual([region.area, region.box]);
      expect(2 * outline.length - outline.flat().length).toBe(eulerNumber(region));
    }),
  );
});

test('a drawn polygon covers the pixels whose centres it holds, also where it crosses itself or the border', async () => {
  const coordinate = fc.integer({ min: -300, max: 1200 }).map((n) => n / 100 + Math.sin(n) / 1000);
  const ring = fc
    .array(fc.tuple(coordinate, coordinate), { minLength: 3, maxLength: 8 })
    .map((points) => points.flat());
  await fc.assert(
    fc.property(ring, ring, (first, second) => {
      const outline = [[first], [second]];
      const region = regionOf(outline, GRID);
      expect(centres.map((at) => holdsPoint(region, at))).toEqual(centres.map((at) => outlineHolds(outline, at)));
    }),
  );
});

test('union, difference and overlap agree with masks', async () => {
  await fc.assert(
    fc.property(anyRegion, anyRegion, (a, b) => {
      const [inA, inB] = [maskOf(a, GRID), maskOf(b, GRID)];
      expect(maskOf(mergeRegions([a, b]), GRID)).toEqual(inA.map((pixel, i) => pixel | inB[i]));
      expect(maskOf(subtractRegion(a, b), GRID)).toEqual(inA.map((pixel, i) => pixel & ~inB[i]));
      expect(overlap(a, b)).toBe(inA.filter((pixel, i) => pixel & inB[i]).length);
    }),
  );
});

test('corners connect pixels, and close holes', () => {
  const diamond = drawn('.#.', '#.#', '.#.');
  expect(componentsOf(diamond)).toEqual([diamond]);
  expect(componentsOf(diamond, { connectivity: 4 })).toHaveLength(4);
  expect(fillHoles(diamond)).toEqual(drawn('.#.', '###', '.#.'));
});

test('distances are those to the nearest empty pixel', async () => {
  await fc.assert(
    fc.property(anyRegion, anyRegion, anyRegion, (first, second, third) => {
      const box = grownBox({ x: 0, y: 0, ...GRID }, 1);
      const mask = maskOf(mergeRegions([first, second, third]), box);
      const empty = [...mask.keys()].filter((pixel) => !mask[pixel]);
      const squared = (a, b) =>
        ((a % box.width) - (b % box.width)) ** 2 + (((a / box.width) | 0) - ((b / box.width) | 0)) ** 2;
      const nearest = [...mask.keys()].map((pixel) => Math.min(...empty.map((other) => squared(pixel, other))));
      expect([...squaredDistances(mask, box)]).toEqual(nearest);
    }),
  );
});

test('simplifying keeps the shape with far fewer vertices, and never collapses a ring', () => {
  const leaf = ellipse(160, 120, 100, 40, 0.5);
  const simple = simplifyOutline(outlineOf(leaf), 1.5);
  expect(simple[0][0].length).toBeLessThan(outlineOf(leaf)[0][0].length / 8);
  expect(likeness(regionOf(simple, FRAME), leaf)).toBeGreaterThan(0.97);
  const dot = boxOutline({ x: 1, y: 1, width: 1, height: 1 });
  expect(simplifyOutline(dot, 5)).toEqual(dot);
});

test('the schema refuses what is no outline, or too large a one', () => {
  const rings = [[0, 0, 1, 1], [0, 0, 1, 0, 1, 1, 0], [0, 0, 1, 0, 1, NaN], new Array(2 * MAX_VERTICES + 2).fill(1)];
  for (const bad of [[], [[]], ...rings.map((ring) => [[ring]])])
    expect(outlineSchema.safeParse(bad).success).toBe(false);
});
