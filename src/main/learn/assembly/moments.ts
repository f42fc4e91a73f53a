// The sums and products of bands over a block of pixels. Addresses are in bytes.
//
// Each band is centred, scaled to one length and rounded to int16, where products are as quick as AVX2's in float32.
// No sum of them can pass that length squared, so none overflows. Rounding moves a value by under 1/1,800 of its
// band's deviation within the block, and the errors average out.

export const BLOCK_PIXELS: usize = 1024;
export const PACKED_BYTES: usize = 2 * BLOCK_PIXELS;
const LENGTH: f32 = 30000;
/** Adding 1.5 × 2²³ leaves a float32's nearest whole number in its low bits. */
const ROUNDER: f32 = 12582912;

@inline
function total(lanes: v128): f32 {
  return f32x4.extract_lane(lanes, 0) + f32x4.extract_lane(lanes, 1) + f32x4.extract_lane(lanes, 2) + f32x4.extract_lane(lanes, 3);
}

/** Packs `count` float32 values, which have room for 8 more. `scaling` receives their mean and their unit, as float64. */
export function packBand(values: usize, count: usize, packed: usize, scaling: usize): void {
  const end = values + 4 * count;
  // Measuring from the first value keeps a small spread from drowning in a large mean.
  const origin = v128.load32_splat(values);
  v128.store(end, origin);
  v128.store(end, origin, 16);
  let sum0 = f32x4.splat(0), sum1 = sum0, square0 = sum0, square1 = sum0;
  for (let at = values; at < end; at += 32) {
    const a = f32x4.sub(v128.load(at), origin), b = f32x4.sub(v128.load(at, 16), origin);
    sum0 = f32x4.add(sum0, a); square0 = f32x4.add(square0, f32x4.mul(a, a));
    sum1 = f32x4.add(sum1, b); square1 = f32x4.add(square1, f32x4.mul(b, b));
  }
  const sum = total(f32x4.add(sum0, sum1)), shift = sum / <f32>count;
  const squares = total(f32x4.add(square0, square1)) - sum * shift;
  const scale: f32 = squares > 1e-30 ? LENGTH / sqrt(squares) : 0;
  store<f64>(scaling, <f64>load<f32>(values) + shift);
  store<f64>(scaling, scale > 0 ? 1 / <f64>scale : 0, 8);

  const mean = f32x4.splat(load<f32>(values) + shift), factor = f32x4.splat(scale), rounder = f32x4.splat(ROUNDER);
  v128.store(end, mean);
  v128.store(end, mean, 16);
  for (let at = values; at < end; at += 32, packed += 16) {
    const a = f32x4.add(f32x4.mul(f32x4.sub(v128.load(at), mean), factor), rounder);
    const b = f32x4.add(f32x4.mul(f32x4.sub(v128.load(at, 16), mean), factor), rounder);
    // The pixels' order does not matter, as long as it is every band's.
    v128.store(packed, v128.shuffle<i16>(a, i32x4.shl(b, 16), 0, 9, 2, 11, 4, 13, 6, 15));
  }
}

@inline
function addDot(sum: v128, a: v128, b: v128): v128 {
  return i32x4.add(sum, i32x4.dot_i16x8_s(a, b));
}

/** Adds one band's products with two neighbours to their cells, with units and means restored. */
@inline
function deposit(cell: usize, first: v128, second: v128, scaling: usize, count: f64, means: v128, units: v128): void {
  const halves = i32x4.add(v128.shuffle<i32>(first, second, 0, 4, 1, 5), v128.shuffle<i32>(first, second, 2, 6, 3, 7));
  const dots = f64x2.convert_low_i32x4_s(i32x4.add(halves, v128.shuffle<i64>(halves, halves, 1, 1)));
  const centred = f64x2.mul(dots, f64x2.mul(units, v128.load64_splat(scaling, 8)));
  v128.store(cell, f64x2.add(v128.load(cell), f64x2.add(centred, f64x2.mul(means, f64x2.splat(count * load<f64>(scaling))))));
}

/** Adds the products of packed bands to the lower triangle of float64 [bands, bands]. `bands` is a multiple of 4. */
export function addBandProducts(packed: usize, scalings: usize, bands: usize, count: usize, products: usize): void {
  for (let i: usize = 0; i < bands; i += 4) {
    for (let j: usize = 0; j < i + 4; j += 2) {
      let s00 = i32x4.splat(0), s01 = s00, s10 = s00, s11 = s00, s20 = s00, s21 = s00, s30 = s00, s31 = s00;
      let a = packed + i * PACKED_BYTES, b = packed + j * PACKED_BYTES;
      for (const end = a + 2 * count; a < end; a += 16, b += 16) {
        const y0 = v128.load(b), y1 = v128.load(b, PACKED_BYTES);
        let x = v128.load(a); s00 = addDot(s00, x, y0); s01 = addDot(s01, x, y1);
        x = v128.load(a, PACKED_BYTES); s10 = addDot(s10, x, y0); s11 = addDot(s11, x, y1);
        x = v128.load(a, 2 * PACKED_BYTES); s20 = addDot(s20, x, y0); s21 = addDot(s21, x, y1);
        x = v128.load(a, 3 * PACKED_BYTES); s30 = addDot(s30, x, y0); s31 = addDot(s31, x, y1);
      }
      const left = v128.load(scalings + 16 * j), right = v128.load(scalings + 16 * j, 16);
      const means = v128.shuffle<f64>(left, right, 0, 2), units = v128.shuffle<f64>(left, right, 1, 3);
      const cell = products + 8 * (i * bands + j), scaling = scalings + 16 * i;
      deposit(cell, s00, s01, scaling, <f64>count, means, units);
      deposit(cell + 8 * bands, s10, s11, scaling + 16, <f64>count, means, units);
      deposit(cell + 16 * bands, s20, s21, scaling + 32, <f64>count, means, units);
      deposit(cell + 24 * bands, s30, s31, scaling + 48, <f64>count, means, units);
    }
  }
}
