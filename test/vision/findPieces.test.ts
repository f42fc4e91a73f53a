import { globSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mergeRegions } from '../../src/main/vision/combine.ts';
import { decodePicture } from '../../src/main/vision/decode.ts';
import { findFormat1 } from '../../src/main/vision/findFormat1.ts';
import { findPieces } from '../../src/main/vision/findPieces.ts';
import { foregroundOf } from '../../src/main/vision/foreground.ts';
import { boxRegion, maskOf, touchesBorder } from '../../src/main/vision/region.ts';
import { pixelsOf, scoreAt } from '../../src/main/vision/scoring.ts';
import { segmentationSchema } from '../../src/shared/segmentation.ts';
import { range } from '../../src/shared/vector.ts';
import { lacksShared, shared } from '../support/needs.ts';
import { DEFAULTS, ellipse, likeness, photograph, regionWhere, repainted } from './drawing.ts';

const GROUNDS = { white: [238, 238, 235], black: [14, 14, 16], pink: [200, 90, 140], blue: [40, 80, 200] };
const GREEN = [70, 120, 35];
const pieces = [ellipse(60, 50, 30, 12, 0.4), ellipse(250, 90, 40, 3, 1), ellipse(150, 180, 18)];
const green = (...regions) => regions.map((region) => [region, GREEN]);

function expectAll(found, wanted) {
  expect(found).toHaveLength(wanted.length);
  for (const piece of wanted) expect(Math.max(...found.map((other) => likeness(piece, other)))).toBeGreaterThan(0.8);
}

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

test.each([115, 150, 180])('finds a stone of grey %i on a white belt, and no shadow or stain as grey', (level) => {
  const [stone, grey] = [ellipse(40, 195, 14, 10), [level, level, level]];
  const shadow = [ellipse(166, 190, 18), grey];
  const stain = range(10).map((ring) => [
    ellipse(270, 190, 30 - 2.5 * ring),
    GROUNDS.white.map((ground) => ground - 0.1 * (ring + 1) * (ground - 175)),
  ]);
  const picture = photograph(GROUNDS.white, [...stain, shadow, [stone, grey], ...green(...pieces)]);
  const found = findPieces(picture, 'many', DEFAULTS);
  expect(found).toHaveLength(pieces.length + 1);
  expect(found).toContainEqual(stone);
});

test('parts eight peas in a row, which format 1 does only when asked', () => {
  const peas = Array.from({ length: 8 }, (_, at) => ellipse(50 + 29 * at, 100, 15));
  const picture = photograph(GROUNDS.white, green(...peas));
  expectAll(findPieces(picture, 'many', DEFAULTS), peas);
  expect(findPieces(picture, 'many', DEFAULTS, findFormat1)).toHaveLength(1);
  expect(findPieces(picture, 'many', { ...DEFAULTS, splitTouching: true }, findFormat1)).toHaveLength(8);
});

test.each([0, 0.4, 0.8, 1.3, 2.5])('parts a pair that touches at %f radians among pieces of all sizes', (angle) => {
  const pair = [ellipse(160, 110, 16), ellipse(160 + 30.5 * Math.cos(angle), 110 + 30.5 * Math.sin(angle), 16)];
  const all = [...pair, pieces[0], pieces[1], ellipse(40, 200, 8)];
  expectAll(findPieces(photograph(GROUNDS.white, green(...all)), 'many', DEFAULTS), all);
});

test('keeps a shoot and a bent stalk whole, unless every neck is to be parted', () => {
  const stem = ellipse(100, 120, 60, 3, Math.PI / 2);
  const shoot = mergeRegions([stem, ellipse(124, 82, 30, 10, -0.7), ellipse(76, 112, 30, 10, 0.7)]);
  const stalk = regionWhere((x, y) => Math.abs(Math.hypot(x - 230, y - 120) - 45) < 3 && x > 215);
  const picture = photograph(GROUNDS.white, green(shoot, stalk));
  expect(findPieces(picture, 'many', DEFAULTS)).toEqual([shoot, stalk]);
  expect(findPieces(picture, 'many', { ...DEFAULTS, splitTouching: true }).length).toBeGreaterThan(2);
});

const grid = (step: number, radius: number) =>
  Array.from({ length: 400 }, (_, at) => ellipse(step * (at % 20), step * Math.floor(at / 20), radius)).filter(Boolean);
const isWhole = (piece) => !touchesBorder(piece, { width: 320, height: 240 });

test('finds the seeds of a full tray, and not the gaps between them', () => {
  const seeds = grid(26, 13.6);
  expectAll(findPieces(photograph(GROUNDS.white, green(...seeds)), 'many', DEFAULTS), seeds.filter(isWhole));
});

test('finds pieces in a hard shadow and across its edge', () => {
  const seeds = grid(53, 10).filter(isWhole);
  const picture = photograph(GROUNDS.pink, green(...seeds));
  const light = (x: number) => 1 - 0.55 * Math.max(0, Math.min(1, (x - 209) / 6));
  const data = picture.data.map((level, at) => level * light(Math.floor(at / 3) % picture.width));
  expectAll(findPieces({ ...picture, data }, 'many', DEFAULTS), seeds);
});

test('finds the pieces on a round tray, and neither the tray nor its rim', () => {
  const seeds = [ellipse(130, 90, 12, 8), ellipse(190, 100, 10), ellipse(150, 160, 14, 7, 1)];
  const tray = [
    [ellipse(160, 120, 110), GROUNDS.white],
    [ellipse(160, 120, 106), GROUNDS.blue],
  ];
  expectAll(findPieces(photograph([130, 85, 45], [...tray, ...green(...seeds)]), 'many', DEFAULTS), seeds);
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
