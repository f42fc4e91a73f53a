import type { Size } from '../../shared/geometry/outline.ts';
import type { Segmentation } from '../../shared/segmentation.ts';
import { backgroundOf } from './background.ts';
import { fillHoles } from './components.ts';
import { blobsOf, contrastForeground, foregroundOf } from './foreground.ts';
import { measure } from './measure.ts';
import { momentsOf } from './moments.ts';
import { isSheetShaped, withPaperSpread } from './paper.ts';
import type { Picture } from './picture.ts';
import { type Region, touchesBorder } from './region.ts';
import type { Foreground } from './scoring.ts';

const FAR_OFF_CENTRE = 0.5;
/** A paper rim is the margin of a cut-out if the piece fills this much of it and, unlike a stain, is nearly as round. */
const MARGIN_COVER = 0.5;
const MARGIN_LIKENESS = 0.8;

/** 0 for a centroid in the middle of the picture, and 1 for one on its border. */
function offCentre(blob: Region, { width, height }: Size): number {
  const { x, y } = momentsOf(blob);
  return 2 * Math.max(Math.abs(x / width - 0.5), Math.abs(y / height - 0.5));
}

/** The largest blob, though one near the border counts for less: it is a neighbour that reaches into the picture. */
function chiefBlob(foreground: Foreground, minArea: number): Region | undefined {
  const [chief] = blobsOf(foreground, minArea)
    .map((blob) => ({ blob, claim: blob.area * (1 - offCentre(blob, foreground.picture)) ** 2 }))
    .sort((a, b) => b.claim - a.claim);
  return chief && fillHoles(chief.blob);
}

/** A piece on a sheet of paper on a darker table is first found together with the sheet. */
function withoutSheet(picture: Picture, blob: Region, segmentation: Segmentation, minArea: number): Region {
  const spread = withPaperSpread(picture, blob);
  const piece = spread && chiefBlob(foregroundOf(spread, segmentation), minArea);
  if (!piece) return blob;
  const [sheet, inner] = [measure(blob), measure(piece)];
  const isMargin = inner.area >= MARGIN_COVER * sheet.area && inner.circularity >= MARGIN_LIKENESS * sheet.circularity;
  return isMargin || isSheetShaped(blob) ? piece : blob;
}

/** The one piece of a picture, with its holes filled, since a pale lesion or a glint looks like one. */
export function findSingle(picture: Picture, segmentation: Segmentation, minArea: number): Region | undefined {
  const blob = chiefBlob(foregroundOf(picture, segmentation), minArea);
  if (!blob || segmentation.channel !== 'auto') return blob;
  if (touchesBorder(blob, picture) && offCentre(blob, picture) > FAR_OFF_CENTRE) {
    // A hazy leaf that fades into a dark corner was taken for background, and a bright corner for the piece.
    return chiefBlob(contrastForeground(picture, segmentation, backgroundOf(picture, 0.5)), minArea) ?? blob;
  }
  return withoutSheet(picture, blob, segmentation, minArea);
}
