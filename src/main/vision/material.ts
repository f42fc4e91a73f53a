import type { Segmentation } from '../../shared/segmentation.ts';
import { backgroundIn } from './background.ts';
import { colourAt, nearestBlend } from './colour.ts';
import { insetRegion, intersection, mergeRegions, subtractRegion } from './combine.ts';
import { componentsOf, fillHoles } from './components.ts';
import { bulgeOf } from './contour.ts';
import { faintBlobs } from './faint.ts';
import { blobsOf, contrastForeground, foregroundOf } from './foreground.ts';
import { solidityOf } from './hull.ts';
import { measure } from './measure.ts';
import type { Picture } from './picture.ts';
import { areaOf, boxRegion, type Region, regionOfMask, touchesBorder } from './region.ts';
import { type ColourGrid, type Foreground, squaredContrast } from './scoring.ts';

// Shares of the picture's area.
/** Where less than this differs from the border, the border is background, unless a few blobs look like gaps. */
const [SPARSE, BLOBS_TRIED] = [0.15, 8];
/** The gaps of the fullest tray. */
const LEAST_GAPS = 0.05;
/** A blob may be a tray or a sheet from this size, and a shadow from a smaller one, since that reaches the border. */
const [TRAY, SHADOW] = [0.15, 0.02];

/** Another reading of a picture must bulge by this much more than the plain one. */
const BETTER_BULGE = 0.02;
/** A second background is on average so thick, as a share of the picture's side, which no pile is. So much of it is bare. */
const [EXPANSE, LEAST_BARE] = [0.1, 0.4];
const [LEAST_ON_TRAY, TRAY_SOLIDITY] = [3, 0.95];
/** The soft edge of a shadow is at most so wide, as a share of the picture's side. */
const PENUMBRA = 0.04;

/** The pixels of a region whose colour lies between the foreground's own ground and another, as at a shadow's edge. */
function blendedPixels(region: Region, { picture, ground, limit }: Foreground, other: ColourGrid): Region {
  const { runs, box } = region;
  const mask = new Uint8Array(box.width * box.height);
  for (let i = 0; i < runs.length; i += 3) {
    for (let y = runs[i], x = runs[i + 1]; x < runs[i + 2]; x++) {
      const [colour, cell] = [colourAt(picture, x, y), (y >> ground.shift) * ground.columns + (x >> ground.shift)];
      const blend = nearestBlend(colour, ground.cells[cell], other.cells[cell]);
      mask[(y - box.y) * box.width + x - box.x] = Number(squaredContrast(colour, blend) <= limit);
    }
  }
  return regionOfMask(mask, box);
}

/** The blobs of material in a picture: lone pieces and clumps, on whichever backgrounds it has. */
export function findMaterial(picture: Picture, segmentation: Segmentation, minArea: number): Region[] {
  const all = picture.width * picture.height;
  const outer = foregroundOf(picture, segmentation);
  const plain = blobsOf(outer, minArea);
  if (segmentation.channel !== 'auto') return plain;

  function foregroundOn(ground: Region, within?: Region): Foreground | undefined {
    const colours = backgroundIn(picture, ground);
    return colours && contrastForeground(picture, segmentation, colours, within);
  }

  function blobsOn(ground: Region): Region[] {
    const foreground = foregroundOn(ground);
    return foreground ? blobsOf(foreground, minArea) : [];
  }

  /** On a dense tray the border is mostly pieces, and what differs from it is the gaps. */
  function likeliestReading(): Region[] {
    const covered = mergeRegions(plain);
    const readings = [plain, blobsOn(covered), blobsOn(subtractRegion(boxRegion(picture), covered))];
    const bulges = readings.map((blobs, at) =>
      blobs.length > 0 ? bulgeOf(blobs, picture) + (at === 0 ? BETTER_BULGE : 0) : -1,
    );
    return readings[bulges.indexOf(Math.max(...bulges))];
  }

  /** The pieces on a blob that is itself a background; otherwise the blob. */
  function lookWithin(blob: Region): Region[] {
    const isCut = touchesBorder(blob, picture);
    if (blob.area < (isCut ? SHADOW : TRAY) * all) return [blob];
    if (!isCut && solidityOf(fillHoles(blob)) < TRAY_SOLIDITY) return [blob];
    const filled = fillHoles(blob, minArea);
    if ((2 * filled.area) / measure(filled).perimeter < EXPANSE * Math.sqrt(all)) return [blob];
    const foreground = foregroundOn(blob, filled);
    if (!foreground) return [blob];
    const differing = intersection(mergeRegions(blobsOf(foreground, minArea)), filled);
    const margin = subtractRegion(differing, insetRegion(filled, Math.ceil(PENUMBRA * Math.sqrt(all))));
    const inner = componentsOf(subtractRegion(differing, blendedPixels(margin, foreground, outer.ground)), { minArea });
    const isBackground =
      inner.length >= (isCut ? 1 : LEAST_ON_TRAY) &&
      areaOf(inner) < (1 - LEAST_BARE) * blob.area &&
      bulgeOf(inner, picture) > 0;
    return isBackground ? inner : [blob];
  }

  const share = areaOf(plain) / all;
  const some = plain.filter((_, at) => at % Math.ceil(plain.length / BLOBS_TRIED) === 0);
  const mayBeGaps = share > SPARSE || (share > LEAST_GAPS && bulgeOf(some, picture) < 0);
  const blobs = mayBeGaps ? likeliestReading() : [...plain, ...faintBlobs(outer, plain, minArea)];
  return blobs.some(({ area }) => area >= SHADOW * all) ? blobs.flatMap(lookWithin) : blobs;
}
