import { execFileSync } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { PYTHON } from '../../scripts/python.ts';
import { CHART_COLOURS, deltaE } from '../../src/main/devices/calibration/chart.ts';
import { correct } from '../../src/main/devices/calibration/correct.ts';
import { fitChart, refusalOf } from '../../src/main/devices/calibration/fitChart.ts';
import { darkGrid, driftOf, whiteGrid } from '../../src/main/devices/calibration/flatField.ts';
import { scaleOfDisc, scaleOfLength } from '../../src/main/devices/calibration/lengths.ts';
import { encodedOf, linearOf } from '../../src/main/devices/calibration/srgb.ts';
import { cutWindow, meanColour } from '../../src/main/devices/calibration/window.ts';
import { pictureOf } from '../../src/main/devices/cameras/rawImage.ts';
import { findWhiteBalance } from '../../src/main/devices/quality/autoExposure.ts';
import { focusOf } from '../../src/main/devices/quality/focus.ts';
import { renderScene } from '../../src/main/devices/simulated/scenes.ts';
import { renderTarget } from '../../src/main/devices/simulated/targets.ts';
import { shippedFile } from '../../src/main/installation.ts';
import { Random } from '../../src/main/learn/random.ts';
import { decodePicture } from '../../src/main/vision/decode.ts';
import type { Picture } from '../../src/main/vision/picture.ts';
import { MIDDLE_CHART, WHOLE_FRAME } from '../../src/shared/station.ts';
import { lacksPython, lacksShared, shared } from '../support/needs.ts';

const SIZE = { width: 320, height: 240 };
const target = (kind: 'dark' | 'white' | 'chart') => renderTarget({ kind }, SIZE, 1);
const colourAt = ({ data }: Picture, pixel: number) => [...data.subarray(3 * pixel, 3 * pixel + 3)];
const noPython = lacksPython('cv2, skimage');
const reference = (question: object) =>
  JSON.parse(
    execFileSync(PYTHON, [shippedFile('test/reference/station.py')], {
      input: JSON.stringify(question),
      encoding: 'utf8',
    }),
  );

const WARM = [
  [0.86, 0.12, 0.02],
  [0.08, 0.68, 0.06],
  [0.02, 0.1, 0.48],
];

/** A camera unlike the simulated one: an off-centre cos⁴ vignette, crosstalk under warm lamps, a black level and noise. */
function photograph(scene: Picture, { linear = false, lamp = [1, 1, 1], noise = 0.5 } = {}): Picture {
  const random = new Random(7);
  const data = new Uint8ClampedArray(scene.data.length);
  for (let pixel = 0; pixel < data.length / 3; pixel++) {
    const radius = Math.hypot(
      (pixel % scene.width) / scene.width - 0.42,
      Math.floor(pixel / scene.width) / scene.height - 0.55,
    );
    const lights = colourAt(scene, pixel).map((value) => linearOf(value / 255) * Math.cos(0.65 * radius) ** 4);
    for (const [channel, row] of WARM.entries()) {
      const light = 0.012 + 0.92 * lamp[channel] * (row[0] * lights[0] + row[1] * lights[1] + row[2] * lights[2]);
      data[3 * pixel + channel] = 255 * (linear ? light : encodedOf(light)) + noise * random.normal();
    }
  }
  return { ...scene, data: new Uint8Array(data.buffer) };
}

const flatOf = (linear = false) => ({
  dark: darkGrid(photograph(target('dark'), { linear })),
  white: whiteGrid(photograph(target('white'), { linear })),
});

/** Over squares of 4 × 4 pixels, since one 8-bit linear pixel of dark tea has too few steps to hold its colour. */
function meanDeltaE(one: Picture, other: Picture) {
  const errors = Array.from({ length: 80 * 60 }, (_, at) => {
    const square = { x: (at % 80) / 80, y: Math.floor(at / 80) / 60, width: 1 / 80, height: 1 / 60 };
    return deltaE(meanColour(cutWindow(one, square)), meanColour(cutWindow(other, square)));
  });
  return errors.reduce((sum, error) => sum + error) / errors.length;
}

describe.each([false, true])('a camera with linear = %s', (linear) => {
  const flat = flatOf(linear);
  const fit = fitChart(photograph(target('chart'), { linear }), MIDDLE_CHART, flat);

  test('is recognised from the chart', () => {
    expect(fit.linear).toBe(linear);
    expect(fit.meanDeltaE).toBeLessThan(1);
    expect(refusalOf(fit)).toBeNull();
  });

  test.each(['loose-tea', 'tea-tray'] as const)('has its vignette and cast undone on %s', (name) => {
    const scene = renderScene(name, { seed: 3, size: SIZE, mmPerPixel: 0.15 }).picture;
    const picture = photograph(scene, { linear });
    expect(meanDeltaE(picture, scene)).toBeGreaterThan(5);
    correct(picture, { ...fit, flat });
    expect(meanDeltaE(picture, scene)).toBeLessThan(2);
  });
});

describe('the chart', () => {
  const [flat, picture] = [flatOf(), photograph(target('chart'))];

  test('is found whichever corner is marked first, and whichever way round', () => {
    const [a, b, c, d] = MIDDLE_CHART;
    expect(fitChart(picture, [b, a, d, c], flat).meanDeltaE).toBeLessThan(1);
    expect(fitChart(picture, [d, a, b, c], flat).meanDeltaE).toBeLessThan(1);
  });

  test('is refused when missed, absent or clipped', () => {
    const missed = MIDDLE_CHART.map(({ x, y }) => ({ x: x + 0.05, y }));
    expect(refusalOf(fitChart(picture, missed, flat))?.en).toMatch(/mean ΔE/);
    for (const kind of ['white', 'dark'] as const)
      expect(refusalOf(fitChart(target(kind), MIDDLE_CHART, flat))).not.toBeNull();
    expect(refusalOf(fitChart(photograph(target('chart'), { lamp: [2, 2, 2] }), MIDDLE_CHART, flat))?.en).toMatch(
      /clipped/,
    );
  });
});

test('unfit dark and white frames are refused', () => {
  expect(() => darkGrid(photograph(target('white')))).toThrow(/not dark/);
  expect(() => whiteGrid(photograph(target('dark')))).toThrow(/too dark/);
  expect(() => whiteGrid(photograph(target('white'), { lamp: [2, 2, 2] }))).toThrow(/clipped/);
  expect(() => whiteGrid(photograph(renderScene('loose-tea', { seed: 1, size: SIZE, count: 1 }).picture))).toThrow(
    /not even/,
  );
});

test('the daily check measures dimming and a change of colour', () => {
  const flat = flatOf();
  const check = (lamp: number[]) => driftOf(photograph(target('white'), { lamp }), flat, false);
  expect(check([0.99, 0.99, 0.99]).passed).toBe(true);
  expect(check([0.94, 0.94, 0.94])).toMatchObject({ passed: false, brightness: expect.closeTo(-0.06, 2) });
  expect(check([1, 1, 0.9])).toMatchObject({ passed: false, brightness: expect.closeTo(0, 2) });
});

test('white balance makes the sheet neutral', () => {
  const sheet = photograph(target('white'));
  const { red, blue } = findWhiteBalance(sheet, false);
  correct(sheet, { linear: false, flat: null, matrix: [red, 0, 0, 0, 1, 0, 0, 0, blue] });
  const middle = colourAt(sheet, 120 * 320 + 100);
  expect(Math.max(...middle) - Math.min(...middle)).toBeLessThan(4);
});

test('the scale comes from a disc or a length, and from nothing doubtful', () => {
  const disc = (mm: number) => photograph(renderTarget({ kind: 'disc', mm }, SIZE, 0.2));
  expect(scaleOfDisc(disc(25), 25)).toBeCloseTo(0.2, 3);
  expect(
    scaleOfLength(
      [
        { x: 0, y: 0 },
        { x: 0.375, y: 2 / 3 },
      ],
      SIZE,
      50,
    ),
  ).toBeCloseTo(0.25, 9);
  expect(() => scaleOfDisc(disc(6), 6)).toThrow(/only 30 pixels/);
  expect(() => scaleOfDisc(disc(55), 55)).toThrow(/No round disc/);
  expect(() => scaleOfDisc(renderScene('fresh-shoot', { seed: 1 }).picture, 25)).toThrow(/No round disc/);
});

test.skipIf(noPython)("ΔE is scikit-image's CIEDE2000", () => {
  const others = [...CHART_COLOURS.slice(1), CHART_COLOURS[0]];
  const expected: number[] = reference({ colours: [CHART_COLOURS, others] });
  for (const [patch, colour] of CHART_COLOURS.entries())
    expect(deltaE(colour, others[patch])).toBeCloseTo(expected[patch], 1);
});

test.skipIf(noPython)("each Bayer order gives OpenCV's picture inside the border", () => {
  const random = new Random(1);
  const data = Uint8Array.from({ length: 12 * 8 }, () => random.below(256));
  const inside = (values: Iterable<number>) =>
    [...values].filter((_, at) => at >= 36 && at < 7 * 36 && at % 36 >= 3 && at % 36 < 33);
  const expected = reference({ mosaic: [...data], width: 12 });
  for (const format of ['BayerRG8', 'BayerGB8', 'BayerGR8', 'BayerBG8'] as const) {
    const raw = { format, width: 12, height: 8, data };
    expect(inside(pictureOf(raw).data)).toEqual(inside(expected[format]));
    expect(colourAt(pictureOf(raw, 3), 5)).toEqual(colourAt(pictureOf(raw), 3 * 12 + 3));
  }
});

test.skipIf(lacksShared())('the focus figure tells real photographs from their blurred and shaken copies', async () => {
  const focus = async (bytes: Buffer) => focusOf({ format: 'RGB8', ...(await decodePicture(bytes)) }, WHOLE_FRAME);
  const shake = { width: 21, height: 3, kernel: [0, 1, 0].flatMap((weight) => Array(21).fill(weight)) };
  for (const set of ['bulk-dry-leaf', 'coffee-leaf', 'tea-leaf-age']) {
    const bytes = readFileSync(globSync(shared('data', set, '*/*.jpg')).sort()[0]);
    expect(await focus(bytes)).toBeGreaterThan(0.2);
    expect(await focus(await sharp(bytes).blur(4).png().toBuffer())).toBeLessThan(0.2);
    expect(await focus(await sharp(bytes).blur(1).convolve(shake).png().toBuffer())).toBeLessThan(0.2);
  }
});
