import type { Box, Point, Size } from '../../shared/geometry/outline.ts';

/** A set of pixels, as horizontal runs. An empty one has no runs, and a box of zeros. */
export interface Region {
  /** Three numbers a run: row, first column, column after the last. In reading order; runs of a row never touch. */
  readonly runs: Int32Array;
  readonly box: Box;
  /** The number of pixels. */
  readonly area: number;
}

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

export function boxRegion({ x = 0, y = 0, width, height }: Size & Partial<Point>): Region {
  const runs: number[] = [];
  for (let row = y; row < y + height && width > 0; row++) runs.push(row, x, x + width);
  return regionOfRuns(runs);
}

/** The pixels that are not zero in a mask, which covers `box` row by row. */
export function regionOfMask(mask: ArrayLike<number>, { x = 0, y = 0, width, height }: Size & Partial<Point>): Region {
  const runs: number[] = [];
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      if (!mask[row * width + column]) continue;
      const start = column;
      while (column < width && mask[row * width + column]) column++;
      runs.push(y + row, x + start, x + column);
    }
  }
  return regionOfRuns(runs);
}

/** One byte for each pixel of `box`, which must hold the region: 1 inside, 0 outside. */
export function maskOf({ runs }: Region, { x = 0, y = 0, width, height }: Size & Partial<Point>): Uint8Array {
  const mask = new Uint8Array(width * height);
  for (let i = 0; i < runs.length; i += 3) {
    const row = (runs[i] - y) * width - x;
    mask.fill(1, row + runs[i + 1], row + runs[i + 2]);
  }
  return mask;
}

export function grownBox({ x, y, width, height }: Box, margin: number): Box {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function touchesBorder({ box }: Region, { width, height }: Size): boolean {
  return box.x <= 0 || box.y <= 0 || box.x + box.width >= width || box.y + box.height >= height;
}

export function holdsPoint({ runs }: Region, { x, y }: Point): boolean {
  for (let i = 0; i < runs.length && runs[i] <= y; i += 3) {
    if (y < runs[i] + 1 && x >= runs[i + 1] && x < runs[i + 2]) return true;
  }
  return false;
}
