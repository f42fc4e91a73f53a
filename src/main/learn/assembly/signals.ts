// Loops for the BP network, in float32. A signal is a row over all samples: `bytes` long, a multiple of 64.

/** 1 / n!, from n = 6 down. V8 reads a vector from memory faster than it rebuilds a constant one. */
const SERIES = memory.data<f32>([1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 0.5, 1]);
/**
 * Past ±17 an S-curve is flat in float32. Adding 1.5 × 2²³ rounds to a whole number and leaves it in the low bits,
 * where 127 is the exponent's bias.
 */
const REDUCTION = memory.data<f32>([-17, 17, 12582912.0 + 127, Mathf.LOG2E, -Mathf.LN2]);

@inline
function addProduct(total: v128, a: v128, b: v128): v128 {
  return f32x4.add(total, f32x4.mul(a, b));
}

/** exp(x) as 2ⁿ × exp(r) with |r| ≤ ½ ln 2. */
@inline
function exponential(value: v128): v128 {
  const x = f32x4.pmin(f32x4.pmax(value, v128.load32_splat(REDUCTION)), v128.load32_splat(REDUCTION, 4));
  const rounder = v128.load32_splat(REDUCTION, 8);
  const whole = addProduct(rounder, x, v128.load32_splat(REDUCTION, 12));
  const r = addProduct(x, f32x4.sub(whole, rounder), v128.load32_splat(REDUCTION, 16));
  const square = f32x4.mul(r, r), one = v128.load32_splat(SERIES, 20);
  let series = addProduct(v128.load32_splat(SERIES, 8), r, v128.load32_splat(SERIES, 4));
  series = addProduct(series, square, v128.load32_splat(SERIES));
  series = addProduct(addProduct(v128.load32_splat(SERIES, 16), r, v128.load32_splat(SERIES, 12)), square, series);
  return f32x4.mul(addProduct(f32x4.add(one, r), square, series), i32x4.shl(whole, 23));
}

/** Each x becomes an S-curve that ends at 1 and is `span` high: logsig for 1, tansig for 2. Its slope is kept too. */
export function squash(signals: usize, slopes: usize, size: usize, span: f32): void {
  const spans = f32x4.splat(span), one = v128.load32_splat(SERIES, 20);
  for (let at: usize = 0; at < size; at += 16) {
    const lack = f32x4.div(spans, f32x4.add(one, exponential(f32x4.mul(v128.load(signals + at), spans))));
    v128.store(signals + at, f32x4.sub(one, lack));
    v128.store(slopes + at, f32x4.mul(lack, f32x4.sub(spans, lack)));
  }
}

/**
 * Writes each error times its slope to `changes`, and gives the sum of the squared errors. Both count `shares` times,
 * and `slopes` becomes what the same sample adds to the curvature.
 */
export function compare(outputs: usize, wanted: usize, shares: usize, slopes: usize, changes: usize, size: usize): f64 {
  let totals = f64x2.splat(0);
  for (let at: usize = 0; at < size; at += 16) {
    const error = f32x4.sub(v128.load(outputs + at), v128.load(wanted + at));
    const share = v128.load(shares + at), slope = v128.load(slopes + at);
    const weighted = f32x4.mul(share, error), squares = f32x4.mul(weighted, error);
    v128.store(changes + at, f32x4.mul(weighted, slope));
    v128.store(slopes + at, f32x4.mul(share, f32x4.mul(slope, slope)));
    totals = f64x2.add(totals, f64x2.promote_low_f32x4(f32x4.add(squares, v128.shuffle<f32>(squares, squares, 2, 3, 0, 1))));
  }
  return f64x2.extract_lane(totals, 0) + f64x2.extract_lane(totals, 1);
}

@inline
function finish(out: usize, factors: usize, at: usize, s0: v128, s1: v128, s2: v128, s3: v128): void {
  v128.store(out + at, factors ? f32x4.mul(s0, v128.load(factors + at)) : s0);
  v128.store(out + at, factors ? f32x4.mul(s1, v128.load(factors + at, 16)) : s1, 16);
  v128.store(out + at, factors ? f32x4.mul(s2, v128.load(factors + at, 32)) : s2, 32);
  v128.store(out + at, factors ? f32x4.mul(s3, v128.load(factors + at, 48)) : s3, 48);
}

/**
 * out = weights × source, each value then times its like in `factors`, unless that is 0. The weight that carries source
 * row j into row i lies at `weights` + i × `outStep` + j × `sourceStep`, so swapping the steps transposes.
 */
export function mix(
  weights: usize, outStep: usize, sourceStep: usize,
  source: usize, sourceRows: usize, out: usize, outRows: usize, factors: usize, bytes: usize,
): void {
  for (let at: usize = 0; at < bytes; at += 64) {
    // Two rows at a time, so that every load serves two products. An odd last row is made twice.
    for (let i: usize = 0; i < outRows; i += 2) {
      const next = min(i + 1, outRows - 1);
      let a0 = f32x4.splat(0), a1 = a0, a2 = a0, a3 = a0, b0 = a0, b1 = a0, b2 = a0, b3 = a0;
      let first = weights + i * outStep, second = weights + next * outStep;
      for (let row = source + at, end = row + sourceRows * bytes; row < end; row += bytes) {
        const a = v128.load32_splat(first), b = v128.load32_splat(second);
        let x = v128.load(row); a0 = addProduct(a0, a, x); b0 = addProduct(b0, b, x);
        x = v128.load(row, 16); a1 = addProduct(a1, a, x); b1 = addProduct(b1, b, x);
        x = v128.load(row, 32); a2 = addProduct(a2, a, x); b2 = addProduct(b2, b, x);
        x = v128.load(row, 48); a3 = addProduct(a3, a, x); b3 = addProduct(b3, b, x);
        first += sourceStep;
        second += sourceStep;
      }
      finish(out, factors, i * bytes + at, a0, a1, a2, a3);
      finish(out, factors, next * bytes + at, b0, b1, b2, b3);
    }
  }
}

/** The sums of two vectors' lanes, to two cells. */
@inline
function deposit(first: usize, second: usize, a: v128, b: v128): void {
  const halves = f32x4.add(v128.shuffle<f32>(a, b, 0, 4, 1, 5), v128.shuffle<f32>(a, b, 2, 6, 3, 7));
  const sums = f32x4.add(halves, v128.shuffle<f32>(halves, halves, 2, 3, 0, 1));
  v128.store32_lane(first, sums, 0);
  v128.store32_lane(second, sums, 1);
}

/** out = a × bᵀ. Two rows meet four at a time; at an edge the last row is taken again. */
export function correlate(a: usize, aRows: usize, b: usize, bRows: usize, out: usize, bytes: usize): void {
  for (let j0: usize = 0; j0 < bRows; j0 += 4) {
    const j1 = min(j0 + 1, bRows - 1), j2 = min(j0 + 2, bRows - 1), j3 = min(j0 + 3, bRows - 1);
    const b0 = b + j0 * bytes, b1 = b + j1 * bytes, b2 = b + j2 * bytes, b3 = b + j3 * bytes;
    for (let i: usize = 0; i < aRows; i += 2) {
      const next = min(i + 1, aRows - 1);
      const a0 = a + i * bytes, a1 = a + next * bytes;
      let s0 = f32x4.splat(0), s1 = s0, s2 = s0, s3 = s0, t0 = s0, t1 = s0, t2 = s0, t3 = s0;
      for (let at: usize = 0; at < bytes; at += 16) {
        const s = v128.load(a0 + at), t = v128.load(a1 + at);
        let x = v128.load(b0 + at); s0 = addProduct(s0, s, x); t0 = addProduct(t0, t, x);
        x = v128.load(b1 + at); s1 = addProduct(s1, s, x); t1 = addProduct(t1, t, x);
        x = v128.load(b2 + at); s2 = addProduct(s2, s, x); t2 = addProduct(t2, t, x);
        x = v128.load(b3 + at); s3 = addProduct(s3, s, x); t3 = addProduct(t3, t, x);
      }
      const upper = out + 4 * i * bRows, lower = out + 4 * next * bRows;
      deposit(upper + 4 * j0, lower + 4 * j0, s0, t0);
      deposit(upper + 4 * j1, lower + 4 * j1, s1, t1);
      deposit(upper + 4 * j2, lower + 4 * j2, s2, t2);
      deposit(upper + 4 * j3, lower + 4 * j3, s3, t3);
    }
  }
}
