import { addScaled } from '../../../shared/vector.ts';
import type { Matrix } from '../matrix.ts';
import { scratch, simd } from '../simd.ts';

/** The SVM's dual problem as assembly/smo.ts states it, in that loop's memory. */
export interface Dual extends Record<'diagonal' | 'lows' | 'highs' | 'betas' | 'slopes', Float64Array> {
  kernel: Matrix;
  /** The memory left for a smaller problem. */
  spare: Float64Array;
}

const VECTORS = 5;
/** LIBSVM's stopping tolerance, on the widest violation of the optimality conditions. */
const TOLERANCE = 1e-3;
const STEPS_BETWEEN_SHRINKING = 100;

/** The problem on `members` of the kernel, with every vector but the diagonal at 0. */
export function openDual(kernel: Matrix, members: Int32Array): Dual {
  // Each smaller problem has at most half the members, so all together need under a third more, and their vectors.
  const size = members.length + 2;
  return dualIn(scratch(Math.ceil((4 / 3) * size * size) + 8 * VECTORS * size)[0], kernel, members);
}

function gather(into: Float64Array, start: number, values: Float64Array, row: number, members: Int32Array): void {
  for (let at = 0, { length } = members; at < length; at++) into[start + at] = values[row + members[at]];
}

function dualIn(memory: Float64Array, { values, columns }: Matrix, members: Int32Array): Dual {
  // An odd count is made even with a member whose bounds are both 0.
  const size = members.length + (members.length % 2);
  const vector = (index: number): Float64Array =>
    memory.subarray(size * (size + index), size * (size + index + 1)).fill(0);
  const diagonal = vector(0);
  const takesAll = members.every((member, at) => member === at);
  for (let i = 0; i < members.length; i++) {
    const row = members[i] * columns;
    memory[(i + 1) * size - 1] = 0;
    if (takesAll) memory.set(values.subarray(row, row + members.length), i * size);
    else gather(memory, i * size, values, row, members);
    diagonal[i] = values[row + members[i]];
  }
  const kernel = { rows: size, columns: size, values: memory };
  const spare = memory.subarray(size * (size + VECTORS));
  return { kernel, diagonal, lows: vector(1), highs: vector(2), betas: vector(3), slopes: vector(4), spare };
}

/** Climbs to the optimum, or until `budget` steps are spent. Returns the steps left. */
export function solveDual(dual: Dual, budget: number): number {
  const { kernel, diagonal, lows, highs, betas, slopes } = dual;
  const addresses = [diagonal, lows, highs, betas, slopes].map(({ byteOffset }) => byteOffset);
  let left = budget;
  while (
    left > 0 &&
    !simd.climb(kernel.values.byteOffset, kernel.rows, ...addresses, TOLERANCE, STEPS_BETWEEN_SHRINKING)
  ) {
    left -= STEPS_BETWEEN_SHRINKING;
    const active = undecided(dual);
    if (active.length > 1 && active.length <= kernel.rows / 2) left = solveAmong(dual, active, left);
  }
  return left;
}

/** Shrinking: most members soon settle at a bound, and steps among the rest are far cheaper. */
function solveAmong(dual: Dual, active: Int32Array, budget: number): number {
  const { kernel, betas, slopes } = dual;
  const smaller = dualIn(dual.spare, kernel, active);
  for (const name of ['lows', 'highs', 'betas', 'slopes'] as const) {
    const [from, into] = [dual[name], smaller[name]];
    for (let at = 0; at < active.length; at++) into[at] = from[active[at]];
  }
  const left = solveDual(smaller, budget);
  active.forEach((member, at) => {
    const change = smaller.betas[at] - betas[member];
    if (change === 0) return;
    betas[member] = smaller.betas[at];
    addScaled(slopes, -change, kernel.values.subarray(member * kernel.rows, (member + 1) * kernel.rows));
  });
  return left;
}

/** The members that some pair could still move. */
function undecided(dual: Dual): Int32Array {
  const [top, bottom] = extremes(dual);
  const { lows, highs, slopes } = dual;
  const active = new Int32Array(slopes.length);
  let count = 0;
  for (let at = 0; at < slopes.length; at++) {
    if (slopes[at] <= top && slopes[at] >= bottom && lows[at] < highs[at]) active[count++] = at;
  }
  return active.subarray(0, count);
}

/** The highest slope of the members that can rise, and the lowest of those that can fall. */
function extremes({ lows, highs, betas, slopes }: Dual): [number, number] {
  let top = -Infinity;
  let bottom = Infinity;
  for (let at = 0; at < betas.length; at++) {
    if (slopes[at] > top && betas[at] < highs[at]) top = slopes[at];
    if (slopes[at] < bottom && betas[at] > lows[at]) bottom = slopes[at];
  }
  return [top, bottom];
}

/** The mean slope of the members between their bounds; without any, the middle of the range that is optimal. */
export function biasOf(dual: Dual): number {
  const { lows, highs, betas, slopes } = dual;
  let total = 0;
  let free = 0;
  for (let at = 0; at < betas.length; at++) {
    if (betas[at] <= lows[at] || betas[at] >= highs[at]) continue;
    total += slopes[at];
    free++;
  }
  if (free > 0) return total / free;
  const [top, bottom] = extremes(dual);
  return (top + bottom) / 2;
}
