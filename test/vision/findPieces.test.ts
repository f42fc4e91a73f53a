import { globSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mergeRegions } from '../../src/main/vision/combine.ts';
import { decodePicture } from '../../src/main/vision/decode.ts';
import { findPieces } from '../../src/main/vision/findPieces.ts';
import { foregroundOf } from '../../src/main/vision/foreground.ts';
import { boxRegion, maskOf } from '../../src/main/vision/region.ts';
import { pixelsOf, scoreAt } from '../../src/main/vision/scoring.ts';
import { segmentationSchema } from '../../src/shared/segmentation.ts';
import { lacksShared, shared } from '../support/needs.ts';
import { DEFAULTS, ellipse, likeness, photograph, regionWhere, repainted } from './drawing.ts';

const GROUNDS = { white: [238, 238, 235], black: [14, 14, 16], pink: [200, 90, 140], blue: [40, 80, 200] };
const GREEN = [70, 120, 35];
const pieces = [ellipse(60, 50, 30, 12, 0.4), ellipse(250, 90, 40, 3, 1), ellipse(150, 180, 18)];
const green = (...regions) => regions.map((region) => [region, GREEN]);

describe.each(Object.entries(GROUNDS))('on %s, unevenly lit', (_, ground) => {
  test('finds each piece exactly', () => {
    expect(findPieces(photograph(ground, green(...pieces), { shade: 0.4 }), 'many', DEFAULTS)).toEqual(pieces);
  });

  test('finds nothing in an empty frame', () => {
    const empty = photograph(ground, [], { shade: 0.4, noise: 8 });
    for (const subject of ['single', 'many']) expect(findPieces(empty, subject, DEFAULTS)).toEqual([]);
  });

  test('keeps a single leaf that crosses the border, with a lesion of the ground’s colour', () => {
    const leaf = ellipse(160, 120, 175, 100);
    const picture = photograph(ground, [...green(leaf), [ellipse(200, 100, 15), ground]], { shade: 0.4 });
    expect(findPieces(picture, 'single', DEFAULTS)).toEqual([leaf]);
  });
});

test('finds dark and light pieces in one frame', () => {
  const picture = photograph(GROUNDS.pink, [
    [pieces[0], [50, 42, 36]],
    [pieces[2], [245, 240, 225]],
  ]);
  expect(findPieces(picture, 'many', DEFAULTS)).toEqual([pieces[0], pieces[2]]);
  expect(findPieces(picture, 'many', { ...DEFAULTS, polarity: 'light' })).toEqual([pieces[2]]);
});

test('leaves out specks, shadows, pencil lines and pieces that the border cuts', () => {
  const cut = ellipse(315, 220, 15);
  const pencil = regionWhere((x, y) => x > 10 && x < 200 && (y === 120 || y === 121));
  const marks = [
    [pencil, [140, 140, 140]],
    [ellipse(156, 186, 18), [190, 190, 188]],
  ];
  const picture = photograph(GROUNDS.white, [...marks, ...green(...pieces, cut, ellipse(20, 200, 2))]);
  expect(findPieces(picture, 'many', DEFAULTS)).toEqual(pieces);
  expect(findPieces(picture, 'many', { ...DEFAULTS, keepBorder: true })).toEqual([...pieces, cut]);
});

test('splits touching pieces when asked', () => {
  const picture = photograph(GROUNDS.white, green(mergeRegions([ellipse(100, 100, 20), ellipse(136, 100, 20)])));
  expect(findPieces(picture, 'many', DEFAULTS)).toHaveLength(1);
  expect(findPieces(picture, 'many', { ...DEFAULTS, splitTouching: true })).toHaveLength(2);
});

test.each([
  ['blue', GROUNDS.white],
  ['green-red', GROUNDS.black],
  ['grey', GROUNDS.black],
])('the %s plane with Otsu finds the pieces, and none in an empty frame', (channel, ground) => {
  expect(findPieces(photograph(ground, green(...pieces)), 'many', { ...DEFAULTS, channel })).toEqual(pieces);
  expect(findPieces(photograph(ground, []), 'many', { ...DEFAULTS, channel, keepBorder: true })).toEqual([]);
});

test('a single piece is preferred to a larger neighbour at the border, and to the card that it lies on', () => {
  const bean = ellipse(160, 120, 20, 14);
  const card = [boxRegion({ x: 40, y: 30, width: 240, height: 180 }), GROUNDS.white];
  expect(findPieces(photograph(GROUNDS.white, green(bean, ellipse(0, 60, 45))), 'single', DEFAULTS)).toEqual([bean]);
  expect(findPieces(photograph(GROUNDS.black, [card, ...green(bean)]), 'single', DEFAULTS)).toEqual([bean]);
});

test('finds loose pieces on a sheet that does not fill the picture', () => {
  const sheet = [boxRegion({ x: 12, y: 10, width: 290, height: 215 }), GROUNDS.white];
  expect(findPieces(photograph([90, 60, 40], [sheet, ...green(...pieces)]), 'many', DEFAULTS)).toEqual(pieces);
});

test('the kernel’s runs are the pixels that score over the limit, at any size and setting', async () => {
  const side = fc.integer({ min: 1, max: 70 });
  const settings = fc.record({
    channel: fc.constantFrom(...segmentationSchema.shape.channel.unwrap().options),
    polarity: fc.constantFrom('auto', 'dark', 'light'),
    threshold: fc.option(fc.integer({ min: 0, max: 255 }), { freq: 2 }),
  });
  const { data } = photograph([120, 110, 100], green(ellipse(160, 4, 100, 3)), { noise: 12 });
  const agrees = fc.property(side, side, settings, (width, height, choices) => {
    const picture = { width, height, data: data.subarray(0, width * height * 3) };
    const foreground = foregroundOf(picture, { ...DEFAULTS, ...choices });
    const passes = (_, i) => Number(scoreAt(foreground, i % width, Math.floor(i / width)) > foreground.limit);
    expect(maskOf(pixelsOf(foreground), picture).join()).toBe(new Uint8Array(width * height).map(passes).join());
  });
  await fc.assert(agrees, { seed: 1, numRuns: 300 });
});

describe.skipIf(lacksShared())('on real photographs', () => {
  const filesOf = (pattern: string) => globSync(shared('data', pattern)).sort();
  const open = (file: string) => decodePicture(readFileSync(file));

  test('every frame of grains on pink paper has a plausible count of like-sized pieces', async () => {
    for (const file of filesOf('grain-frames/[A-Z]*/*')) {
      const areas = findPieces(await open(file), 'many', DEFAULTS).map(({ area }) => area);
      expect(areas.length, file).toBeGreaterThanOrEqual(8);
      expect(areas.length, file).toBeLessThanOrEqual(50);
      expect(Math.max(...areas) / areas.sort((a, b) => a - b)[areas.length >> 1], file).toBeLessThan(4);
    }
  });

  test('the pencil frame around loose tea is no piece', async () => {
    for (const file of filesOf('tea-particles/*')) {
      const found = findPieces(await open(file), 'many', { ...DEFAULTS, keepBorder: true });
      expect(found.length).toBeGreaterThan(150);
      expect(found.filter(({ box }) => box.width > 15 * box.height || box.height > 15 * box.width)).toEqual([]);
    }
  });

  test.each(['coffee-beans', 'coffee-leaf'])('repainting the background of %s keeps the mask', async (set) => {
    for (const file of filesOf(`${set}/*/*`).filter((_, index) => index % 100 === 0)) {
      const picture = await open(file);
      const [piece] = findPieces(picture, 'single', DEFAULTS);
      for (const colour of [...Object.values(GROUNDS), [128, 128, 128]]) {
        const [again] = findPieces(repainted(picture, piece, colour), 'single', DEFAULTS);
        expect(likeness(again, piece), `${file} on ${colour}`).toBeGreaterThan(0.9);
      }
    }
  });
});
