import simplify from 'simplify-js';
import type { Outline, Ring } from './outline.ts';
import { pointsOf } from './polygon.ts';

/** Drops vertices within `tolerance` pixels of what remains (Douglas-Peucker). A ring that would collapse is kept. */
export function simplifyRing(ring: Ring, tolerance: number): Ring {
  const points = pointsOf(ring);
  const kept = simplify([...points, points[0]], tolerance, true).slice(0, -1);
  return kept.length < 3 ? ring : kept.flatMap(({ x, y }) => [x, y]);
}

export function simplifyOutline(outline: Outline, tolerance: number): Outline {
  return outline.map((part) => part.map((ring) => simplifyRing(ring, tolerance)));
}
