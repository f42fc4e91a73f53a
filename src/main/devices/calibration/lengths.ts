import { LabError } from '../../../shared/errors.ts';
import type { Point, Size } from '../../../shared/geometry/outline.ts';
import { segmentationSchema } from '../../../shared/segmentation.ts';
import { findPieces } from '../../vision/findPieces.ts';
import { measure } from '../../vision/measure.ts';
import type { Picture } from '../../vision/picture.ts';
import { touchesBorder } from '../../vision/region.ts';

/** Half a pixel's error in so many is 1%. */
const FEWEST_PIXELS = 50;

function mmPerPixel(mm: number, pixels: number): number {
  if (pixels >= FEWEST_PIXELS) return mm / pixels;
  throw new LabError(
    `The length spans only ${Math.round(pixels)} pixels. Use one that spans ${FEWEST_PIXELS} or more.`,
    `该长度仅占 ${Math.round(pixels)} 像素。请使用不少于 ${FEWEST_PIXELS} 像素的长度。`,
  );
}

/** From two points, in shares of the frame, that lie `mm` apart. */
export function scaleOfLength([from, to]: readonly Point[], frame: Size, mm: number): number {
  return mmPerPixel(mm, Math.hypot((to.x - from.x) * frame.width, (to.y - from.y) * frame.height));
}

/** From the area of a disc or coin, which is surer than any two points on its rim. */
export function scaleOfDisc(picture: Picture, diameterMm: number): number {
  const pieces = findPieces(picture, 'many', segmentationSchema.parse({ keepBorder: true }));
  const [disc, next] = pieces.toSorted((one, other) => other.area - one.area);
  const alone = disc && !touchesBorder(disc, picture) && (next?.area ?? 0) < 0.1 * disc.area;
  const shape = alone && measure(disc);
  if (shape && shape.slenderness < 1.03 && Math.abs(shape.compactness - 1) < 0.03)
    return mmPerPixel(diameterMm, shape.diameter);
  throw new LabError(
    'No round disc was found. Lay one, alone and flat, on a plain background and wholly inside the region.',
    '未找到圆片。请将一个圆片单独平放在纯色背景上，并完全置于取样区域内。',
  );
}
