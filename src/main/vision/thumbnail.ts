import { cropPiece } from './crop.ts';
import type { PicturePart } from './picture.ts';
import type { Region } from './region.ts';

export const LARGEST_THUMBNAIL = 15;

const sums = new Int32Array(3 * LARGEST_THUMBNAIL ** 2);
const widths = new Int32Array(LARGEST_THUMBNAIL);
/** For each pixel along a side, three times its cell. */
let cells = new Uint8Array(256);

/**
 * Writes a tiny upright `cropPiece` over the zeros from `at`, several times quicker: each pixel is the mean of the whole pixels in its
 * cell, taken straight from the runs. A sorter reads one of every piece.
 */
export function writeThumbnail(picture: PicturePart, region: Region, side: number, into: Uint8Array, at: number): void {
  const { data, width, x: pictureX = 0, y: pictureY = 0 } = picture;
  const { runs, box } = region;
  const extent = Math.max(box.width, box.height);
  // Cells of one or two pixels would be too uneven.
  if (extent < 2 * side) {
    into.set(cropPiece(picture, region, { width: side, height: side }).data, at);
    return;
  }
  const left = box.x - ((extent - box.width) >> 1);
  const top = box.y - ((extent - box.height) >> 1);
  if (cells.length < extent) cells = new Uint8Array(2 * extent);
  const cellOf = cells;
  for (let cell = 0, pixel = 0; cell < side; cell++) {
    const end = Math.ceil(((cell + 1) * extent) / side);
    widths[cell] = end - pixel;
    while (pixel < end) cellOf[pixel++] = 3 * cell;
  }
  sums.fill(0, 0, 3 * side * side);
  for (let run = 0; run < runs.length; run += 3) {
    const row = side * cellOf[runs[run] - top];
    let from = 3 * ((runs[run] - pictureY) * width + runs[run + 1] - pictureX);
    for (let x = runs[run + 1] - left, end = runs[run + 2] - left; x < end; x++, from += 3) {
      const to = row + cellOf[x];
      sums[to] += data[from];
      sums[to + 1] += data[from + 1];
      sums[to + 2] += data[from + 2];
    }
  }
  for (let row = 0, to = 0; row < side; row++) {
    for (let column = 0; column < side; column++, to += 3) {
      if ((sums[to] | sums[to + 1] | sums[to + 2]) === 0) continue;
      const share = 1 / (widths[row] * widths[column]);
      into[at + to] = sums[to] * share + 0.5;
      into[at + to + 1] = sums[to + 1] * share + 0.5;
      into[at + to + 2] = sums[to + 2] * share + 0.5;
    }
  }
}
