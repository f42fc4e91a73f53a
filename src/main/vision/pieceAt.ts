import type { Point } from '../../shared/geometry/outline.ts';
import type { Segmentation } from '../../shared/segmentation.ts';
import { fillHoles } from './components.ts';
import { Flood } from './flood.ts';
import { contrastForeground, foregroundOf, standsOut } from './foreground.ts';
import type { Picture } from './picture.ts';
import type { Region } from './region.ts';

/** Thresholds to try in turn on a piece too faint for the project's settings. */
const FAINT_THRESHOLDS = [20, 14, 10, 7, 5];
/** Less is noise. */
const LEAST_AREA = 12;
/** A faint region over this share of the picture is the background itself. */
const GREATEST_SHARE = 0.5;

/** The piece under a click, even if it is faint, small or cut by the border. Undefined on bare background. */
export function pieceAt(picture: Picture, point: Point, segmentation: Segmentation): Region | undefined {
  const [x, y] = [Math.floor(point.x), Math.floor(point.y)];
  if (x < 0 || y < 0 || x >= picture.width || y >= picture.height) return undefined;
  const found = new Flood(foregroundOf(picture, segmentation)).from(x, y);
  if (found.area >= LEAST_AREA) return fillHoles(found);
  for (const threshold of FAINT_THRESHOLDS) {
    const foreground = contrastForeground(picture, { polarity: 'auto', threshold });
    const piece = fillHoles(new Flood(foreground).from(x, y));
    if (piece.area > GREATEST_SHARE * picture.width * picture.height) return undefined;
    if (piece.area >= LEAST_AREA && standsOut(piece, foreground)) return piece;
  }
  return undefined;
}
