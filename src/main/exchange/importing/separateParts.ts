import { evenlySpaced } from '../../../shared/chunks.ts';
import type { Outline } from '../../../shared/geometry/outline.ts';
import { areaOf, outlineHolds, pointsOf } from '../../../shared/geometry/polygon.ts';
import { mean, sum } from '../../../shared/vector.ts';
import type { AnnotatedShape, Item } from '../formats/format.ts';

/** So many of a shape's vertices are tried, each moved this share of the way to its middle, off an edge that it may share. */
const [TRIED, INWARDS] = [16, 0.1];

/** Of their pieces' area. Lesions cover far less, and a shoot's bud, leaves and stalk all of it. */
const NEARLY_ALL = 0.8;

/** Whether most of a shape lies within another's outer rings. */
function holds(holder: Outline, shape: Outline): boolean {
  const filled = holder.map(([outer]) => [outer]);
  const points = shape.flatMap(([outer]) => {
    const corners = evenlySpaced(pointsOf(outer), TRIED);
    const [midX, midY] = [mean(corners.map(({ x }) => x)), mean(corners.map(({ y }) => y))];
    return corners.map(({ x, y }) => ({ x: x + INWARDS * (midX - x), y: y + INWARDS * (midY - y) }));
  });
  return mean(evenlySpaced(points, TRIED).map((point) => Number(outlineHolds(filled, point)))) > 0.5;
}

/** The shapes of one group: those that its largest holds are parts, and if all are parts, together they are a piece. */
function sortGroup(group: AnnotatedShape[]): AnnotatedShape[] {
  const [largest] = group.filter(({ isPart }) => !isPart).sort((a, b) => areaOf(b.outline) - areaOf(a.outline));
  const sorted = group.flatMap((shape) => {
    const isPart = shape.isPart || (shape !== largest && shape.className && holds(largest.outline, shape.outline));
    // The reader has joined a group's shapes of one class, but a shoot's two leaves are two parts.
    return isPart ? shape.outline.map((polygon) => ({ ...shape, isPart: true, outline: [polygon] })) : shape;
  });
  return largest || group.length < 2 ? sorted : [{ outline: group.flatMap(({ outline }) => outline) }, ...sorted];
}

/** Moves an item's parts out of its shapes. Where it has nothing but parts, their pieces are left to be found. */
export function separateParts(item: Item, isPartClass: (name: string) => boolean): Item {
  const named = (item.shapes ?? []).map((shape) =>
    shape.className && isPartClass(shape.className) ? { ...shape, isPart: true } : shape,
  );
  const groups = [...Map.groupBy(named, (shape) => shape.group ?? shape).values()];
  const sorted = groups.flatMap((group) => (group[0].group ? sortGroup(group) : group));
  const { parts, shapes } = Object.groupBy(sorted, ({ isPart }) => (isPart ? 'parts' : 'shapes'));
  return parts ? { ...item, shapes, parts } : item;
}

/** Whether the pieces consist of their parts, as shoots do. The joints between those must not be taken for pieces that touch. */
export function areMadeOfParts(items: Item[]): boolean {
  const marked = items.filter(({ shapes, parts }) => shapes && parts);
  const areaIn = (list: 'shapes' | 'parts'): number =>
    sum(marked.flatMap((item) => item[list] ?? []).map(({ outline }) => areaOf(outline)));
  return areaIn('parts') > NEARLY_ALL * areaIn('shapes');
}
