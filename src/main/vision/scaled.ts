import type { Box, Point } from '../../shared/geometry/outline.ts';
import { mapPoints } from '../../shared/geometry/polygon.ts';
import { outlineOf, regionOf } from './outlines.ts';
import type { Picture } from './picture.ts';
import type { Region } from './region.ts';

/** A view of a picture: `x` and `y` are its corner there, and each of its pixels spans `step` of the picture's. */
export interface ScaledPicture extends Picture, Point {
  step: number;
}

/** Along each side of a view's pixel. More would hardly change their mean. */
const MOST_TAPS = 4;

/** Two sums a pixel: red with blue in the upper half, then green. */
function addRow(source: DataView, row: number, columns: Int32Array, taps: number, sums: Int32Array): void {
  const last = source.byteLength - 3;
  for (let column = 0, to = 0; column < columns.length; to += 2) {
    let redAndBlue = 0;
    let green = 0;
    for (const end = column + taps; column < end; column++) {
      const from = row + columns[column];
      // One read takes a byte too many, which the last pixel does not have.
      const colour =
        from < last ? source.getInt32(from, true) : source.getUint16(from, true) | (source.getUint8(from + 2) << 16);
      redAndBlue += colour & 0xff00ff;
      green += (colour >> 8) & 0xff;
    }
    sums[to] += redAndBlue;
    sums[to + 1] += green;
  }
}

function writeMeans(sums: Int32Array, share: number, data: Uint8Array, start: number): void {
  for (let from = 0, to = start; from < sums.length; from += 2, to += 3) {
    data[to] = (sums[from] & 0xffff) * share + 0.5;
    data[to + 1] = sums[from + 1] * share + 0.5;
    data[to + 2] = (sums[from] >> 16) * share + 0.5;
  }
}

/**
 * A box of a picture at another scale, widened right and down until its sides are multiples of `unit`. Each pixel is the
 * mean of the picture's pixels under the centres of its equal parts. Beyond the picture, its edge is repeated.
 */
export function scaledPicture(picture: Picture, box: Box, step: number, unit = 1): ScaledPicture {
  const [width, height] = [box.width, box.height].map((length) => unit * Math.ceil(length / step / unit));
  const taps = Math.max(1, Math.min(MOST_TAPS, Math.round(step)));
  const offsets = (count: number, start: number, length: number, stride: number): Int32Array =>
    new Int32Array(count * taps).map(
      (_, at) => stride * Math.max(0, Math.min(length - 1, Math.floor(start + ((at + 0.5) * step) / taps))),
    );
  const columns = offsets(width, box.x, picture.width, 3);
  const rows = offsets(height, box.y, picture.height, 3 * picture.width);
  const data = new Uint8Array(3 * width * height);
  const sums = new Int32Array(2 * width);
  const source = new DataView(picture.data.buffer, picture.data.byteOffset, picture.data.byteLength);
  for (let y = 0; y < height; y++) {
    sums.fill(0);
    for (let tap = 0; tap < taps; tap++) addRow(source, rows[y * taps + tap], columns, taps, sums);
    writeMeans(sums, 1 / taps ** 2, data, 3 * y * width);
  }
  return { data, width, height, x: box.x, y: box.y, step };
}

/** The view's pixels whose centres lie in a region of the picture. */
export function regionInView(region: Region, view: ScaledPicture): Region {
  const outline = mapPoints(outlineOf(region), (x, y) => [(x - view.x) / view.step, (y - view.y) / view.step]);
  return regionOf(outline, view);
}
