// Loops that change `count` float64 in place, two at a time.
import { addProduct } from './dense';

/** 1 / n!, from n = 10 down. V8 reads a vector from memory faster than it rebuilds a constant one. */
const SERIES = memory.data<f64>([
  1.0 / 3628800, 1.0 / 362880, 1.0 / 40320, 1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 0.5, 1, 1,
]);
/**
 * Stopping at ±300 keeps later products clear of overflow and of slow subnormal numbers. Adding 1.5 × 2⁵² rounds to
 * a whole number and leaves it in the low bits, where 1023 is the exponent's bias.
 */
const REDUCTION = memory.data<f64>([-300, 6755399441055744.0 + 1023, Math.LOG2E, -Math.LN2, 300]);

/** Two terms of the series, from the one at `index`. */
@inline
function terms(index: usize, r: v128): v128 {
  return addProduct(v128.load64_splat(SERIES + index * 8, 8), r, v128.load64_splat(SERIES + index * 8));
}

/** exp(x) as 2ⁿ × exp(r) with |r| ≤ ½ ln 2. Relative error under 1e-12. */
@inline
function exponential(value: v128): v128 {
  const x = f64x2.pmin(f64x2.pmax(value, v128.load64_splat(REDUCTION)), v128.load64_splat(REDUCTION, 32));
  const rounder = v128.load64_splat(REDUCTION, 8);
  const whole = addProduct(rounder, x, v128.load64_splat(REDUCTION, 16));
  const r = addProduct(x, f64x2.sub(whole, rounder), v128.load64_splat(REDUCTION, 24));
  const square = f64x2.mul(r, r);
  let series = addProduct(terms(1, r), square, v128.load64_splat(SERIES));
  series = addProduct(terms(3, r), square, series);
  series = addProduct(terms(5, r), square, series);
  series = addProduct(terms(7, r), square, series);
  series = addProduct(terms(9, r), square, series);
  return f64x2.mul(series, i64x2.shl(whole, 52));
}

/** x becomes exp(−rate × x). */
export function decay(at: usize, count: usize, rate: f64): void {
  const rates = f64x2.splat(-rate);
  for (const end = at + count * 8; at < end; at += 16) v128.store(at, exponential(f64x2.mul(v128.load(at), rates)));
}

/** Each product of two rows becomes their squared distance. `own` holds the squared length for each row of products. */
export function toDistances(at: usize, rows: usize, columns: usize, own: usize, lengths: usize): void {
  for (let row: usize = 0; row < rows; row++, at += columns * 8) {
    const length = v128.load64_splat(own + row * 8);
    for (let column: usize = 0; column < columns; column += 2) {
      const cell = at + column * 8, products = v128.load(cell);
      const distances = f64x2.abs(f64x2.sub(f64x2.add(length, v128.load(lengths + column * 8)), f64x2.add(products, products)));
      if (column + 1 < columns) v128.store(cell, distances);
      else v128.store64_lane(cell, distances, 0);
    }
  }
}
