import type { Size } from '../../shared/geometry/outline.ts';
import type { Segmentation, Subject } from '../../shared/segmentation.ts';
import { fillHoles } from './components.ts';
import { blobsOf, foregroundOf } from './foreground.ts';
import { isSheetShaped, withPaperSpread } from './paper.ts';
import type { Picture } from './picture.ts';
import { boxRegion, type Region, touchesBorder } from './region.ts';
import { findSingle } from './single.ts';
import { splitTouching } from './splitTouching.ts';

const defaultMinArea = ({ width, height }: Size): number => Math.max(24, Math.round((width * height) / 30_000));

/** A smaller hole is a glint; a larger one is background, seen through a curl or within a clump. */
const GLINT_SHARE = 0.05;

/** No loose piece covers this share of a picture. */
const SHEET_SHARE = 0.2;

/** Pieces on a sheet of paper that lies on a table are first found as holes in the sheet. */
function blobsOnAnySheet(picture: Picture, segmentation: Segmentation, minArea: number): Region[] {
  const blobs = blobsOf(foregroundOf(picture, segmentation), minArea);
  const large = blobs.find(({ area }) => area > SHEET_SHARE * picture.width * picture.height);
  if (!large || segmentation.channel !== 'auto') return blobs;
  const sheet = fillHoles(large);
  const spread = isSheetShaped(sheet) && withPaperSpread(picture, sheet);
  return spread ? blobsOf(foregroundOf(spread, segmentation), minArea) : blobs;
}

function findMany(picture: Picture, segmentation: Segmentation, minArea: number): Region[] {
  const blobs = blobsOnAnySheet(picture, segmentation, minArea).map((blob) =>
    fillHoles(blob, Math.min(GLINT_SHARE * blob.area, 4 * minArea)),
  );
  return (segmentation.splitTouching ? blobs.flatMap(splitTouching) : blobs)
    .filter((piece) => piece.area >= minArea && (segmentation.keepBorder || !touchesBorder(piece, picture)))
    .sort((a, b) => a.runs[0] - b.runs[0] || a.runs[1] - b.runs[1]);
}

/** The objects of a picture, in reading order of their first pixels. An empty frame has none. */
export function findPieces(picture: Picture, subject: Subject, segmentation: Segmentation): Region[] {
  if (subject === 'whole') return [boxRegion(picture)];
  const minArea = segmentation.minArea ?? defaultMinArea(picture);
  if (subject === 'many') return findMany(picture, segmentation, minArea);
  const piece = findSingle(picture, segmentation, minArea);
  return piece ? [piece] : [];
}
