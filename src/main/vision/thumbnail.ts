import { cropPiece } from './crop.ts';
import type { PicturePart } from './picture.ts';
import type { Region } from './region.ts';

export const LARGEST_THUMBNAIL = 15;

const sums = new Int32Array(3 * LARGEST_THUMBNAIL ** 2);
const edges = new Int32Array(LARGEST_THUMBNAIL + 1);

/**
 * Writes a tiny upright `cropPiece` over the zeros from `at`, in a third of its time: each pixel is the mean of the whole pixels in its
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
  for (let cell = 0; cell <= side; cell++) edges[cell] = Math.ceil((cell * extent) / side);
  sums.fill(0, 0, 3 * side * side);
  for (let run = 0, row = 0; run < runs.length; run += 3) {
    while (runs[run] - top >= edges[row + 1]) row++;
    const origin = (runs[run] - pictureY) * width - pictureX + left;
    const end = runs[run + 2] - left;
    let x = runs[run + 1] - left;
    for (let column = ((x * side) / extent) | 0; x < end; column++) {
      let red = 0;
      let green = 0;
      let blue = 0;
      for (const stop = Math.min(end, edges[column + 1]); x < stop; x++) {
        const from = 3 * (origin + x);
        red += data[from];
        green += data[from + 1];
        blue += data[from + 2];
      }
      const to = 3 * (row * side + column);
      sums[to] += red;
      sums[to + 1] += green;
      sums[to + 2] += blue;
    }
  }
  for (let row = 0, to = 0; row < side; row++) {
    for (let column = 0; column < side; column++, to += 3) {
      if ((sums[to] | sums[to + 1] | sums[to + 2]) === 0) continue;
      const share = 1 / ((edges[row + 1] - edges[row]) * (edges[column + 1] - edges[column]));
      for (let level = to; level < to + 3; level++) into[at + level] = sums[level] * share + 0.5;
    }
  }
}
