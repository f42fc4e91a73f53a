import type { Size } from '../../shared/geometry/outline.ts';
import { upperMedian } from '../../shared/percentiles.ts';
import type { Segmentation } from '../../shared/segmentation.ts';
import { sum } from '../../shared/vector.ts';
import { boxBlur } from './blur.ts';
import { eulerNumber, fillHoles } from './components.ts';
import { faintBlobs } from './faint.ts';
import { blobsOf, foregroundOf } from './foreground.ts';
import { findMaterial } from './material.ts';
import { isCrowded, partClumps } from './partClumps.ts';
import type { Picture } from './picture.ts';
import { areaOf, type Region, touchesBorder, typicalArea } from './region.ts';
import { splitTouching } from './splitTouching.ts';

/** Pinholes and specks a piece, from which a picture's weave, grain or glints are taken to hide the outlines. */
const NOISY = 6;
/** They are blurred over this share of a piece's size, and holes up to this share of its area are filled. */
const [BLUR_SHARE, BLURRED_HOLE] = [0.05, 0.1];
/** A hole is a glint below both this share of the least area, and this of its blob. */
const [HOLE, HOLE_SHARE] = [0.3, 0.05];
/** In a pile or on a weave, less than this share of a typical piece is a speck, unless the least area is set. */
const SPECK = 0.08;
/** One large leaf does not make specks of the pieces beside it. A share of the picture. */
const LARGEST_TYPICAL = 0.02;
/** A tray's rim or a fold spans this share of the picture, and fills little of that span, or of what it encloses. */
const [RIM_SPAN, RIM_FILL] = [0.5, 0.04];

function isRim(piece: Region, picture: Size): boolean {
  const span = Math.max(piece.box.width, piece.box.height);
  if (span <= RIM_SPAN * Math.min(picture.width, picture.height)) return false;
  return piece.area < RIM_FILL * span ** 2 || piece.area < fillHoles(piece).area / 3;
}

const holesIn = (blob: Region): number => 1 - eulerNumber(blob);
const withoutGlints = (blob: Region, holeArea: number): Region =>
  fillHoles(blob, Math.min(HOLE_SHARE * blob.area, holeArea));
const blurRadius = (typical: number): number => Math.round(BLUR_SHARE * Math.sqrt(typical));

function areNoisy(blobs: Region[], typical: number): boolean {
  return blurRadius(typical) >= 2 && sum(blobs.map(holesIn)) * typical > NOISY * areaOf(blobs);
}

/** The blobs of a sparse picture on one clean background, and undefined for any other. */
export function tidyBlobs(picture: Picture, segmentation: Segmentation, minArea: number): Region[] | undefined {
  const foreground = foregroundOf(picture, segmentation);
  const blobs = blobsOf(foreground, minArea);
  if (isCrowded(blobs, picture) || areNoisy(blobs, typicalArea(blobs))) return undefined;
  return [...blobs, ...faintBlobs(foreground, blobs, minArea)].map((blob) => withoutGlints(blob, HOLE * minArea));
}

/**
 * Loose pieces, touching or not, on a background that nobody has described. Those that the border cuts are among them.
 * @param smallPiece An area that is known to be no speck, however large the pieces beside it.
 */
export function findLoose(
  picture: Picture,
  segmentation: Segmentation,
  minArea: number,
  smallPiece = Infinity,
): Region[] {
  const typicalOf = (pieces: Region[]): number => typicalArea(pieces.filter((piece) => !touchesBorder(piece, picture)));
  function piecesOf(blobs: Region[], holeArea: number): Region[] {
    const solid = blobs.map((blob) => withoutGlints(blob, holeArea));
    const parts = segmentation.branched ? solid : partClumps(solid, picture);
    return segmentation.splitTouching ? parts.flatMap(splitTouching) : parts;
  }

  const blobs = findMaterial(picture, segmentation, minArea);
  let pieces = piecesOf(blobs, HOLE * minArea);
  let typical = typicalOf(pieces);
  const isNoisy = areNoisy(blobs, typical);
  if (isNoisy) {
    const blurred = boxBlur(picture, blurRadius(typical));
    pieces = piecesOf(findMaterial(blurred, segmentation, minArea), BLURRED_HOLE * typical);
    typical = typicalOf(pieces);
  }
  const hasSpecks = segmentation.minArea === null && (isNoisy || isCrowded(blobs, picture));
  const speck = Math.min(smallPiece, SPECK * Math.min(typical, LARGEST_TYPICAL * picture.width * picture.height));
  const least = hasSpecks ? Math.max(minArea, speck) : minArea;
  const isLarge = (piece: Region): boolean => piece.area > 2 * upperMedian(pieces.map(({ area }) => area));
  return pieces.filter((piece) => piece.area >= least && !(isRim(piece, picture) && isLarge(piece)));
}
