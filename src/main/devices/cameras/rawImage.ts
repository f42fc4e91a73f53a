import type { Size } from '../../../shared/geometry/outline.ts';
import type { Picture } from '../../vision/picture.ts';

/** GenICam's names. A Bayer name gives the first two pixels of the top row. */
export type PixelFormat = `Bayer${'RG' | 'GB' | 'GR' | 'BG'}8` | 'RGB8' | 'BGR8' | 'Mono8' | 'Mono16';

/** Pixels as a sensor gives them, in rows without padding. */
export interface RawImage extends Size {
  format: PixelFormat;
  data: Uint8Array;
}

/** Bytes a pixel, and where each colour is among them. Mono16 is little-endian. */
type Packing = readonly [bytes: number, red: number, green: number, blue: number];

const PACKED: Partial<Record<PixelFormat, Packing>> = {
  RGB8: [3, 0, 1, 2],
  BGR8: [3, 2, 1, 0],
  Mono8: [1, 0, 0, 0],
  Mono16: [2, 1, 1, 1],
};

export function bytesPerPixel(format: PixelFormat): number {
  return PACKED[format]?.[0] ?? 1;
}

function unpack({ width, data }: RawImage, [bytes, red, green, blue]: Packing, out: Picture, step: number): void {
  const target = out.data;
  for (let y = 0, to = 0; y < out.height; y++) {
    for (let x = 0, from = y * step * width * bytes; x < out.width; x++, from += step * bytes, to += 3) {
      target[to] = data[from + red];
      target[to + 1] = data[from + green];
      target[to + 2] = data[from + blue];
    }
  }
}

/** Bilinear: each pixel keeps the value that was measured there, so the mosaic can be had back exactly. */
function demosaic({ format, width, height, data }: RawImage, out: Picture, step: number): void {
  const redColumn = format === 'BayerRG8' || format === 'BayerGB8' ? 0 : 1;
  const redRow = format === 'BayerRG8' || format === 'BayerGR8' ? 0 : 1;
  const target = out.data;
  for (let y = 0, to = 0; y < out.height * step; y += step) {
    // Mirroring at the border keeps each neighbour's colour.
    const row = y * width;
    const above = y === 0 ? width : row - width;
    const below = y === height - 1 ? row - width : row + width;
    const own = (y & 1) === redRow ? 0 : 2;
    const ownColumn = own === 0 ? redColumn : 1 - redColumn;
    for (let x = 0; x < out.width * step; x += step, to += 3) {
      const left = x === 0 ? 1 : x - 1;
      const right = x === width - 1 ? x - 1 : x + 1;
      const beside = data[row + left] + data[row + right];
      const upright = data[above + x] + data[below + x];
      if ((x & 1) === ownColumn) {
        target[to + own] = data[row + x];
        target[to + 1] = (beside + upright + 2) >> 2;
        target[to + 2 - own] =
          (data[above + left] + data[above + right] + data[below + left] + data[below + right] + 2) >> 2;
      } else {
        target[to + own] = (beside + 1) >> 1;
        target[to + 1] = data[row + x];
        target[to + 2 - own] = (upright + 1) >> 1;
      }
    }
  }
}

/** The colour picture. A `step` above 1 takes only every so many pixels, for a quick preview. */
export function pictureOf(raw: RawImage, step = 1): Picture {
  if (raw.format === 'RGB8' && step === 1) return { width: raw.width, height: raw.height, data: raw.data };
  const [width, height] = [Math.floor(raw.width / step), Math.floor(raw.height / step)];
  const picture = { width, height, data: new Uint8Array(width * height * 3) };
  const packing = PACKED[raw.format];
  if (packing) unpack(raw, packing, picture, step);
  else demosaic(raw, picture, step);
  return picture;
}
