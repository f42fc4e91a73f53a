import type { Point } from '../../shared/geometry/outline.ts';
import type { Segmentation } from '../../shared/segmentation.ts';
import { backgroundOf } from './background.ts';
import { fillHoles } from './components.ts';
import { blobsOf, contrastForeground, foregroundOf } from './foreground.ts';
import type { Picture } from './picture.ts';
import { holdsPoint, type Region } from './region.ts';
import type { Foreground } from './scoring.ts';

/** Thresholds to try in turn on a piece too faint for the project's settings. */
const FAINT_THRESHOLDS = [20, 14, 10, 7, 5];
/** Less is noise. */
const LEAST_AREA = 12;
/** A faint region over this share of the picture is the background itself. */
const GREATEST_SHARE = 0.5;

function blobAt(foreground: Foreground, point: Point): Region | undefined {
  return blobsOf(foreground, LEAST_AREA).find((blob) => holdsPoint(blob, point));
}

/** The piece under a click, even if it is faint, small or cut by the border. Undefined on bare background. */
export function pieceAt(picture: Picture, point: Point, segmentation: Segmentation): Region | undefined {
  const found = blobAt(foregroundOf(picture, segmentation), point);
  if (found) return fillHoles(found);
  const background = backgroundOf(picture);
  for (const threshold of FAINT_THRESHOLDS) {
    const blob = blobAt(contrastForeground(picture, { polarity: 'auto', threshold }, background), point);
    if (blob) return blob.area <= GREATEST_SHARE * picture.width * picture.height ? fillHoles(blob) : undefined;
  }
  return undefined;
}
