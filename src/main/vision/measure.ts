import { LabError } from '../../shared/errors.ts';
import type { Measurements } from '../../shared/measurements.ts';
import { forTouchingRuns } from './components.ts';
import { leastRectangle } from './hull.ts';
import { type Moments, momentsOf } from './moments.ts';
import type { Region } from './region.ts';

/**
 * The length of the chain through the centres of the boundary's pixels, moved out by half a pixel. It needs no
 * tracing: the chain is the pixels' free edges, less the outer corners and with each inner corner cut diagonally.
 */
function perimeterOf({ runs, area }: Region): number {
  let [links, covered, innerCorners] = [0, 0, 0];
  forTouchingRuns(runs, 1, (upper, lower) => {
    links++;
    covered += Math.min(runs[upper + 2], runs[lower + 2]) - Math.max(runs[upper + 1], runs[lower + 1]);
    innerCorners += Number(runs[upper + 1] !== runs[lower + 1]) + Number(runs[upper + 2] !== runs[lower + 2]);
  });
  const count = runs.length / 3;
  const freeEdges = 2 * (count + area - covered);
  return freeEdges - (2 - Math.SQRT2) * innerCorners - (4 - Math.PI) * (count - links);
}

/** 1 − λ₂/λ₁: 0 for a disc and 1 for a line. */
function linearityOf({ xx, xy, yy }: Moments): number {
  const gap = Math.sqrt((xx - yy) ** 2 + 4 * xy * xy);
  return gap === 0 ? 0 : (2 * gap) / (xx + yy + gap);
}

export function requirePixels({ area }: Region): void {
  if (area > 0) return;
  throw new LabError(
    'The outline holds no pixel of the picture. Draw it larger, or delete it.',
    '该轮廓内没有像素。请画大一些，或将其删除。',
  );
}

export function measure(region: Region): Measurements {
  requirePixels(region);
  const { area } = region;
  const moments = momentsOf(region);
  const perimeter = perimeterOf(region);
  const { length, width } = leastRectangle(region);
  const diameter = Math.sqrt((4 * area) / Math.PI);
  return {
    x: moments.x,
    y: moments.y,
    area,
    perimeter,
    length,
    width,
    circularity: (4 * Math.PI * area) / perimeter ** 2,
    diameter,
    compactness: diameter / length,
    rectangularity: area / (length * width),
    slenderness: length / width,
    diagonal: Math.sqrt(length ** 2 + width ** 2),
    linearity: linearityOf(moments),
  };
}
