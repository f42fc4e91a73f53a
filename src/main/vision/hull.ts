import type { Region } from './region.ts';

/** Adds a point to the chain that begins at `floor`, first dropping those that it leaves inside. Gives the new length. */
function extend(hull: Int32Array, floor: number, length: number, x: number, y: number): number {
  let end = length;
  while (end >= floor + 4) {
    const fromX = hull[end - 4];
    const fromY = hull[end - 3];
    if ((hull[end - 2] - fromX) * (y - fromY) > (hull[end - 1] - fromY) * (x - fromX)) break;
    end -= 2;
  }
  hull[end] = x;
  hull[end + 1] = y;
  return end + 2;
}

let scratch = new Int32Array(0);

/** The convex hull of the pixels' columns and rows, as x, y pairs, clockwise on screen. Valid until the next call. */
export function convexHull({ runs }: Region): Int32Array {
  if (scratch.length < runs.length * 2) scratch = new Int32Array(runs.length * 4);
  const hull = scratch;
  let length = extend(hull, 0, 0, runs[1], runs[0]);
  for (let i = 0; i < runs.length; i += 3) {
    if (i + 3 === runs.length || runs[i + 3] !== runs[i]) length = extend(hull, 0, length, runs[i + 2] - 1, runs[i]);
  }
  const turn = length - 2;
  for (let i = runs.length - 3; i >= 0; i -= 3) {
    if (i === 0 || runs[i - 3] !== runs[i]) length = extend(hull, turn, length, runs[i + 1], runs[i]);
  }
  return hull.subarray(0, length - 2);
}

/** The sides of the least rectangle around the pixels' centres, each longer by the one pixel that sticks out. */
export function leastRectangle(region: Region): { length: number; width: number } {
  const hull = convexHull(region);
  let least = Infinity;
  let along = 0;
  let across = 0;
  for (let i = 0, j = hull.length - 2; i < hull.length; j = i, i += 2) {
    const dx = hull[i] - hull[j];
    const dy = hull[i + 1] - hull[j + 1];
    let [back, ahead, aside] = [0, 0, 0];
    for (let k = 0; k < hull.length; k += 2) {
      const x = hull[k] - hull[j];
      const y = hull[k + 1] - hull[j + 1];
      back = Math.min(back, x * dx + y * dy);
      ahead = Math.max(ahead, x * dx + y * dy);
      aside = Math.max(aside, y * dx - x * dy);
    }
    const squared = dx * dx + dy * dy;
    const area = ((ahead - back) * aside) / squared;
    if (area < least) {
      least = area;
      along = (ahead - back) / Math.sqrt(squared);
      across = aside / Math.sqrt(squared);
    }
  }
  return { length: Math.max(along, across) + 1, width: Math.min(along, across) + 1 };
}
