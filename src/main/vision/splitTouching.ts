import { squaredDistances } from './distance.ts';
import { grownBox, maskOf, type Region, regionsOfLabels } from './region.ts';

/** Two bodies are two pieces when their neck is at most this share of the thinner one's thickness, */
const NECK_SHARE = 0.72;
/** and its half-width is less by this many pixels, which a ragged edge alone does not explain. */
const NECK_DEPTH = 1.5;

/** The pixels of the region, the deepest first. */
function byDepth(depths: Float64Array): Float64Array {
  const keys: number[] = [];
  for (let pixel = 0; pixel < depths.length; pixel++) {
    if (depths[pixel] > 0) keys.push(depths[pixel] * depths.length + pixel);
  }
  return new Float64Array(keys)
    .sort()
    .reverse()
    .map((key) => key % depths.length);
}

/** For each pixel, the peak of its basin. Basins that meet at no real neck become one. */
function watershed(depths: Float64Array, width: number): Int32Array {
  const parents = new Int32Array(depths.length);
  const peakOf = (pixel: number): number => {
    let peak = pixel;
    while (parents[peak] !== peak) peak = parents[peak] = parents[parents[peak]];
    return peak;
  };
  const steps = [-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1];
  const pixels = byDepth(depths);
  for (const pixel of pixels) {
    const depth = Math.sqrt(depths[pixel]);
    let steepest = -1;
    parents[pixel] = pixel;
    for (let i = 0; i < steps.length; i++) {
      const neighbour = pixel + steps[i];
      if (parents[neighbour] === 0) continue;
      const slope = (Math.sqrt(depths[neighbour]) - depth) / (i < 4 ? 1 : Math.SQRT2);
      if (slope > steepest) [steepest, parents[pixel]] = [slope, neighbour];
    }
    for (const step of steps) {
      if (parents[pixel + step] === 0) continue;
      const own = peakOf(pixel);
      const other = peakOf(pixel + step);
      if (own === other) continue;
      const [lower, higher] = depths[own] < depths[other] ? [own, other] : [other, own];
      const thinner = Math.sqrt(depths[lower]);
      if (depth > NECK_SHARE * thinner || depth > thinner - NECK_DEPTH) parents[lower] = higher;
    }
  }
  for (const pixel of pixels) parents[pixel] = peakOf(pixel);
  return parents;
}

/** Parts a clump at its necks, losing no pixel. A piece without a neck comes back whole, however long or bent. */
export function splitTouching(region: Region): Region[] {
  const box = grownBox(region.box, 1);
  return regionsOfLabels(watershed(squaredDistances(maskOf(region, box), box), box.width), box);
}
