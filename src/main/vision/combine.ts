import { type Region, regionOfRuns } from './region.ts';

/** Puts the ends of runs on one line in reading order. No picture is this wide. */
const ROW_SPAN = 2 ** 24;

/** The position of a region's nth run end: even ones open a run and odd ones close it. */
function endAt({ runs }: Region, nth: number): number {
  const run = (nth >> 1) * 3;
  return run < runs.length ? runs[run] * ROW_SPAN + runs[run + 1 + (nth & 1)] : Infinity;
}

function combine(a: Region, b: Region, keeps: (inA: boolean, inB: boolean) => boolean): Region {
  const runs: number[] = [];
  let inside = false;
  for (let i = 0, j = 0; ; ) {
    const position = Math.min(endAt(a, i), endAt(b, j));
    if (position === Infinity) return regionOfRuns(runs);
    if (endAt(a, i) === position) i++;
    if (endAt(b, j) === position) j++;
    if (keeps(i % 2 === 1, j % 2 === 1) === inside) continue;
    inside = !inside;
    const row = Math.round(position / ROW_SPAN);
    if (inside) runs.push(row);
    runs.push(position - row * ROW_SPAN);
  }
}

/** The union. Regions that do not touch become the parts of one. */
export function mergeRegions(regions: readonly Region[]): Region {
  if (regions.length < 2) return regions[0] ?? regionOfRuns([]);
  const half = regions.length >> 1;
  return combine(mergeRegions(regions.slice(0, half)), mergeRegions(regions.slice(half)), (inA, inB) => inA || inB);
}

export function subtractRegion(region: Region, removed: Region): Region {
  return combine(region, removed, (inA, inB) => inA && !inB);
}

function intersection(a: Region, b: Region): Region {
  return combine(a, b, (inA, inB) => inA && inB);
}

/** The pixels that are still in the region when moved by `distance` to the left, right, up or down. */
export function insetRegion(region: Region, distance: number): Region {
  const moved = (dx: number, dy: number): Region => regionOfRuns(region.runs.map((at, i) => at + (i % 3 ? dx : dy)));
  return [moved(distance, 0), moved(-distance, 0), moved(0, distance), moved(0, -distance)].reduce(
    intersection,
    region,
  );
}

/** The number of pixels that both hold. */
export function overlap(a: Region, b: Region): number {
  const apart =
    a.box.x >= b.box.x + b.box.width ||
    b.box.x >= a.box.x + a.box.width ||
    a.box.y >= b.box.y + b.box.height ||
    b.box.y >= a.box.y + a.box.height;
  return apart ? 0 : intersection(a, b).area;
}
