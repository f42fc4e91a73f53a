import type { Box, Point, Size } from '../../shared/geometry/outline.ts';

/** A set of pixels, as horizontal runs. An empty one has no runs, and a box of zeros. */
export interface Region {
  /** Three numbers a run: row, first column, column after the last. In reading order; runs of a row never touch. */
  readonly runs: Int32Array;
  readonly box: Box;
  /** The number of pixels. */
  readonly area: number;
}

/** A box, or a size alone for one at the origin. */
type Window = Size & Partial<Point>;

/** From runs that are already in order. */
export function regionOfRuns(values: Int32Array | number[]): Region {
  const runs = values instanceof Int32Array ? values : new Int32Array(values);
  if (runs.length === 0) return { runs, box: { x: 0, y: 0, width: 0, height: 0 }, area: 0 };
  let left = runs[1];
  let right = runs[2];
  let area = 0;
  for (let i = 0; i < runs.length; i += 3) {
    left = Math.min(left, runs[i + 1]);
    right = Math.max(right, runs[i + 2]);
    area += runs[i + 2] - runs[i + 1];
  }
  return { runs, box: { x: left, y: runs[0], width: right - left, height: runs[runs.length - 3] + 1 - runs[0] }, area };
}

export function boxRegion({ x = 0, y = 0, width, height }: Window): Region {
  const runs = new Int32Array(width > 0 && height > 0 ? 3 * Math.ceil(height) : 0);
  for (let i = 0, row = y; i < runs.length; i += 3, row++) {
    runs[i] = row;
    runs[i + 1] = x;
    runs[i + 2] = x + width;
  }
  return regionOfRuns(runs);
}

/** One region for each value but zero in an array that covers `box` row by row, in reading order. */
export function regionsOfLabels(labels: ArrayLike<number>, { x = 0, y = 0, width, height }: Window): Region[] {
  const groups = new Map<number, number[]>();
  for (let row = 0; row < height; row++) {
    for (let start = 0, end = 0; start < width; start = end) {
      const label = labels[row * width + start];
      while (end < width && labels[row * width + end] === label) end++;
      if (label === 0) continue;
      if (!groups.has(label)) groups.set(label, []);
      groups.get(label)?.push(y + row, x + start, x + end);
    }
  }
  return [...groups.values()].map(regionOfRuns);
}

/** The pixels that are not zero in a mask, which covers `box` row by row. */
export function regionOfMask(mask: Uint8Array, box: Window): Region {
  return regionsOfLabels(mask.map(Math.sign), box)[0] ?? regionOfRuns([]);
}

/** Sets the region's pixels to `value` in an array that covers `box`, which must hold the region. */
export function paint(
  labels: Uint8Array | Int32Array,
  { x = 0, y = 0, width }: Window,
  { runs }: Region,
  value: number,
): void {
  for (let i = 0; i < runs.length; i += 3) {
    const row = (runs[i] - y) * width - x;
    labels.fill(value, row + runs[i + 1], row + runs[i + 2]);
  }
}

/** One byte for each pixel of `box`: 1 inside the region, 0 outside. */
export function maskOf(region: Region, box: Window): Uint8Array {
  const mask = new Uint8Array(box.width * box.height);
  paint(mask, box, region, 1);
  return mask;
}

export function grownBox({ x, y, width, height }: Box, margin: number): Box {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function touchesBorder({ box }: Region, { width, height }: Size): boolean {
  return box.x <= 0 || box.y <= 0 || box.x + box.width >= width || box.y + box.height >= height;
}

export function holdsPoint({ runs, box }: Region, { x, y }: Point): boolean {
  if (x < box.x || x >= box.x + box.width) return false;
  for (let i = 0; i < runs.length && runs[i] <= y; i += 3) {
    if (y < runs[i] + 1 && x >= runs[i + 1] && x < runs[i + 2]) return true;
  }
  return false;
}

export const areaOf = (regions: readonly Region[]): number => regions.reduce((sum, { area }) => sum + area, 0);

/** The area of the region in which the middle pixel lies, when they are ranked by size. Specks hardly move it. */
export function typicalArea(regions: readonly Region[]): number {
  const areas = new Int32Array(regions.map(({ area }) => area)).sort();
  let [at, rest] = [0, areaOf(regions) / 2];
  while (at < areas.length - 1 && rest > areas[at]) rest -= areas[at++];
  return areas[at] ?? 0;
}
