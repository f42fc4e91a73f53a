import type { Outline, Part, Ring, Size } from '../../shared/geometry/outline.ts';
import { mergeRegions } from './combine.ts';
import { componentsOf, forTouchingRuns } from './components.ts';
import { type Region, regionOfRuns } from './region.ts';

/**
 * Links the ends of runs, named by their offsets in `runs`, in the order that the boundary passes them: up the
 * left ends and down the right ones.
 */
function linkEnds(runs: Int32Array): Int32Array {
  const next = new Int32Array(runs.length);
  for (let i = 0; i < runs.length; i += 3) {
    next[i + 1] = i + 2;
    next[i + 2] = i + 1;
  }
  // Joining two runs cuts the boundary along the bottom of one and the top of the other, and crosses the cut ends.
  let [lastUpper, lastLower] = [-1, -1];
  forTouchingRuns(runs, 1, (upper, lower) => {
    const intoTop = lower === lastLower ? lastUpper + 2 : lower + 1;
    next[intoTop] = next[upper + 2];
    next[upper + 2] = lower + 2;
    [lastUpper, lastLower] = [upper, lower];
  });
  return next;
}

/** The rings of a connected region. The first starts at its top-left corner, and so is the outer one. */
function traceRings({ runs }: Region): Part {
  const next = linkEnds(runs);
  const rings: Ring[] = [];
  for (let start = 1; start < runs.length; start += 3) {
    const ring: Ring = [];
    for (let end = start; next[end] > 0; ) {
      const following = next[end];
      const y = runs[end - (end % 3)] + (end % 3) - 1;
      if (runs[end] !== runs[following]) ring.push(runs[end], y, runs[following], y);
      next[end] = 0;
      end = following;
    }
    if (ring.length > 0) rings.push(ring);
  }
  return rings;
}

/** The boundary along the edges of pixels. `regionOf` gives exactly the region back. */
export function outlineOf(region: Region): Outline {
  return componentsOf(region).map(traceRings);
}

/** For each row, the columns at which a part's edges cross the centres of its pixels. */
function crossingsOf(part: Part, { width, height }: Size): Map<number, number[]> {
  const rows = new Map<number, number[]>();
  for (const ring of part) {
    for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
      // Always from the top, so that an edge which two outlines share gives both the same pixels.
      const [from, to] = ring[i + 1] < ring[j + 1] ? [i, j] : [j, i];
      const slope = (ring[to] - ring[from]) / (ring[to + 1] - ring[from + 1]);
      const end = Math.min(height, Math.ceil(ring[to + 1] - 0.5));
      for (let row = Math.max(0, Math.ceil(ring[from + 1] - 0.5)); row < end; row++) {
        const column = Math.ceil(ring[from] + (row + 0.5 - ring[from + 1]) * slope - 0.5);
        if (!rows.has(row)) rows.set(row, []);
        rows.get(row)?.push(Math.max(0, Math.min(width, column)));
      }
    }
  }
  return rows;
}

function fillPart(part: Part, size: Size): Region {
  const runs: number[] = [];
  for (const [row, columns] of [...crossingsOf(part, size)].sort(([a], [b]) => a - b)) {
    columns.sort((a, b) => a - b);
    for (let i = 0; i < columns.length; i += 2) {
      if (columns[i] === columns[i + 1]) continue;
      if (runs.at(-3) === row && runs.at(-1) === columns[i]) runs[runs.length - 1] = columns[i + 1];
      else runs.push(row, columns[i], columns[i + 1]);
    }
  }
  return regionOfRuns(runs);
}

/** The pixels of a picture of `size` whose centres lie inside an outline. There may be none. */
export function regionOf(outline: Outline, size: Size): Region {
  return mergeRegions(outline.map((part) => fillPart(part, size)));
}
