import { mergeRegions, subtractRegion } from './combine.ts';
import { boxRegion, grownBox, type Region, regionOfRuns } from './region.ts';

/** Visits each pair of runs on neighbouring rows that touch, by their offsets. Corners touch when `reach` is 1. */
export function forTouchingRuns(runs: Int32Array, reach: 0 | 1, visit: (upper: number, lower: number) => void): void {
  let first = 0;
  for (let lower = 0; lower < runs.length; lower += 3) {
    const row = runs[lower] - 1;
    while (runs[first] < row || (runs[first] === row && runs[first + 2] + reach <= runs[lower + 1])) first += 3;
    for (let upper = first; runs[upper] === row && runs[upper + 1] < runs[lower + 2] + reach; upper += 3) {
      visit(upper, lower);
    }
  }
}

/** The root of a node in a union-find forest, halving the path to it. */
export function rootIn(parents: Int32Array, node: number): number {
  let root = node;
  while (parents[root] !== root) root = parents[root] = parents[parents[root]];
  return root;
}

/** For each run, the first run of its connected part. */
function rootsOf(runs: Int32Array, connectivity: 4 | 8): Int32Array {
  const parents = new Int32Array(runs.length / 3);
  for (let run = 0; run < parents.length; run++) parents[run] = run;
  forTouchingRuns(runs, connectivity === 8 ? 1 : 0, (upper, lower) => {
    const a = rootIn(parents, upper / 3);
    const b = rootIn(parents, lower / 3);
    parents[Math.max(a, b)] = Math.min(a, b);
  });
  for (let run = 0; run < parents.length; run++) parents[run] = parents[parents[run]];
  return parents;
}

/** Run-length labelling: the connected parts of at least `minArea` pixels, in reading order. */
export function componentsOf({ runs }: Region, { connectivity = 8 as 4 | 8, minArea = 1 } = {}): Region[] {
  const roots = rootsOf(runs, connectivity);
  const areas = new Int32Array(roots.length);
  const lengths = new Int32Array(roots.length);
  for (let run = 0; run < roots.length; run++) {
    areas[roots[run]] += runs[run * 3 + 2] - runs[run * 3 + 1];
    lengths[roots[run]] += 3;
  }
  // The parts share one array, because making a typed array for each costs more than labelling does.
  const sorted = new Int32Array(runs.length);
  const parts: Int32Array[] = [];
  const next = new Int32Array(roots.length);
  let taken = 0;
  for (let run = 0; run < roots.length; run++) {
    const root = roots[run];
    if (areas[root] < minArea) continue;
    if (run === root) {
      next[root] = taken;
      taken += lengths[root];
      parts.push(sorted.subarray(next[root], taken));
    }
    for (let i = run * 3; i < run * 3 + 3; i++) sorted[next[root]++] = runs[i];
  }
  return parts.map(regionOfRuns);
}

/** Parts less holes. */
export function eulerNumber({ runs }: Region): number {
  let links = 0;
  forTouchingRuns(runs, 1, () => links++);
  return runs.length / 3 - links;
}

/** A connected region with those of its holes filled that are smaller than `keptArea`. */
export function fillHoles(region: Region, keptArea = Infinity): Region {
  if (eulerNumber(region) === 1) return region;
  const frame = boxRegion(grownBox(region.box, 1));
  // The outside is at least the frame's rim, so it is never left out, and it comes first.
  const minArea = Math.min(keptArea, frame.area - region.box.width * region.box.height);
  const gaps = componentsOf(subtractRegion(frame, region), { connectivity: 4, minArea });
  return subtractRegion(frame, mergeRegions(gaps.filter(({ area }, index) => index === 0 || area >= keptArea)));
}
