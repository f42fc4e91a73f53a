// Sequential minimal optimisation of Σ yᵢβᵢ − ½ βᵀKβ, with Σβ = 0 and each β between its low and high bound.
// Pairs are chosen by second-order gain. Every array holds `size` float64, an even number.

const LEAST_CURVATURE = 1e-12;
/** A search carries a member's byte offset in the low bits of its figure, so that one maximum finds both. */
const OFFSET_BITS: i64 = 0x3ffff;
/** V8 rebuilds a constant vector at every use, but keeps one read from memory in a register. */
const INTEGERS = memory.data<i64>([~OFFSET_BITS, 16]);
const REALS = memory.data<f64>([-Infinity, LEAST_CURVATURE]);

@inline
function tagged(figures: v128, offsets: v128, highBits: v128): v128 {
  return v128.or(v128.and(figures, highBits), offsets);
}

@inline
function largest(pair: v128): f64 {
  return max(f64x2.extract_lane(pair, 0), f64x2.extract_lane(pair, 1));
}

@inline
function offsetOf(figure: f64): usize {
  return <usize>(reinterpret<i64>(figure) & OFFSET_BITS);
}

/** Steps, and says whether no pair now violates optimality by `tolerance`. `slopes` holds y − Kβ and is kept so. */
export function climb(
  kernel: usize, size: usize, diagonal: usize, lows: usize, highs: usize, betas: usize, slopes: usize,
  tolerance: f64, maxSteps: i32,
): bool {
  const bytes = size * 8;
  const highBits = v128.load64_splat(INTEGERS), advance = v128.load64_splat(INTEGERS, 8);
  const never = v128.load64_splat(REALS), leastCurvature = v128.load64_splat(REALS, 8);
  let rowUp = kernel, rowDown = kernel, length = 0.0;
  for (let step = 0; ; step++) {
    // One pass applies the last step and finds the member that most wants to rise.
    const lengths = f64x2.splat(length);
    let tops = never;
    let offsets = i64x2(0, 8);
    for (let at: usize = 0; at < bytes; at += 16) {
      const change = f64x2.mul(lengths, f64x2.sub(v128.load(rowUp + at), v128.load(rowDown + at)));
      const slope = f64x2.sub(v128.load(slopes + at), change);
      v128.store(slopes + at, slope);
      const canRise = f64x2.lt(v128.load(betas + at), v128.load(highs + at));
      tops = f64x2.pmax(tops, v128.bitselect(tagged(slope, offsets, highBits), never, canRise));
      offsets = i64x2.add(offsets, advance);
    }
    if (largest(tops) === -Infinity) return true;
    if (step === maxSteps) break;
    const up = offsetOf(largest(tops));
    const top = load<f64>(slopes + up);
    rowUp = kernel + up * size;

    const steepest = f64x2.splat(top);
    const own = f64x2.splat(load<f64>(diagonal + up));
    let widest = f64x2.splat(0), gains = widest;
    offsets = i64x2(0, 8);
    for (let at: usize = 0; at < bytes; at += 16) {
      const canFall = f64x2.gt(v128.load(betas + at), v128.load(lows + at));
      const gap = v128.and(f64x2.sub(steepest, v128.load(slopes + at)), canFall);
      const shared = v128.load(rowUp + at);
      const curvature = f64x2.sub(f64x2.add(own, v128.load(diagonal + at)), f64x2.add(shared, shared));
      const gain = f64x2.div(f64x2.mul(gap, f64x2.abs(gap)), f64x2.pmax(curvature, leastCurvature));
      widest = f64x2.pmax(widest, gap);
      gains = f64x2.pmax(gains, tagged(gain, offsets, highBits));
      offsets = i64x2.add(offsets, advance);
    }
    if (largest(widest) < tolerance) return true;
    const down = offsetOf(largest(gains));
    rowDown = kernel + down * size;

    const curvature = load<f64>(diagonal + up) + load<f64>(diagonal + down) - 2 * load<f64>(rowUp + down);
    const roomUp = load<f64>(highs + up) - load<f64>(betas + up);
    const roomDown = load<f64>(betas + down) - load<f64>(lows + down);
    length = min((top - load<f64>(slopes + down)) / max(curvature, LEAST_CURVATURE), min(roomUp, roomDown));
    // A bound is taken exactly, so that rounding leaves no sliver of room.
    store<f64>(betas + up, length === roomUp ? load<f64>(highs + up) : load<f64>(betas + up) + length);
    store<f64>(betas + down, length === roomDown ? load<f64>(lows + down) : load<f64>(betas + down) - length);
  }
  return false;
}
