// AssemblyScript. Corrects one row of one band, four float32 values at a time.

/** The widest cube's row fits. */
export const ROW_VALUES = 65536;
/** Larger values are markers for missing data, such as −3.4e38. */
const ABSURD: f32 = 1e6;

export const VALUES = memory.data(ROW_VALUES * 4, 16);
export const DARK = memory.data(ROW_VALUES * 4, 16);
export const GAIN = memory.data(ROW_VALUES * 4, 16);

/** (value − dark) × gain, in place, held between `least` and `most`. What is `ignored`, absurd or NaN becomes 0. */
export function correctRow(count: usize, least: f32, most: f32, ignored: f32): void {
  const low = f32x4.splat(least), high = f32x4.splat(most), marker = f32x4.splat(ignored), limit = f32x4.splat(ABSURD);
  for (let at: usize = 0; at < count * 4; at += 16) {
    const stored = v128.load(VALUES + at);
    const value = f32x4.mul(f32x4.sub(stored, v128.load(DARK + at)), v128.load(GAIN + at));
    const sound = v128.and(f32x4.lt(f32x4.abs(value), limit), f32x4.ne(stored, marker));
    v128.store(VALUES + at, v128.and(f32x4.pmin(f32x4.pmax(value, low), high), sound));
  }
}
