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

/** Run-length labelling: the connected parts of a region, in reading order. */
export function componentsOf({ runs }: Region, connectivity: 4 | 8 = 8): Region[] {
  const parents = new Int32Array(runs.length / 3).map((_, run) => run);
  const rootOf = (run: number): number => {
    let root = run;
    while (parents[root] !== root) root = parents[root] = parents[parents[root]];
    return root;
  };
  forTouchingRuns(runs, connectivity === 8 ? 1 : 0, (upper, lower) => {
    parents[rootOf(lower / 3)] = rootOf(upper / 3);
  });
  const groups = new Map<number, number[]>();
  for (let i = 0; i < runs.length; i += 3) {
    const root = rootOf(i / 3);
    if (!groups.has(root)) groups.set(root, []);
    groups.get(root)?.push(runs[i], runs[i + 1], runs[i + 2]);
  }
  return [...groups.values()].map(regionOfRuns);
}

/** Parts less holes. */
export function eulerNumber({ runs }: Region): number {
  let links = 0;
  forTouchingRuns(runs, 1, () => links++);
  return runs.length / 3 - links;
}

/** A connected region with those of its holes filled that `fills` accepts. */
export function fillHoles(region: Region, fills: (hole: Region) => boolean = () => true): Region {
  if (eulerNumber(region) === 1) return region;
  const [_outside, ...holes] = componentsOf(subtractRegion(boxRegion(grownBox(region.box, 1)), region), 4);
  return mergeRegions([region, mergeRegions(holes.filter(fills))]);
}
