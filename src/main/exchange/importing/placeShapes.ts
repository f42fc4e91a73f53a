import { LabError } from '../../../shared/errors.ts';
import { boundsOf, boxOutline, type Outline, type Size } from '../../../shared/geometry/outline.ts';
import { areaOf, mapPoints } from '../../../shared/geometry/polygon.ts';
import { MAX_VERTICES } from '../../../shared/geometry/schema.ts';
import { type Text, text } from '../../../shared/text.ts';
import { measure } from '../../vision/measure.ts';
import { regionOf } from '../../vision/outlines.ts';
import type { AnnotatedShape, Item } from '../formats/format.ts';
import type { Prepared } from './readers.ts';

const MAX_SHAPES = 100_000;
/** Filling an outline takes time in proportion to the rows that its edges cross. */
const MAX_CROSSINGS = 20_000_000;

const NO_AREA = text('A shape has no area inside the picture.', '有形状在图片内没有面积。');
const WIDENED = text('Shapes thinner than a pixel, widened to whole pixels', '不足一像素宽的形状已扩为整像素');
const SCALED = text('Pictures whose shapes were scaled from another size', '形状按图片实际尺寸缩放的图片');
const TURNED = text('Pictures whose shapes were turned upright with them (EXIF)', '形状随 EXIF 方向一同转正的图片');

/** An item's shapes as measured objects, and its parts, on the upright picture. */
export function placeShapes(
  item: Item,
  size: Size,
  orientation: number,
): Pick<Prepared, 'objects' | 'parts' | 'dropped' | 'converted'> {
  const converted: Text[] = [];
  const dropped: Text[] = [];
  const objects: Prepared['objects'] = [];
  const parts: AnnotatedShape[] = [];
  const drawn = [...(item.shapes ?? []), ...(item.parts ?? [])];
  const move = drawn.length > 0 ? movement(item.frame ?? size, size, orientation, converted) : undefined;
  const shapes = drawn.map((shape) => ({ ...shape, outline: move?.(shape.outline) ?? shape.outline }));
  requireWithinLimits(
    shapes.map(({ outline }) => outline),
    size,
  );
  for (let { outline, className, isPart, values, author, origin = 'imported' } of shapes) {
    let region = regionOf(outline, size);
    if (region.area === 0 && areaOf(outline) > 0) {
      outline = pixelBounds(outline);
      region = regionOf(outline, size);
      if (region.area > 0) converted.push(WIDENED);
    }
    if (region.area === 0) dropped.push(NO_AREA);
    else if (isPart) parts.push({ outline, className });
    else objects.push({ origin, outline, measurements: measure(region), className, values, author });
  }
  return { objects, parts, dropped, converted };
}

/** From the frame in which the shapes were drawn to the picture, where they differ. */
function movement(
  frame: Size | 'unit',
  { width, height }: Size,
  orientation: number,
  converted: Text[],
): ((outline: Outline) => Outline) | undefined {
  if (frame === 'unit') return (outline) => mapPoints(outline, (x, y) => [round(x * width), round(y * height)]);
  if (frame.width === width && frame.height === height) return undefined;
  if (orientation >= 5 && frame.width === height && frame.height === width) {
    converted.push(TURNED);
    const [flipX, flipY] = [orientation === 6 || orientation === 7, orientation >= 7];
    return (outline) => mapPoints(outline, (x, y) => [flipX ? width - y : y, flipY ? height - x : x]);
  }
  const [scaleX, scaleY] = [width / frame.width, height / frame.height];
  if (Math.abs(scaleX / scaleY - 1) < 0.01) {
    converted.push(SCALED);
    return (outline) => mapPoints(outline, (x, y) => [x * scaleX, y * scaleY]);
  }
  throw new LabError(
    `Its shapes were drawn on ${frame.width}×${frame.height} pixels, but the picture has ${width}×${height}. Use the picture that was labelled.`,
    `形状绘制于 ${frame.width}×${frame.height} 像素的图片，而此图片为 ${width}×${height}。请使用标注时的原图。`,
  );
}

/** Fractions of the picture carry rounding noise, which would blur the edges of whole pixels. */
function round(pixels: number): number {
  return Math.round(pixels * 1000) / 1000;
}

function pixelBounds(outline: Outline): Outline {
  const box = boundsOf(outline);
  const [x, y] = [Math.floor(box.x), Math.floor(box.y)];
  return boxOutline({ x, y, width: Math.ceil(box.x + box.width) - x, height: Math.ceil(box.y + box.height) - y });
}

function requireWithinLimits(outlines: Outline[], { height }: Size): void {
  let crossings = 0;
  let mostVertices = 0;
  for (const outline of outlines) {
    let vertices = 0;
    for (const ring of outline.flat()) {
      vertices += ring.length / 2;
      for (let i = 3; i < ring.length; i += 2) crossings += Math.min(height, Math.abs(ring[i] - ring[i - 2]));
    }
    mostVertices = Math.max(mostVertices, vertices);
  }
  if (outlines.length <= MAX_SHAPES && mostVertices <= MAX_VERTICES && crossings <= MAX_CROSSINGS) return;
  throw new LabError(
    `Its shapes pass a limit: ${MAX_SHAPES} a picture, ${MAX_VERTICES} vertices each, or edges ${MAX_CROSSINGS} pixels tall in all. Simplify them.`,
    `形状超出上限：每图 ${MAX_SHAPES} 个、每个 ${MAX_VERTICES} 个顶点，或各边总高 ${MAX_CROSSINGS} 像素。请先简化。`,
  );
}
