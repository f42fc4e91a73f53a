import type { Point } from '../../shared/geometry/outline.ts';
import { convexHull } from './hull.ts';
import { measure } from './measure.ts';
import type { Region } from './region.ts';

/** The shape of a leaf, whatever its size, turn and place. */
export interface LeafContour {
  /** The longest chord over the longest one at right angles to it. */
  aspect: number;
  rectangularity: number;
  /** Perimeter² over area. */
  complexity: number;
  /** In radians, at the centroid, between the two ends of the widest chord. */
  widthAngle: number;
}

type Chord = [Point, Point];

const lengthOf = ([from, to]: Chord): number => Math.hypot(to.x - from.x, to.y - from.y);

function longestChord(region: Region): Chord {
  const hull = convexHull(region);
  let [longest, from, to] = [0, 0, 0];
  for (let i = 0; i < hull.length; i += 2) {
    for (let j = 0; j < i; j += 2) {
      const squared = (hull[i] - hull[j]) ** 2 + (hull[i + 1] - hull[j + 1]) ** 2;
      if (squared > longest) [longest, from, to] = [squared, i, j];
    }
  }
  return [
    { x: hull[from], y: hull[from + 1] },
    { x: hull[to], y: hull[to + 1] },
  ];
}

/** Cuts the region into strips one pixel wide across an axis, and spans the widest. */
function widestChord({ runs }: Region, axis: Chord): Chord {
  const [origin, tip] = axis;
  const angle = Math.atan2(tip.y - origin.y, tip.x - origin.x);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const lows = new Float64Array(Math.round(lengthOf(axis)) + 1).fill(Infinity);
  const highs = lows.map(() => -Infinity);
  for (let i = 0; i < runs.length; i += 3) {
    const y = runs[i] - origin.y;
    // A strip is a chain of neighbours, so it cannot end at a pixel that has all eight.
    const between = runs[i - 3] === runs[i] - 1 && runs[i + 3] === runs[i] + 1;
    const innerStart = between ? Math.max(runs[i - 2], runs[i + 1], runs[i + 4]) + 1 - origin.x : 0;
    const innerEnd = between ? Math.min(runs[i - 1], runs[i + 2], runs[i + 5]) - 1 - origin.x : 0;
    for (let x = runs[i + 1] - origin.x; x < runs[i + 2] - origin.x; x++) {
      if (x === innerStart && x < innerEnd) x = innerEnd;
      const strip = (x * cos + y * sin + 0.5) | 0;
      const across = y * cos - x * sin;
      if (across < lows[strip]) lows[strip] = across;
      if (across > highs[strip]) highs[strip] = across;
    }
  }
  const widths = highs.map((high, strip) => high - lows[strip]);
  const widest = widths.reduce((a, b) => Math.max(a, b));
  // A leaf is nearly as wide for a long way; the middle of that stretch does not jump as the leaf turns.
  const strips = [...widths.keys()].filter((strip) => widths[strip] >= widest - 1);
  const strip = strips[strips.length >> 1];
  const middle = (lows[strip] + highs[strip]) / 2;
  const at = (across: number): Point => ({
    x: origin.x + strip * cos - across * sin + 0.5,
    y: origin.y + strip * sin + across * cos + 0.5,
  });
  return [at(middle - widest / 2), at(middle + widest / 2)];
}

export function leafContour(region: Region): LeafContour {
  const { x, y, area, perimeter, rectangularity } = measure(region);
  const axis = longestChord(region);
  const across = widestChord(region, axis);
  const turn = Math.abs(Math.atan2(across[0].y - y, across[0].x - x) - Math.atan2(across[1].y - y, across[1].x - x));
  return {
    aspect: (lengthOf(axis) + 1) / (lengthOf(across) + 1),
    rectangularity,
    complexity: perimeter ** 2 / area,
    widthAngle: Math.min(turn, 2 * Math.PI - turn),
  };
}
