// Dense algebra on float64 matrices stored row after row. Addresses and strides are in bytes.

@inline
export function addProduct(total: v128, a: v128, b: v128): v128 {
  return f64x2.add(total, f64x2.mul(a, b));
}

/** Adds `sign` times the sums of `first` and `second` to two neighbouring cells, or to the first alone. */
@inline
function deposit(cell: usize, first: v128, second: v128, sign: f64, both: bool): void {
  const sums = f64x2.add(v128.shuffle<f64>(first, second, 0, 2), v128.shuffle<f64>(first, second, 1, 3));
  const result = addProduct(v128.load(cell), sums, f64x2.splat(sign));
  if (both) v128.store(cell, result);
  else v128.store64_lane(cell, result, 0);
}

/**
 * out += sign × a × bᵀ, where the rows of `a` and `b` lie `stride` apart and `depth` bytes of each count.
 * Four rows meet two at a time, so that every load serves several products. At an edge the last row is read again.
 */
export function addProducts(
  a: usize, aRows: usize, b: usize, bRows: usize, stride: usize, depth: usize, out: usize, outStride: usize, sign: f64,
): void {
  const paired = depth & ~15;
  for (let i: usize = 0; i < aRows; i += 4) {
    const a0 = a + i * stride;
    const a1 = a + min(i + 1, aRows - 1) * stride;
    const a2 = a + min(i + 2, aRows - 1) * stride;
    const a3 = a + min(i + 3, aRows - 1) * stride;
    for (let j: usize = 0; j < bRows; j += 2) {
      const both = j + 1 < bRows;
      const b0 = b + j * stride;
      const b1 = both ? b0 + stride : b0;
      let s00 = f64x2.splat(0), s01 = s00, s10 = s00, s11 = s00, s20 = s00, s21 = s00, s30 = s00, s31 = s00;
      if (paired < depth) {
        const y0 = v128.load64_zero(b0 + paired), y1 = v128.load64_zero(b1 + paired);
        let x = v128.load64_zero(a0 + paired); s00 = f64x2.mul(x, y0); s01 = f64x2.mul(x, y1);
        x = v128.load64_zero(a1 + paired); s10 = f64x2.mul(x, y0); s11 = f64x2.mul(x, y1);
        x = v128.load64_zero(a2 + paired); s20 = f64x2.mul(x, y0); s21 = f64x2.mul(x, y1);
        x = v128.load64_zero(a3 + paired); s30 = f64x2.mul(x, y0); s31 = f64x2.mul(x, y1);
      }
      for (let k: usize = 0; k < paired; k += 16) {
        const y0 = v128.load(b0 + k), y1 = v128.load(b1 + k);
        let x = v128.load(a0 + k); s00 = addProduct(s00, x, y0); s01 = addProduct(s01, x, y1);
        x = v128.load(a1 + k); s10 = addProduct(s10, x, y0); s11 = addProduct(s11, x, y1);
        x = v128.load(a2 + k); s20 = addProduct(s20, x, y0); s21 = addProduct(s21, x, y1);
        x = v128.load(a3 + k); s30 = addProduct(s30, x, y0); s31 = addProduct(s31, x, y1);
      }
      const cell = out + i * outStride + j * 8;
      deposit(cell, s00, s01, sign, both);
      if (i + 1 < aRows) deposit(cell + outStride, s10, s11, sign, both);
      if (i + 2 < aRows) deposit(cell + 2 * outStride, s20, s21, sign, both);
      if (i + 3 < aRows) deposit(cell + 3 * outStride, s30, s31, sign, both);
    }
  }
}

/** Columns finished together. A wider panel leaves more of the work to the scalar loop. */
const PANEL: usize = 8;

/**
 * Turns the lower triangle of a positive definite matrix into its Cholesky factor L, and each of the `rows` − `size`
 * rows below it into L⁻¹ × that row. No pivot falls under `leastPivot`, whatever the rounding.
 */
export function factorise(at: usize, size: usize, rows: usize, leastPivot: f64): void {
  const stride = size * 8;
  for (let start: usize = 0; start < size; start += PANEL) {
    const width = min(PANEL, size - start);
    const top = at + start * stride;
    const corner = top + start * 8;
    addProducts(top, rows - start, top, width, stride, start * 8, corner, stride, -1);
    for (let j: usize = 0; j < width; j++) {
      const pivotRow = corner + j * stride;
      let reciprocal = 0.0;
      for (let i = j; i < rows - start; i++) {
        const row = corner + i * stride;
        let value = load<f64>(row + j * 8);
        for (let k: usize = 0; k < j; k++) value -= load<f64>(row + k * 8) * load<f64>(pivotRow + k * 8);
        if (i === j) {
          value = max(value, leastPivot);
          reciprocal = 1 / sqrt(value);
        }
        store<f64>(row + j * 8, value * reciprocal);
      }
    }
  }
}
