import { expect, test } from 'vitest';
import { leafContour } from '../../src/main/vision/leafContour.ts';
import { measure } from '../../src/main/vision/measure.ts';
import { regionOfRuns } from '../../src/main/vision/region.ts';
import cases from '../reference/measurements.json' with { type: 'json' };
import { drawn, ellipse, regionWhere } from './drawing.ts';

test.each(cases)('agrees with OpenCV within 0.01% on a $name', ({ runs, measured }) => {
  const ours = measure(regionOfRuns(runs));
  expect(Object.keys(ours)).toEqual(Object.keys(measured));
  for (const [name, value] of Object.entries(measured))
    expect(Math.abs(ours[name] / value - 1), name).toBeLessThan(1e-4);
});

test.each(cases.filter(({ name }) => name.startsWith('leaf')))('finds the chords of a $name', ({ runs, aspect }) => {
  expect(Math.abs(leafContour(regionOfRuns(runs)).aspect / aspect - 1)).toBeLessThan(0.02);
});

test('a pixel and a line have finite measurements', () => {
  for (const region of [drawn('#'), drawn('####'), drawn('#', '#'), drawn('#..', '.#.', '..#')]) {
    expect(Object.values({ ...measure(region), ...leafContour(region) }).every(Number.isFinite)).toBe(true);
  }
  expect(measure(drawn('.', '.####'))).toMatchObject({ x: 3, y: 1.5, length: 4, width: 1, linearity: 1 });
});

test('refuses an empty region', () => {
  expect(() => measure(regionOfRuns([]))).toThrow(/no pixel/);
});

test('the width angle of a kite is that of its corners', () => {
  // Widest at x = 80, with its centroid at x = 133⅓.
  const kite = regionWhere((x, y) => Math.abs(y - 120) <= Math.min(x - 20, ((300 - x) * 60) / 220));
  expect(leafContour(kite).widthAngle).toBeCloseTo(2 * Math.atan2(60, 400 / 3 - 80), 1);
});

test('leaf features stay within 5% as a leaf moves, turns and shrinks', () => {
  const upright = leafContour(ellipse(160, 120, 110, 45));
  for (const angle of [0.3, 0.8, 1.9]) {
    const other = leafContour(ellipse(150, 125, 88, 36, angle));
    for (const name of Object.keys(upright)) expect(Math.abs(other[name] / upright[name] - 1), name).toBeLessThan(0.05);
  }
});
