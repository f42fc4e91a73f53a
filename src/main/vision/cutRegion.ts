import type { Box, Point } from '../../shared/geometry/outline.ts';
import { componentsOf } from './components.ts';
import { grownBox, maskOf, paint, type Region, regionsOfLabels } from './region.ts';

/** Smaller fragments are crumbs that the stroke shaved off a ragged edge, and stay with a neighbour. */
const LEAST_FRAGMENT = 4;

/** Clears the pixels under a stroke. They touch at least by corners, so no path along rows and columns crosses them. */
function erase(mask: Uint8Array, box: Box, stroke: readonly Point[]): void {
  for (let i = 1; i < stroke.length; i++) {
    const [from, to] = [stroke[i - 1], stroke[i]];
    const steps = Math.floor(Math.hypot(to.x - from.x, to.y - from.y)) + 1;
    for (let step = 0; step <= steps; step++) {
      const x = Math.floor(from.x + ((to.x - from.x) * step) / steps) - box.x;
      const y = Math.floor(from.y + ((to.y - from.y) * step) / steps) - box.y;
      if (x >= 0 && y >= 0 && x < box.width && y < box.height) mask[y * box.width + x] = 0;
    }
  }
}

/** Gives each unlabelled pixel of the mask the label that is nearest within the mask. */
function spreadLabels(labels: Int32Array, mask: Uint8Array, width: number): void {
  const queue: number[] = [];
  for (let pixel = 0; pixel < labels.length; pixel++) if (labels[pixel] !== 0) queue.push(pixel);
  const steps = [-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1];
  for (const pixel of queue) {
    for (const step of steps) {
      if (mask[pixel + step] === 0 || labels[pixel + step] !== 0) continue;
      labels[pixel + step] = labels[pixel];
      queue.push(pixel + step);
    }
  }
}

/** The pieces on either side of a stroke, losing no pixel. Just the region itself if the stroke does not part it. */
export function cutRegion(region: Region, stroke: readonly Point[]): Region[] {
  const box = grownBox(region.box, 1);
  const mask = maskOf(region, box);
  const rest = mask.slice();
  erase(rest, box, stroke);
  const bodiesOf = (whole: Region): Region[] => componentsOf(whole, { connectivity: 4, minArea: LEAST_FRAGMENT });
  const fragments = regionsOfLabels(rest, box).flatMap(bodiesOf);
  if (fragments.length <= bodiesOf(region).length) return [region];
  const labels = new Int32Array(mask.length);
  for (const [index, fragment] of fragments.entries()) paint(labels, box, fragment, index + 1);
  spreadLabels(labels, mask, box.width);
  // Loose crumbs, which no fragment reaches, go with the first.
  return regionsOfLabels(
    labels.map((label, pixel) => label || mask[pixel]),
    box,
  );
}
