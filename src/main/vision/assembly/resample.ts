// Draws a crop from a patch of pixels, one word each: red in the low byte, then green, blue and coverage.

export const FREE_MEMORY: usize = (__heap_base + 15) & ~15;

/** Positions are whole numbers of this part of a pixel. Their top 40 bits are the 256ths that a tap uses. */
const FINE: f64 = 4294967296;

/** From `a` to `b` by `weight` 256ths, rounded. Lanes may wrap on the way, but their sum fits. */
@inline
function blend(a: v128, b: v128, weight: i32, half: v128): v128 {
  const moved = i16x8.mul(i16x8.sub(b, a), i16x8.splat(i16(weight & 255)));
  return i16x8.shr_u(i16x8.add(i16x8.add(i16x8.shl(a, 8), half), moved), 8);
}

/**
 * Each pixel of the crop becomes the mean of `taps` × `taps` bilinear taps, at most 16 × 16. The first tap lies
 * (x, y) from the centre of the patch's first pixel, and the next along the row (dx, dy) further.
 * Colours are written as whole words, so `colours` needs one spare byte.
 */
export function resample(
  patch: usize, patchWidth: i32, patchHeight: i32,
  x: f64, y: f64, dx: f64, dy: f64, taps: i32,
  colours: usize, mask: usize, width: i32, height: i32,
): void {
  const stepX = i64(nearest(dx * FINE)), stepY = i64(nearest(dy * FINE));
  const startX = i64((x + 1.0 / 512) * FINE), startY = i64((y + 1.0 / 512) * FINE);
  const lastX = u64(patchWidth - 1) * 256 - 1, lastY = u64(patchHeight - 1) * 256 - 1;
  const stride = usize(patchWidth) * 4;
  const half = i16x8.splat(128), count = f32x4.splat(f32(taps * taps)), rounding = f32x4.splat(0.5);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++, colours += 3, mask++) {
      let sums = i16x8.splat(0);
      for (let v = row * taps; v < (row + 1) * taps; v++) {
        let fineX = startX + stepX * (column * taps) - stepY * v;
        let fineY = startY + stepY * (column * taps) + stepX * v;
        for (let u = 0; u < taps; u++, fineX += stepX, fineY += stepY) {
          const tapX = fineX >> 24, tapY = fineY >> 24;
          if (u64(tapX - 1) >= lastX || u64(tapY - 1) >= lastY) continue;
          const at = patch + usize(tapY >> 8) * stride + usize(tapX >> 8) * 4;
          // The upper and lower pixel on the left, then those on the right.
          const four = v128.shuffle<i32>(v128.load64_zero(at), v128.load64_zero(at + stride), 0, 4, 1, 5);
          if (!v128.any_true(four)) continue;
          const rows = blend(i16x8.extend_low_i8x16_u(four), i16x8.extend_high_i8x16_u(four), i32(tapX), half);
          sums = i16x8.add(sums, blend(rows, v128.shuffle<i64>(rows, rows, 1, 1), i32(tapY), half));
        }
      }
      const means = f32x4.div(f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(sums)), count);
      const levels = i32x4.trunc_sat_f32x4_s(f32x4.add(means, rounding));
      const shorts = i16x8.narrow_i32x4_u(levels, levels);
      const pixel = i32x4.extract_lane(i8x16.narrow_i16x8_u(shorts, shorts), 0);
      store<i32>(colours, pixel);
      store<u8>(mask, pixel >>> 24);
    }
  }
}
