import { LabError } from '../../../shared/errors.ts';
import { boundsOf, boxOutline, type Outline, type Point, type Ring } from '../../../shared/geometry/outline.ts';
import { mapPoints, pointsOf } from '../../../shared/geometry/polygon.ts';
import { text } from '../../../shared/text.ts';
import type { TransferLog } from '../transferLog.ts';
import type { AnnotatedShape } from './format.ts';

/** Keeps an ellipse's area within 0.2%. */
const ELLIPSE_VERTICES = 64;
export const TO_POLYGONS = text('Circles and ellipses turned into polygons', '转为多边形的圆和椭圆');
const REPEATED = text('Shapes that were written twice, imported once', '重复写出、只导入一次的形状');

export function polygon(coordinates: number[]): Outline {
  if (coordinates.length < 6 || coordinates.length % 2 === 1) {
    throw new LabError(
      'A polygon needs three or more points, each with x and y.',
      '多边形至少需要三个点，且每点都有 x 和 y。',
    );
  }
  const closed =
    coordinates.length > 6 && coordinates[0] === coordinates.at(-2) && coordinates[1] === coordinates.at(-1);
  return [[closed ? coordinates.slice(0, -2) : coordinates]];
}

/** The upright rectangle around some corners, in whichever order they were drawn. */
export function rectangle(corners: number[]): Outline {
  if (corners.length < 4) throw new LabError('A rectangle needs two corners.', '矩形需要两个角点。');
  return boxOutline(boundsOf([[corners]]));
}

export function ellipse(centre: Point, radiusX: number, radiusY: number): Outline {
  const angles = Array.from({ length: ELLIPSE_VERTICES }, (_, i) => (2 * Math.PI * i) / ELLIPSE_VERTICES);
  return [[angles.flatMap((angle) => [centre.x + radiusX * Math.cos(angle), centre.y + radiusY * Math.sin(angle)])]];
}

/** Clockwise on screen, about the middle. */
export function turned(outline: Outline, radians: number): Outline {
  if (radians === 0) return outline;
  const box = boundsOf(outline);
  const [midX, midY, cos, sin] = [box.x + box.width / 2, box.y + box.height / 2, Math.cos(radians), Math.sin(radians)];
  return mapPoints(outline, (x, y) => [
    midX + (x - midX) * cos - (y - midY) * sin,
    midY + (x - midX) * sin + (y - midY) * cos,
  ]);
}

export function onceEach<Kind extends AnnotatedShape>(shapes: Kind[], log: TransferLog): Kind[] {
  const distinct = new Map(
    shapes.map((shape) => [JSON.stringify([shape.className, shape.isPart, shape.outline]), shape]),
  );
  log.convert(REPEATED, shapes.length - distinct.size);
  return [...distinct.values()];
}

/** Shapes that share a class and a group are one object. */
export function joinGroups(shapes: AnnotatedShape[], log: TransferLog): AnnotatedShape[] {
  const groups = Map.groupBy(onceEach(shapes, log), (shape) =>
    shape.group ? `${shape.group}\n${shape.className}` : shape,
  );
  return [...groups.values()].map((parts) => ({
    className: parts[0].className,
    group: parts[0].group,
    values: Object.fromEntries(parts.toReversed().flatMap(({ values = {} }) => Object.entries(values))),
    outline: parts.flatMap(({ outline }) => outline),
  }));
}

/** One ring for an outline: each further ring hangs on the first by a seam that is walked both ways, and has no area. */
export function seamed(outline: Outline): Ring {
  const [outer, ...others] = outline.flat().map(pointsOf);
  const detours = Map.groupBy(others, ([start]) => {
    const distance = ({ x, y }: Point): number => Math.hypot(x - start.x, y - start.y);
    return outer.reduce((nearest, point) => (distance(point) < distance(nearest) ? point : nearest));
  });
  return outer
    .flatMap((point) => [point, ...(detours.get(point) ?? []).flatMap((ring) => [...ring, ring[0], point])])
    .flatMap(({ x, y }) => [x, y]);
}
