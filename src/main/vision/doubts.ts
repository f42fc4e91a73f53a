import type { Doubt } from '../../shared/finding.ts';
import { percentile, upperMedian } from '../../shared/percentiles.ts';
import type { Segmentation } from '../../shared/segmentation.ts';
import { insetRegion } from './combine.ts';
import { cutsOf } from './cutAtCusps.ts';
import { findLoose } from './findLoose.ts';
import { minAreaOf } from './findPieces.ts';
import { overlapping, sharedArea } from './overlapping.ts';
import { isPlump, PILE } from './partClumps.ts';
import type { Picture } from './picture.ts';
import { type Region, touchesBorder } from './region.ts';

/** A ragged outline may be a clump from so many median grains or, since leaves vary more, upper-quartile leaves. */
const [GRAIN_CLUMP, LEAF_CLUMP] = [1.6, 2.5];
/** Most grains lie within this factor of their median area. */
const GRAIN_SPREAD = 1.4;
/** One mass over this share of the picture is a heap. */
const HEAP = 0.3;
/** Material of this share of a median piece lacks an outline, if outlines cover less than this of it. */
const [LEAST_MATERIAL, LEAST_COVER] = [0.5, 0.3];

/** In median pieces. */
const CUT_MASS = 3;
/** A model may take two or three pieces for one that it knows, but not a heap, or this many. */
const NO_LIKENESS = 10;

/**
 * Where the outlines of a picture's loose pieces, whoever made them, may be wrong.
 * @param material What `findLoose` gives, if that is known already.
 * @param known Those of the pieces that are like some that a model learned.
 */
export function doubtsOf(
  picture: Picture,
  pieces: Region[],
  segmentation: Segmentation,
  material = findLoose(picture, segmentation, minAreaOf(picture, segmentation)),
  known: readonly Region[] = [],
): Doubt[] {
  const under = overlapping(pieces);
  const bare = material.filter((blob) => sharedArea(blob, under(blob)) < LEAST_COVER * blob.area);
  const median = upperMedian(pieces.map(({ area }) => area)) ?? 0;
  const large = percentile(
    pieces.map(({ area }) => area),
    0.75,
  );
  const isHeap = ({ area }: Region): boolean => area > HEAP * picture.width * picture.height;
  const isGrain = (piece: Region): boolean =>
    piece.area > median / GRAIN_SPREAD && piece.area < GRAIN_SPREAD * median && isPlump(piece);
  const amongGrains = pieces.filter(isGrain).length > (2 * pieces.length) / 3;
  const isClump = (piece: Region): boolean =>
    amongGrains
      ? piece.area > GRAIN_CLUMP * median && (!isPlump(piece) || cutsOf(piece, median).length > 0)
      : piece.area > LEAF_CLUMP * large && !isPlump(piece) && cutsOf(piece, median).length > 0;
  // A piece that the border cuts rightly has no outline, but pieces are also lost in a ragged mass that reaches it.
  const isLost = (blob: Region): boolean =>
    touchesBorder(blob, picture)
      ? blob.area > CUT_MASS * median &&
        !isPlump(blob) &&
        insetRegion(blob, Math.ceil(Math.sqrt(median) / 4)).area > median
      : blob.area > LEAST_MATERIAL * median;
  const isOne = (piece: Region): boolean =>
    (isHeap(piece) || piece.area > NO_LIKENESS * median) && known.includes(piece);
  const unsure = pieces.filter((piece) => !isOne(piece));
  const places = {
    clump: unsure.filter((piece) => isClump(piece) && !isHeap(piece)),
    unoutlined: bare.filter((blob) => isLost(blob) && !isHeap(blob)),
    // A broad, solid blob beside other pieces is a table or a belt's edge.
    heap: [...bare, ...unsure].filter((blob) => isHeap(blob) && (pieces.length < PILE || !isPlump(blob))),
  };
  return (Object.keys(places) as Doubt['kind'][])
    .map((kind) => ({ kind, boxes: places[kind].map(({ box }) => box) }))
    .filter(({ boxes }) => boxes.length > 0);
}
