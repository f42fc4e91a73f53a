// AssemblyScript. Scores pixels against their background four at a time, and lists the runs that pass a limit.

export { FREE_MEMORY, resample } from './resample';

/** A band of whole rows that stays in the processor's cache. The widest picture's row fits. */
export const BAND_PIXELS = 65536;
/** Rows are read in blocks of 16 pixels, and so up to a block past their end. */
const BAND_BYTES = BAND_PIXELS * 3 + 64;

/** Where the caller puts a band's pixels and one row of background, and finds the runs. */
export const PIXELS = memory.data(BAND_BYTES, 16);
export const GROUND = memory.data(BAND_BYTES, 16);
export const RUNS = memory.data(BAND_PIXELS * 12, 16);

/** Added to each channel of a ground to give the direction of its shadows, which are deeper in hue than it is. */
const LIFT: f32 = 100;
/** Shadows and glare change little but brightness, so that counts for less than a change of colour. */
const DARKER_DISCOUNT: f32 = 1 - 0.2 * 0.2;
const LIGHTER_DISCOUNT: f32 = 1 - 0.4 * 0.4;

/** One channel of four pixels that lie side by side, three bytes each. */
@inline
function channel(four: v128, index: i32): v128 {
  const zeros = -256;
  const bytes = index === 0 ? i32x4(zeros | 0, zeros | 3, zeros | 6, zeros | 9)
    : index === 1 ? i32x4(zeros | 1, zeros | 4, zeros | 7, zeros | 10)
    : i32x4(zeros | 2, zeros | 5, zeros | 8, zeros | 11);
  return f32x4.convert_i32x4_s(i8x16.swizzle(four, bytes));
}

function dot(r1: v128, g1: v128, b1: v128, r2: v128, g2: v128, b2: v128): v128 {
  return f32x4.add(f32x4.add(f32x4.mul(r1, r2), f32x4.mul(g1, g2)), f32x4.mul(b1, b2));
}

/** Zero where the change of brightness has the sign opposite to `sign`. */
function squaredContrasts(colours: v128, grounds: v128, sign: f32): v128 {
  const dr = f32x4.sub(channel(colours, 0), channel(grounds, 0));
  const dg = f32x4.sub(channel(colours, 1), channel(grounds, 1));
  const db = f32x4.sub(channel(colours, 2), channel(grounds, 2));
  const r = f32x4.add(channel(grounds, 0), f32x4.splat(LIFT));
  const g = f32x4.add(channel(grounds, 1), f32x4.splat(LIFT));
  const b = f32x4.add(channel(grounds, 2), f32x4.splat(LIFT));
  const zero = f32x4.splat(0);
  const lighter = dot(dr, dg, db, r, g, b);
  const discount = v128.bitselect(f32x4.splat(DARKER_DISCOUNT), f32x4.splat(LIGHTER_DISCOUNT), f32x4.lt(lighter, zero));
  const discounted = f32x4.div(f32x4.mul(discount, f32x4.mul(lighter, lighter)), dot(r, g, b, r, g, b));
  const unwanted = f32x4.lt(f32x4.mul(lighter, f32x4.splat(sign)), zero);
  return v128.andnot(f32x4.sub(dot(dr, dg, db, dr, dg, db), discounted), unwanted);
}

/** A weighted sum of the channels, or the squared contrast if all weights are zero. */
function scores(colours: v128, grounds: v128, sign: f32, red: f32, green: f32, blue: f32): v128 {
  if (red === 0 && green === 0 && blue === 0) return inline.always(squaredContrasts(colours, grounds, sign));
  const r = channel(colours, 0);
  return dot(r, channel(colours, 1), channel(colours, 2), f32x4.splat(red), f32x4.splat(green), f32x4.splat(blue));
}

export function score(colour: i32, ground: i32, sign: f32, red: f32, green: f32, blue: f32): f32 {
  return f32x4.extract_lane(scores(i32x4.splat(colour), i32x4.splat(ground), sign, red, green, blue), 0);
}

/** Puts the scores of the first `count` pixels against as many grounds at RUNS, as float32. */
export function scorePixels(count: i32, sign: f32, red: f32, green: f32, blue: f32): void {
  for (let at = 0; at < count; at += 4) {
    const four = inline.always(scores(v128.load(PIXELS + 3 * at), v128.load(GROUND + 3 * at), sign, red, green, blue));
    v128.store(RUNS + 4 * at, four);
  }
}

function differences(pixels: usize, ground: usize): v128 {
  const a = v128.load(pixels);
  const b = v128.load(ground);
  return v128.or(i8x16.sub_sat_u(a, b), i8x16.sub_sat_u(b, a));
}

/** Whether all channels of 16 pixels are nearer than `quiet` to the ground. Most of a frame is passed over so. */
function isQuiet(pixels: usize, ground: usize, quiet: v128): bool {
  const first = i8x16.max_u(differences(pixels, ground), differences(pixels + 16, ground + 16));
  return !v128.any_true(i8x16.ge_u(i8x16.max_u(first, differences(pixels + 32, ground + 32)), quiet));
}

/** A bit for each of four pixels whose squared contrast passes the limit. */
@inline
function contrasting(pixels: usize, grounds: v128, sign: f32, limits: v128): i32 {
  return i32x4.bitmask(f32x4.gt(inline.always(squaredContrasts(v128.load(pixels), grounds, sign)), limits));
}

/**
 * Writes row, start and end of each run that scores over `limit`, and gives the count of numbers written. Where the
 * ground `isEven` within each block of 16 pixels, its part of the contrast is worked out once for the block.
 */
export function findRuns(
  width: i32,
  top: i32,
  rows: i32,
  limit: f32,
  quiet: i32,
  isEven: bool,
  sign: f32,
  red: f32,
  green: f32,
  blue: f32,
): i32 {
  const quietLevels = i8x16.splat(i8(quiet));
  let out = RUNS;
  for (let row = 0; row < rows; row++) {
    let inside = 0;
    for (let x = 0; x <= width; x += 16) {
      const pixels = PIXELS + (row * width + x) * 3;
      const ground = GROUND + x * 3;
      let bits = 0;
      if (!isQuiet(pixels, ground, quietLevels)) {
        if (isEven && red === 0 && green === 0 && blue === 0) {
          const grounds = v128.load(ground), limits = f32x4.splat(limit);
          bits = contrasting(pixels, grounds, sign, limits) | contrasting(pixels + 12, grounds, sign, limits) << 4
            | contrasting(pixels + 24, grounds, sign, limits) << 8 | contrasting(pixels + 36, grounds, sign, limits) << 12;
        } else {
          for (let i = 0; i < 16; i += 4) {
            const four = inline.always(scores(v128.load(pixels + i * 3), v128.load(ground + i * 3), sign, red, green, blue));
            bits |= i32x4.bitmask(f32x4.gt(four, f32x4.splat(limit))) << i;
          }
        }
        bits &= (1 << min(16, width - x)) - 1;
      }
      for (let edges = (bits ^ ((bits << 1) | inside)) & 0xffff; edges !== 0; edges &= edges - 1) {
        if (inside === 0) {
          store<i32>(out, top + row);
          out += 4;
        }
        store<i32>(out, x + ctz(edges));
        out += 4;
        inside ^= 1;
      }
    }
  }
  return i32(out - RUNS) >> 2;
}
