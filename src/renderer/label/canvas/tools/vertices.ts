import type { Outline, Point, Ring } from '../../../../shared/geometry/outline.ts';
import { pointsOf } from '../../../../shared/geometry/polygon.ts';
import { simplifyRing } from '../../../../shared/geometry/simplify.ts';
import { distance } from '../viewport.ts';
import type { Pointer } from './tool.ts';

/** One vertex: its ring, and the place of its x there. */
export interface Handle {
  ring: Ring;
  at: number;
}

function followsPixels(ring: Ring): boolean {
  return pointsOf(ring).every(({ x, y }, at) => x === ring.at(2 * at - 2) || y === ring.at(2 * at - 1));
}

/** A copy to work on. A traced outline has a vertex at every pixel, which is too many to take hold of. */
export function editable(outline: Outline): Outline {
  return outline.map((part) =>
    part.map((ring) => (ring.length > 8 && followsPixels(ring) ? simplifyRing(ring, 1) : [...ring])),
  );
}

function nearest(
  outline: Outline,
  { at: point, reach }: Pointer,
  placeOf: (from: Point, to: Point) => Point,
): Handle | undefined {
  let best: Handle | undefined;
  let least = 1.5 * reach;
  for (const ring of outline.flat()) {
    const points = pointsOf(ring);
    for (const [index, from] of points.entries()) {
      const gap = distance(point, placeOf(from, points[(index + 1) % points.length]));
      if (gap < least) [best, least] = [{ ring, at: 2 * index }, gap];
    }
  }
  return best;
}

export function vertexNear(outline: Outline, pointer: Pointer): Handle | undefined {
  return nearest(outline, pointer, (vertex) => vertex);
}

/** Adds a vertex under the pointer, if that is on an edge. */
export function addVertex(outline: Outline, pointer: Pointer): Handle | undefined {
  const { x, y } = pointer.at;
  const edge = nearest(outline, pointer, (from, to) => {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const along = Math.max(0, Math.min(1, ((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy)));
    return { x: from.x + along * dx, y: from.y + along * dy };
  });
  edge?.ring.splice(edge.at + 2, 0, x, y);
  return edge && { ring: edge.ring, at: edge.at + 2 };
}

/** A rectangle stays a rectangle. */
export function moveVertex({ ring, at }: Handle, { x, y }: Point): void {
  if (ring.length === 8 && followsPixels(ring)) {
    const [next, previous] = [(at + 2) % 8, (at + 6) % 8];
    const [sameColumn, sameRow] = ring[next] === ring[at] ? [next, previous] : [previous, next];
    [ring[sameColumn], ring[sameRow + 1]] = [x, y];
  }
  [ring[at], ring[at + 1]] = [x, y];
}
