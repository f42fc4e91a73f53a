import type { Point } from '../../shared/geometry/outline.ts';
import type { Region } from './region.ts';

/** The centroid, and the variances and covariance of the pixels' centres about it. */
export interface Moments extends Point {
  xx: number;
  xy: number;
  yy: number;
}

export function momentsOf({ runs, box, area }: Region): Moments {
  let [sumX, sumY, sumXX, sumXY, sumYY] = [0, 0, 0, 0, 0];
  for (let i = 0; i < runs.length; i += 3) {
    const count = runs[i + 2] - runs[i + 1];
    const x = runs[i + 1] - box.x + count / 2;
    const y = runs[i] - box.y + 0.5;
    sumX += count * x;
    sumY += count * y;
    sumXX += count * (x * x + (count * count - 1) / 12);
    sumXY += count * x * y;
    sumYY += count * y * y;
  }
  const x = sumX / area;
  const y = sumY / area;
  return { x: box.x + x, y: box.y + y, xx: sumXX / area - x * x, xy: sumXY / area - x * y, yy: sumYY / area - y * y };
}

/** The direction of the long axis, in radians from the x axis towards the y axis. */
export function longAxisOf({ xx, xy, yy }: Moments): number {
  return Math.atan2(2 * xy, xx - yy) / 2;
}
