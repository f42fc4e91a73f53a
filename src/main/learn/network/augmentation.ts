import type { Size } from '../../../shared/geometry/outline.ts';
import type { Tensor } from '../../graph/tensor.ts';
import type { Matrix } from '../matrix.ts';
import { scratch, simd } from '../simd.ts';

/** Row by row, three bytes a pixel. */
export interface RgbImage extends Size {
  data: Uint8Array;
}

/** Labelled pictures. `targets` has a row for each. */
export interface Pictures {
  pictureOf(sample: number): RgbImage;
  /** As a camera of half the resolution would give it, where that is coarser than the picture. */
  coarseOf?(sample: number): RgbImage;
  readonly targets: Matrix;
}

/** A linear map of the plane about the picture's centre: x′ = xx·x + xy·y and y′ = yx·x + yy·y. */
export type Linear = readonly [xx: number, xy: number, yx: number, yy: number];

/** How a sample is shown to the network. */
export interface Augmentation {
  linear: Linear;
  /** After the linear map, in pixels. */
  shift: readonly [number, number];
  /** Factors for red, green and blue. */
  gains: readonly [number, number, number];
}

export const IDENTITY: Augmentation = { linear: [1, 0, 0, 1], shift: [0, 0], gains: [1, 1, 1] };

export const turn = (angle: number): Linear => [Math.cos(angle), -Math.sin(angle), Math.sin(angle), Math.cos(angle)];
export const stretch = (across: number, down = across): Linear => [across, 0, 0, down];
export const shear = (slope: number): Linear => [1, slope, 0, 1];

/** The augmentation followed by these maps, in order. */
export function moved(augmentation: Augmentation, ...maps: Linear[]): Augmentation {
  return maps.reduce(
    ({ linear: [xx, xy, yx, yy], shift: [x, y], gains }, [a, b, c, d]): Augmentation => ({
      linear: [a * xx + b * yx, a * xy + b * yy, c * xx + d * yx, c * xy + d * yy],
      shift: [a * x + b * y, c * x + d * y],
      gains,
    }),
    augmentation,
  );
}

/** The augmentation, centred and scaled so that a piece on black fills its picture as it would had it been cropped lying so. */
export function refitted(augmentation: Augmentation, { data, width, height }: RgbImage): Augmentation {
  const [xx, xy, yx, yy] = augmentation.linear;
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  const black = (pixel: number): boolean => (data[3 * pixel] | data[3 * pixel + 1] | data[3 * pixel + 2]) === 0;
  const reach = (column: number, row: number): void => {
    const x = column + 0.5 - width / 2;
    const y = row + 0.5 - height / 2;
    left = Math.min(left, xx * x + xy * y);
    right = Math.max(right, xx * x + xy * y);
    top = Math.min(top, yx * x + yy * y);
    bottom = Math.max(bottom, yx * x + yy * y);
  };
  for (let row = 0; row < height; row++) {
    let first = 0;
    let last = width - 1;
    while (first < width && black(row * width + first)) first++;
    if (first === width) continue;
    while (black(row * width + last)) last--;
    reach(first, row);
    reach(last, row);
  }
  if (left > right) return augmentation;
  const extent = Math.max((right - left + 1) / width, (bottom - top + 1) / height);
  return moved({ ...augmentation, shift: [-(left + right) / 2, -(top + bottom) / 2] }, stretch(1 / extent));
}

/** The augmented picture on black, fitted to [3, height, width] with bilinear interpolation. */
export function drawAugmented(
  source: RgbImage,
  augmentation: Augmentation,
  { width, height }: Size,
): Tensor<Uint8Array> {
  // The inverse map, in 65,536ths of a source pixel for each pixel drawn, so that the loop needs only integers.
  const [xx, xy, yx, yy] = augmentation.linear;
  const unit = 65536 / (xx * yy - xy * yx);
  const [wide, tall] = [source.width / width, source.height / height];
  const [xAcross, yAcross] = [Math.round(yy * unit * wide) | 0, Math.round(-yx * unit * wide) | 0];
  const [xDown, yDown] = [-xy * unit * tall, xx * unit * tall];
  const [left, top] = [0.5 - width / 2 - augmentation.shift[0] / wide, 0.5 - height / 2 - augmentation.shift[1] / tall];
  const x = 32768 * (source.width - 1) + left * xAcross + top * xDown;
  const y = 32768 * (source.height - 1) + left * yAcross + top * yDown;
  const gains = augmentation.gains.map((gain) => Math.round(256 * gain));
  const sizes = [source.data.length + 3 * source.width + 8, 3 * width * height];
  const [pixels, planes] = scratch(...sizes.map((bytes) => Math.ceil(bytes / 8))).map(
    ({ buffer, byteOffset }, at) => new Uint8Array(buffer, byteOffset, sizes[at]),
  );
  pixels.set(source.data);
  planes.fill(0);
  const taps = [x, y, xAcross, yAcross, xDown, yDown];
  simd.drawPlanes(pixels.byteOffset, source.width, source.height, ...taps, ...gains, planes.byteOffset, width, height);
  return { data: planes.slice(), dims: [3, height, width] };
}
