import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mergeRegions } from '../../src/main/vision/combine.ts';
import { decodePicture } from '../../src/main/vision/decode.ts';
import { doubtsOf } from '../../src/main/vision/doubts.ts';
import { findPieces } from '../../src/main/vision/findPieces.ts';
import { comparePieces, wantedPieces } from '../../src/main/vision/matchPieces.ts';
import { piecesOfMaps } from '../../src/main/vision/piecesOfMaps.ts';
import { areaOf, boxRegion } from '../../src/main/vision/region.ts';
import { f1Of, totalOf } from '../../src/shared/finding.ts';
import { lacksShared, shared } from '../support/needs.ts';
import { DEFAULTS, ellipse, FRAME, likeness, photograph } from './drawing.ts';

/** Maps of a view whose pixels each span `step` of the frame's, from functions of the frame's coordinates. */
function mapsOf(step: number, ...planes: ((x: number, y: number) => number)[]) {
  const [width, height] = [Math.ceil(FRAME.width / step), Math.ceil(FRAME.height / step)];
  const [material, core] = planes.map((odds) =>
    new Float32Array(width * height).map((_, at) =>
      odds(((at % width) + 0.5) * step, (Math.floor(at / width) + 0.5) * step),
    ),
  );
  return { material, core, width, height, step, x: 0, y: 0 };
}

test.each([1, 2.5, 4])('coarse maps at step %f give touching discs their outlines, and one without a core', (step) => {
  const centres = [100, 158, 250];
  const depth = (x, y, some) => Math.max(...some.map((centre) => 30 - Math.hypot(x - centre, y - 120))) / step;
  const maps = mapsOf(
    step,
    (x, y) => depth(x, y, centres),
    (x, y) => depth(x, y, centres.slice(0, 2)) - 15 / step,
  );
  const pieces = piecesOfMaps(maps, FRAME);
  expect(pieces).toHaveLength(3);
  for (const [at, centre] of centres.entries())
    expect(likeness(pieces[at], ellipse(centre, 120, 30))).toBeGreaterThan(0.95);
});

test('the pieces of any maps lie in the picture and share no pixel', async () => {
  const wave = fc.array(fc.double({ min: 0.02, max: 0.3, noNaN: true }), { minLength: 4, maxLength: 4 });
  const holds = fc.property(wave, fc.double({ min: 0.8, max: 6, noNaN: true }), ([a, b, c, d], step) => {
    const maps = mapsOf(
      step,
      (x, y) => 1 + 3 * Math.sin(a * x + b * y),
      (x, y) => 4 * Math.sin(c * x) * Math.sin(d * y) - 1,
    );
    const pieces = piecesOfMaps(maps, FRAME);
    expect(mergeRegions(pieces).area).toBe(areaOf(pieces));
    expect(mergeRegions([...pieces, boxRegion(FRAME)]).area).toBe(FRAME.width * FRAME.height);
  });
  await fc.assert(holds, { seed: 1, numRuns: 20 });
});

test('a merged piece is missed and invented, and one at the border counts on neither side', () => {
  const [lone, cut, ...row] = [
    ellipse(50, 50, 15),
    ellipse(5, 200, 15),
    ...[100, 128, 156].map((x) => ellipse(x, 120, 15)),
  ];
  const wanted = [lone, cut, ...row].map((region) => ({ region, isBox: false }));
  const found = [ellipse(53, 50, 15), mergeRegions(row), ellipse(318, 20, 10)];
  expect(comparePieces(found, wanted, FRAME)).toEqual({ right: 1, missed: row, merged: row, invented: [found[1]] });
});

test('doubts name a clump, material without an outline, and a heap', () => {
  const seeds = [40, 90, 140, 190, 240].map((x) => ellipse(x, 40, 12));
  const clump = mergeRegions([ellipse(100, 150, 12), ellipse(122, 150, 12), ellipse(100, 172, 12)]);
  const pictureOf = (pieces) =>
    photograph(
      [235, 235, 230],
      pieces.map((piece) => [piece, [70, 120, 35]]),
    );
  expect(doubtsOf(pictureOf(seeds), seeds, DEFAULTS)).toEqual([]);
  expect(doubtsOf(pictureOf([...seeds, clump]), [...seeds.slice(1), clump], DEFAULTS)).toEqual([
    { kind: 'clump', boxes: [clump.box] },
    { kind: 'unoutlined', boxes: [seeds[0].box] },
  ]);
  const heap = ellipse(160, 120, 120, 90);
  expect(doubtsOf(pictureOf([heap]), [heap], DEFAULTS)).toEqual([{ kind: 'heap', boxes: [heap.box] }]);
  // One large leaf, to a model that learned such.
  expect(doubtsOf(pictureOf([heap]), [heap], DEFAULTS, undefined, [heap])).toEqual([]);
});

describe.skipIf(lacksShared())('untaught, on real piles', () => {
  test.each([
    ['seeds-round', 0.95],
    ['seeds-long', 0.93],
    ['sorghum', 0.95],
    ['nuts', 0.7],
  ])('%s has an F1 over %f', async (set, least) => {
    const read = (name: string) => readFileSync(shared('data', 'piles', set, 'train', name));
    const { images, annotations } = JSON.parse(read('coco.json').toString());
    const counts = [];
    for (const { id, file_name } of images) {
      const picture = await decodePicture(read(file_name));
      const outlines = annotations.filter(({ image_id }) => image_id === id).map(({ segmentation }) => [segmentation]);
      const { right, missed, invented } = comparePieces(
        findPieces(picture, 'many', DEFAULTS),
        wantedPieces(outlines, picture),
        picture,
      );
      counts.push({ right, missed: missed.length, invented: invented.length });
    }
    expect(f1Of(totalOf(counts))).toBeGreaterThan(least);
  });
});
