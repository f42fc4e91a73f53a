// Draws a picture through a linear map, for augmentation.

/** From `a` to `b` by `weight` 256ths, rounded. Lanes may wrap on the way, but their sum fits. */
@inline
function between(a: v128, b: v128, weight: i32, half: v128): v128 {
  const moved = i16x8.mul(i16x8.sub(b, a), i16x8.splat(i16(weight & 255)));
  return i16x8.shr_u(i16x8.add(i16x8.add(i16x8.shl(a, 8), half), moved), 8);
}

/**
 * Fills three black planes of `width` × `height` with bilinear taps of `source`, which has three bytes a pixel and can
 * be read a row and eight bytes past its end. The first tap lies at (x, y), and the others a step across or down from
 * it, all in 65,536ths of a source pixel. The gains are in 256ths.
 */
export function drawPlanes(
  source: usize, sourceWidth: i32, sourceHeight: i32,
  x: f64, y: f64, xAcross: i32, yAcross: i32, xDown: f64, yDown: f64,
  red: i32, green: i32, blue: i32,
  planes: usize, width: i32, height: i32,
): void {
  const stride = usize(3 * sourceWidth), area = usize(width * height);
  const xEnd = u32(sourceWidth - 1) << 16, yEnd = u32(sourceHeight - 1) << 16;
  const half = i16x8.splat(128), gains = i16x8(i16(red), i16(green), i16(blue), 0, 0, 0, 0, 0);
  for (let row = 0; row < height; row++) {
    let tapX = i32(nearest(x + row * xDown)), tapY = i32(nearest(y + row * yDown));
    for (const end = planes + width; planes < end; planes++, tapX += xAcross, tapY += yAcross) {
      if (u32(tapX) > xEnd || u32(tapY) > yEnd) continue;
      const at = source + usize(tapY >> 16) * stride + usize(tapX >> 16) * 3;
      const pair = between(v128.load8x8_u(at), v128.load8x8_u(at + stride), tapY >> 8, half);
      const levels = between(pair, v128.shuffle<i16>(pair, pair, 3, 4, 5, 6, 7, 0, 1, 2), tapX >> 8, half);
      const lit = i16x8.q15mulr_sat_s(i16x8.shl(levels, 7), gains);
      const pixel = i8x16.narrow_i16x8_u(lit, lit);
      v128.store8_lane(planes, pixel, 0);
      v128.store8_lane(planes + area, pixel, 1);
      v128.store8_lane(planes + 2 * area, pixel, 2);
    }
  }
}
