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

/** Where a part's edges cross the centres of its pixels, in reading order, each as row × (width + 1) + column. */
function crossingsOf(part: Part, { width, height }: Size): Int32Array {
  const crossings: number[] = [];
  for (const ring of part) {
    for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
      // Always from the top, so that an edge which two outlines share gives both the same pixels.
      const from = ring[i + 1] < ring[j + 1] ? i : j;
      const to = i + j - from;
      const slope = (ring[to] - ring[from]) / (ring[to + 1] - ring[from + 1]);
      const end = Math.min(height, Math.ceil(ring[to + 1] - 0.5));
      for (let row = Math.max(0, Math.ceil(ring[from + 1] - 0.5)); row < end; row++) {
        const column = Math.ceil(ring[from] + (row + 0.5 - ring[from + 1]) * slope - 0.5);
        crossings.push(row * (width + 1) + Math.max(0, Math.min(width, column)));
      }
    }
  }
  return new Int32Array(crossings).sort();
}

function fillPart(part: Part, size: Size): Region {
  const crossings = crossingsOf(part, size);
  const span = size.width + 1;
  const runs: number[] = [];
  for (let i = 0, lastEnd = -1; i < crossings.length; i += 2) {
    const start = crossings[i];
    const end = crossings[i + 1];
    if (start === end) continue;
    if (start === lastEnd) runs[runs.length - 1] = end % span;
    else runs.push(Math.floor(start / span), start % span, end % span);
    lastEnd = end;
  }
  return regionOfRuns(runs);
}

/** The pixels of a picture of `size` whose centres lie inside an outline. There may be none. */
export function regionOf(outline: Outline, size: Size): Region {
  return mergeRegions(outline.map((part) => fillPart(part, size)));
}
