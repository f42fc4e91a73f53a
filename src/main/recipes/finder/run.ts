import { type Box, boxWithin } from '../../../shared/geometry/outline.ts';
import type { LearnedFinder, Segmentation } from '../../../shared/segmentation.ts';
import { runGraph } from '../../graph/runner.ts';
import type { Tensor } from '../../graph/tensor.ts';
import { hashOf } from '../../hash.ts';
import { overlap } from '../../vision/combine.ts';
import { tidyBlobs } from '../../vision/findLoose.ts';
import { keptPieces, minAreaOf } from '../../vision/findPieces.ts';
import { isPlump } from '../../vision/partClumps.ts';
import type { Picture } from '../../vision/picture.ts';
import { piecesOfMaps } from '../../vision/piecesOfMaps.ts';
import { boxRegion, grownBox, type Region } from '../../vision/region.ts';
import { scaledPicture } from '../../vision/scaled.ts';
import { hasWaist } from '../../vision/waist.ts';

/** The sides of the network's input are multiples of this. */
export const UNIT = 8;
/** A larger view goes through the network in bands of about so many pixels, which overlap by all that it can see. */
const [BAND_PIXELS, REACH] = [2 ** 20, 6 * UNIT];
/** From so many clumps on, one run on the whole picture is quicker than one for each. */
const MOST_CLUMPS = 30;

export type MapsRunner = (inputs: Record<string, Tensor>) => Promise<Record<string, Tensor<Float32Array>>>;

export interface OpenFinder extends LearnedFinder {
  run: MapsRunner;
}

/** For a network outside a bundle. Its session closes by itself when idle. */
export function runnerOf(model: Uint8Array): MapsRunner {
  const key = hashOf(model);
  return (inputs) => runGraph({ key, model, inputs, threads: 1 });
}

export function openFinder({ model, ...finder }: LearnedFinder & { model: Uint8Array }): OpenFinder {
  return { ...finder, run: runnerOf(model) };
}

/** The pieces that the network sees in a box of the picture. */
async function piecesIn(picture: Picture, box: Box, step: number, { run }: OpenFinder): Promise<Region[]> {
  const view = scaledPicture(picture, box, step, UNIT);
  const { width, height } = view;
  const [material, core] = [new Float32Array(width * height), new Float32Array(width * height)];
  const rows = UNIT * Math.ceil(BAND_PIXELS / width / UNIT);
  for (let top = 0; top < height; top += rows) {
    const [first, end] = [Math.max(0, top - REACH), Math.min(height, top + rows + REACH)];
    const data = view.data.subarray(3 * first * width, 3 * end * width);
    const { maps } = await run({ pixels: { data, dims: [1, end - first, width, 3] } });
    for (const [plane, map] of [material, core].entries()) {
      const start = (plane * (end - first) + top - first) * width;
      map.set(maps.data.subarray(start, start + Math.min(rows, height - top) * width), top * width);
    }
  }
  return piecesOfMaps({ ...view, material, core }, picture);
}

/**
 * A picture's loose pieces. On a sparse, tidy one the network sees only the blobs that may be clumps.
 * @param zoom How many times larger things are in this picture than in those that the finder learned from.
 */
export async function findLearned(
  picture: Picture,
  segmentation: Segmentation,
  finder: OpenFinder,
  zoom = 1,
): Promise<Region[]> {
  const [whole, step] = [boxRegion(picture).box, finder.step * zoom];

  async function parted(blob: Region): Promise<Region[]> {
    const window = boxWithin(whole, grownBox(blob.box, Math.ceil(UNIT * step)));
    const seen = await piecesIn(picture, window, step, finder);
    const parts = seen.filter((piece) => overlap(piece, blob) > piece.area / 2);
    // The threshold's outline is the finer one, and a plump thing that the network does not know may be a stone.
    const isOne = parts.length === 1 ? parts[0].area > blob.area / 2 : parts.length === 0 && isPlump(blob);
    return isOne ? [blob] : parts;
  }

  const blobs = finder.everywhere ? undefined : tidyBlobs(picture, segmentation, minAreaOf(picture, segmentation));
  const { clumps = [], pieces = [] } = Object.groupBy(blobs ?? [], (blob) =>
    blob.area > finder.largeArea * zoom ** 2 || hasWaist(blob) ? 'clumps' : 'pieces',
  );
  if (!blobs || clumps.length > MOST_CLUMPS)
    return keptPieces(await piecesIn(picture, whole, step, finder), picture, segmentation);
  for (const clump of clumps) pieces.push(...(await parted(clump)));
  return keptPieces(pieces, picture, segmentation);
}
