// AssemblyScript. Turns one row of one band into float32, and corrects it. Addresses and strides are in bytes.

/** The widest cube's row fits. */
const ROW_BYTES = 4 * 65536;
/** Larger values are markers for missing data, such as −3.4e38. */
const ABSURD: f32 = 1e6;
const FLOAT32 = 4;
const UINT16 = 12;

export const ROW = memory.data(ROW_BYTES, 16);
const DARK = memory.data(ROW_BYTES, 16);
const GAIN = memory.data(ROW_BYTES, 16);
export const FREE_MEMORY: usize = (__heap_base + 15) & ~15;

function gather<Stored>(to: usize, from: usize, stride: usize, count: usize): usize {
  for (let x: usize = 0; x < count; x++) store<f32>(to + 4 * x, <f32>load<Stored>(from + x * stride));
  return to;
}

/** Fills ROW with `count` values of an ENVI data type. */
export function convertRow(type: i32, from: usize, stride: usize, count: usize): void {
  if (type === FLOAT32 && stride === 4) memory.copy(ROW, from, 4 * count);
  else if (type === 1) gather<u8>(ROW, from, stride, count);
  else if (type === 2) gather<i16>(ROW, from, stride, count);
  else if (type === 3) gather<i32>(ROW, from, stride, count);
  else if (type === FLOAT32) gather<f32>(ROW, from, stride, count);
  else if (type === 5) gather<f64>(ROW, from, stride, count);
  else if (type === UINT16) gather<u16>(ROW, from, stride, count);
  else if (type === 13) gather<u32>(ROW, from, stride, count);
  else if (type === 14) gather<i64>(ROW, from, stride, count);
  else gather<u64>(ROW, from, stride, count);
}

/**
 * Fills ROW with (value − dark) × gain, held between `least` and `most`, where every `step`-th dark and gain applies.
 * What is `ignored`, absurd or NaN becomes 0.
 */
export function correctRow(
  type: i32, from: usize, stride: usize, count: usize,
  dark: usize, gain: usize, step: usize, least: f32, most: f32, ignored: f32,
): void {
  // What nearly every line camera writes is converted on the way.
  const isCounts = type === UINT16 && stride === 2;
  if (!isCounts) convertRow(type, from, stride, count);
  if (step > 1) {
    dark = gather<f32>(DARK, dark, 4 * step, count);
    gain = gather<f32>(GAIN, gain, 4 * step, count);
  }
  const low = f32x4.splat(least), high = f32x4.splat(most), marker = f32x4.splat(ignored), limit = f32x4.splat(ABSURD);
  for (let at: usize = 0; at < 4 * count; at += 16) {
    const stored = isCounts ? f32x4.convert_i32x4_s(v128.load16x4_u(from + at / 2)) : v128.load(at, ROW);
    const value = f32x4.mul(f32x4.sub(stored, v128.load(dark + at)), v128.load(gain + at));
    const sound = v128.and(f32x4.lt(f32x4.abs(value), limit), f32x4.ne(stored, marker));
    v128.store(at, v128.and(f32x4.pmin(f32x4.pmax(value, low), high), sound), ROW);
  }
}
