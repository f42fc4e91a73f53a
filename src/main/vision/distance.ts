import type { Size } from '../../shared/geometry/outline.ts';

/** Replaces each value of a row by the lower envelope of the parabolas that stand on them all. */
function spreadRow(row: Float64Array, apexes: Int32Array, starts: Float64Array, heights: Float64Array): void {
  heights.set(row);
  let last = 0;
  apexes[0] = 0;
  starts[0] = -Infinity;
  for (let x = 1; x < row.length; x++) {
    let start: number;
    do {
      const apex = apexes[last];
      start = (heights[x] + x * x - heights[apex] - apex * apex) / (2 * (x - apex));
    } while (start <= starts[last] && last-- > 0);
    apexes[++last] = x;
    starts[last] = start;
  }
  for (let x = row.length - 1; x >= 0; x--) {
    while (starts[last] > x) last--;
    row[x] = (x - apexes[last]) ** 2 + heights[apexes[last]];
  }
}

/**
 * Each pixel's squared distance to the nearest zero of a mask whose border is all zeros
 * (Felzenszwalb and Huttenlocher, 2012).
 */
export function squaredDistances(mask: Uint8Array, { width, height }: Size): Float64Array {
  const distances = new Float64Array(mask.length);
  for (let i = width; i < mask.length; i++) if (mask[i]) distances[i] = distances[i - width] + 1;
  for (let i = mask.length - width - 1; i >= 0; i--) distances[i] = Math.min(distances[i], distances[i + width] + 1);
  for (let i = 0; i < mask.length; i++) distances[i] *= distances[i];
  const scratch = [new Int32Array(width), new Float64Array(width), new Float64Array(width)] as const;
  for (let y = 0; y < height; y++) spreadRow(distances.subarray(y * width, (y + 1) * width), ...scratch);
  return distances;
}
