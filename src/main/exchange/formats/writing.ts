import { type Box, boundsOf, boxOutline, type Part, type Point, type Size } from '../../../shared/geometry/outline.ts';
import { isBox, pointsOf } from '../../../shared/geometry/polygon.ts';
import { text } from '../../../shared/text.ts';
import { regionOf } from '../../vision/outlines.ts';
import type { Region } from '../../vision/region.ts';
import type { AnnotatedShape, ExportCapture, ExportDataset, ExportFolder } from './format.ts';

/** Stands for no class where a format needs a name, and is read back as none. */
export const UNLABELLED = '_unlabelled';

export const TO_BOXES = text('Outlines reduced to their bounding boxes', '简化为外接矩形的轮廓');
export const TO_MASKS = text('Outlines with holes, written as pixel masks', '带孔、以像素掩膜写出的轮廓');
const TO_FRAMES = text('Classes of whole pictures, written as boxes around the picture', '写成整图矩形框的整图类别');

type ClassedShape = AnnotatedShape & { className: string };

/** The shapes for a format in which every shape needs a class, and a picture cannot have one. */
export function classedShapes(sample: ExportCapture, { log }: ExportFolder): ClassedShape[] {
  const { name, className, shapes, width, height } = sample;
  const classed = shapes.filter((shape): shape is ClassedShape => shape.className !== undefined);
  if (className) {
    log.convert(TO_FRAMES);
    return [{ className, outline: boxOutline({ x: 0, y: 0, width, height }) }, ...classed];
  }
  const count = shapes.length - classed.length;
  if (count > 0) {
    log.skip(
      name,
      text(`Pieces without a class, which this format needs: ${count}.`, `此格式要求类别，${count} 个物料尚未标注。`),
    );
  }
  return classed;
}

/** The group of the shape at a place in its picture's list: its piece's, or one of its own to keep its polygons together. */
export function groupNumber({ group, outline }: AnnotatedShape, place: number): number | undefined {
  if (group) return Number(group);
  return outline.length > 1 ? place + 1 : undefined;
}

/** One part of an outline, for a format that has boxes and polygons, and masks for what has holes. */
export function plainestForm(
  part: Part,
  size: Size,
  { log }: ExportFolder,
): { box: Box } | { points: Point[] } | { mask: Region } {
  if (isBox([part])) return { box: boundsOf([part]) };
  const mask = part.length > 1 ? regionOf([part], size) : undefined;
  if (!mask?.area) return { points: pointsOf(part[0]) };
  log.convert(TO_MASKS);
  return { mask };
}

export function lines(values: string[]): string {
  return values.map((value) => `${value.replace(/[\r\n]+/g, ' ')}\n`).join('');
}

/** A shape's values for JSON, in which a number field's are numbers. Nothing, if it has none. */
export function attributesOf({ values = {} }: AnnotatedShape, { fields }: ExportDataset): { attributes?: object } {
  const typed = fields.flatMap(({ name, kind }) =>
    Object.hasOwn(values, name) ? [[name, kind === 'number' ? Number(values[name]) : values[name]]] : [],
  );
  return typed.length > 0 ? { attributes: Object.fromEntries(typed) } : {};
}
