import type { Box, Outline, Point, Ring } from '../../../shared/geometry/outline.ts';
import { pointsOf } from '../../../shared/geometry/polygon.ts';
import { DOUBTFUL } from '../../components/MarkedPicture.tsx';
import { addLine, HIGHLIGHT, pathOf, strokeShaded } from './paint.ts';
import type { ImagePoint } from './viewport.ts';

/** What is drawn over the settled outlines: the gesture in hand, and what the pointer is on. */
export interface Overlay {
  hovered?: Outline;
  outline?: Outline;
  line?: Ring;
  handles?: Ring;
  crosses?: Point[];
  brush?: { line: Ring; radius: number };
  /** The pointer that the keyboard moves. */
  crosshair?: ImagePoint;
}

/** Dashed boxes, a little clear of the outlines in them. */
export function paintDoubts(context: CanvasRenderingContext2D, boxes: Box[], scale: number): void {
  const [path, gap] = [new Path2D(), 3 / scale];
  for (const { x, y, width, height } of boxes) path.rect(x - gap, y - gap, width + 2 * gap, height + 2 * gap);
  context.setLineDash([2 * gap, gap]);
  strokeShaded(context, path, DOUBTFUL.stroke, 2 / scale);
  context.setLineDash([]);
}

export function paintOverlay(context: CanvasRenderingContext2D, overlay: Overlay, scale: number): void {
  const { hovered, outline = [], line, handles = [], crosses = [], crosshair, brush } = overlay;
  const pixel = 1 / scale;
  context.lineJoin = 'round';
  if (hovered) strokeShaded(context, pathOf(hovered, scale), '#ffffff', 2.5 * pixel);
  if (brush) {
    const stroke = new Path2D();
    addLine(stroke, brush.line);
    context.save();
    Object.assign(context, { lineCap: 'round', lineWidth: 2 * brush.radius, strokeStyle: `${HIGHLIGHT}80` });
    context.stroke(stroke);
    context.restore();
  }

  const path = new Path2D();
  for (const ring of outline.flat()) addLine(path, [...ring, ring[0], ring[1]]);
  if (line) addLine(path, line);
  for (const { x, y } of pointsOf(handles)) path.rect(x - 2.5 * pixel, y - 2.5 * pixel, 5 * pixel, 5 * pixel);
  for (const { x, y } of crosses)
    for (const rise of [-4 * pixel, 4 * pixel]) addLine(path, [x - 4 * pixel, y - rise, x + 4 * pixel, y + rise]);
  if (crosshair) {
    const { x, y } = crosshair;
    addLine(path, [x - 10 * pixel, y, x + 10 * pixel, y]);
    addLine(path, [x, y - 10 * pixel, x, y + 10 * pixel]);
  }
  strokeShaded(context, path, HIGHLIGHT, 1.5 * pixel);
}
