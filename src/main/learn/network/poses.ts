import type { Tensor } from '../../graph/tensor.ts';
import type { Matrix } from '../matrix.ts';

/** A square picture, row by row, three bytes a pixel. */
export interface Square {
  data: Uint8Array;
  side: number;
}

/** Labelled pictures. `targets` has a row for each. */
export interface Pictures {
  pictureOf(sample: number): Square;
  readonly targets: Matrix;
}

/** A linear map of the plane about the picture's centre: x′ = xx·x + xy·y and y′ = yx·x + yy·y. */
export type Linear = readonly [xx: number, xy: number, yx: number, yy: number];

/** How a sample is shown to the network. */
export interface Pose {
  linear: Linear;
  /** After the linear map, as shares of the side. */
  shift: readonly [number, number];
  /** Factors for red, green and blue. */
  gains: readonly [number, number, number];
}

export const AS_TAKEN: Pose = { linear: [1, 0, 0, 1], shift: [0, 0], gains: [1, 1, 1] };

export const turn = (angle: number): Linear => [Math.cos(angle), -Math.sin(angle), Math.sin(angle), Math.cos(angle)];
export const stretch = (across: number, down = across): Linear => [across, 0, 0, down];
export const shear = (slope: number): Linear => [1, slope, 0, 1];

/** The pose followed by these maps, in order. */
export function moved(pose: Pose, ...maps: Linear[]): Pose {
  return maps.reduce(
    ({ linear: [xx, xy, yx, yy], shift: [x, y], gains }, [a, b, c, d]): Pose => ({
      linear: [a * xx + b * yx, a * xy + b * yy, c * xx + d * yx, c * xy + d * yy],
      shift: [a * x + b * y, c * x + d * y],
      gains,
    }),
    pose,
  );
}

/** The pose, centred and scaled so that a piece on black fills the square as it would had it been cropped lying so. */
export function refitted(pose: Pose, { data, side }: Square): Pose {
  const [xx, xy, yx, yy] = pose.linear;
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  const black = (pixel: number): boolean => (data[3 * pixel] | data[3 * pixel + 1] | data[3 * pixel + 2]) === 0;
  const reach = (column: number, row: number): void => {
    const x = (column + 0.5) / side - 0.5;
    const y = (row + 0.5) / side - 0.5;
    left = Math.min(left, xx * x + xy * y);
    right = Math.max(right, xx * x + xy * y);
    top = Math.min(top, yx * x + yy * y);
    bottom = Math.max(bottom, yx * x + yy * y);
  };
  for (let row = 0; row < side; row++) {
    let first = 0;
    let last = side - 1;
    while (first < side && black(row * side + first)) first++;
    if (first === side) continue;
    while (black(row * side + last)) last--;
    reach(first, row);
    reach(last, row);
  }
  if (left > right) return pose;
  const extent = Math.max(right - left, bottom - top) + 1 / side;
  return moved({ ...pose, shift: [-(left + right) / 2, -(top + bottom) / 2] }, stretch(1 / extent));
}

/** Room for a picture and one more row, so that a pixel and its neighbours can always be read as whole words. */
let scratch = new Uint8Array(0);

/** The posed picture on black, as [3, side, side], with bilinear interpolation. */
export function drawPose({ data, side: sourceSide }: Square, pose: Pose, side: number): Tensor<Uint8Array> {
  const planes = new Uint8ClampedArray(3 * side * side);
  const stride = 3 * sourceSide;
  if (scratch.length < data.length + stride + 4) scratch = new Uint8Array(data.length + stride + 4);
  scratch.set(data);
  const words = new DataView(scratch.buffer);
  // The inverse map, in 65,536ths of a source pixel for each pixel drawn, so that the loop needs only integers.
  const [xx, xy, yx, yy] = pose.linear;
  const unit = (65536 * sourceSide) / side / (xx * yy - xy * yx);
  const [xAcross, yAcross] = [Math.round(yy * unit) | 0, Math.round(-yx * unit) | 0];
  const [xDown, yDown] = [-xy * unit, xx * unit];
  const [left, top] = pose.shift.map((shift) => 0.5 - side * (0.5 + shift));
  const [red, green, blue] = Int32Array.from(pose.gains, (gain) => Math.round(256 * gain));
  const end = (sourceSide - 1) << 16;
  const area = side * side;
  for (let row = 0; row < side; row++) {
    let x = Math.round(end / 2 + left * xAcross + (top + row) * xDown) | 0;
    let y = Math.round(end / 2 + left * yAcross + (top + row) * yDown) | 0;
    for (let to = row * side; to < (row + 1) * side; to++, x = (x + xAcross) | 0, y = (y + yAcross) | 0) {
      if ((x | y) < 0 || x > end || y > end) continue;
      const at = (y >> 16) * stride + (x >> 16) * 3;
      const a = words.getInt32(at, true);
      const b = words.getInt32(at + 3, true);
      const c = words.getInt32(at + stride, true);
      const d = words.getInt32(at + stride + 3, true);
      if ((a | b | c | d) === 0) continue;
      const across = (x >> 8) & 255;
      const down = (y >> 8) & 255;
      const redBlue = blend(blend(a, b, across), blend(c, d, across), down);
      const greenOnly = blend(blend(a >> 8, b >> 8, across), blend(c >> 8, d >> 8, across), down);
      planes[to] = Math.imul(redBlue & 255, red) >> 8;
      planes[to + area] = Math.imul(greenOnly & 255, green) >> 8;
      planes[to + 2 * area] = Math.imul(redBlue >> 16, blue) >> 8;
    }
  }
  return { data: new Uint8Array(planes.buffer), dims: [3, side, side] };
}

/** The first and third bytes of two words at once, from `a` to `b` by `weight` 256ths. */
function blend(a: number, b: number, weight: number): number {
  return ((Math.imul(a & 0xff00ff, 256 - weight) + Math.imul(b & 0xff00ff, weight) + 0x800080) >> 8) & 0xff00ff;
}
