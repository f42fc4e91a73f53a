import { rootIn } from './components.ts';
import { squaredDistances } from './distance.ts';
import { grownBox, maskOf, type Region, regionsOfLabels } from './region.ts';

/** A neck parts two bodies when it is at most this share of the thinner one's thickness. */
const NECK_SHARE = 0.5;
/** Round bodies, whose middles lie within so many radii of the neck, part at a thicker one. A knobbly twig does not. */
const ROUND_NECK_SHARE = 0.82;
const ROUND_REACH = 1.5;
/** In pixels of half-width, how much a ragged edge alone can narrow a piece. */
const RAGGEDNESS = 1.2;
/** A body thinner than this share of its neighbour is a bump on it. */
const BUMP_SHARE = 0.25;

function isNeck(depths: Float64Array, width: number, saddle: number, lower: number, higher: number): boolean {
  const neck = Math.sqrt(depths[saddle]);
  const thinner = Math.sqrt(depths[lower]);
  if (neck > thinner - RAGGEDNESS || thinner < BUMP_SHARE * Math.sqrt(depths[higher])) return false;
  const isRound = (peak: number): boolean =>
    Math.hypot((peak % width) - (saddle % width), Math.floor(peak / width) - Math.floor(saddle / width)) <=
    ROUND_REACH * Math.sqrt(depths[peak]);
  return neck <= thinner * (isRound(lower) && isRound(higher) ? ROUND_NECK_SHARE : NECK_SHARE);
}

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
  const steps = [-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1];
  const parted = new Set<number>();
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
      const own = rootIn(parents, pixel);
      const other = rootIn(parents, pixel + step);
      if (own === other) continue;
      const [lower, higher] = depths[own] < depths[other] ? [own, other] : [other, own];
      // Only the first meeting of two basins is their saddle.
      const pair = lower * depths.length + higher;
      if (parted.has(pair)) continue;
      if (isNeck(depths, width, pixel, lower, higher)) parted.add(pair);
      else parents[lower] = higher;
    }
  }
  for (const pixel of pixels) parents[pixel] = rootIn(parents, pixel);
  return parents;
}

/** Parts a clump at its necks, losing no pixel. A piece without a neck comes back whole, however long or bent. */
export function splitTouching(region: Region): Region[] {
  const box = grownBox(region.box, 1);
  return regionsOfLabels(watershed(squaredDistances(maskOf(region, box), box), box.width), box);
}
