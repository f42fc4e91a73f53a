import type { Point, Size } from '../../shared/geometry/outline.ts';
import { range } from '../../shared/vector.ts';
import { regionOf } from './outlines.ts';
import type { Region } from './region.ts';

/** Of each round end. */
const VERTICES = 9;

/** The pixels within `radius` of a line through some points, or of one point. */
export function strokeRegion(stroke: readonly Point[], radius: number, picture: Size): Region {
  const segments = stroke.map((to, at) => {
    const from = stroke[Math.max(0, at - 1)];
    const heading = Math.atan2(to.y - from.y, to.x - from.x);
    const end = ({ x, y }: Point, start: number): number[] =>
      range(VERTICES).flatMap((vertex) => {
        const angle = heading + start + (Math.PI * vertex) / (VERTICES - 1);
        return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
      });
    return [[...end(to, -Math.PI / 2), ...end(from, Math.PI / 2)]];
  });
  return regionOf(segments, picture);
}
