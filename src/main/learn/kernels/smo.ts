import type { Matrix } from '../matrix.ts';
import { scratch, simd } from '../simd.ts';

/** The decision is Σ coefficient × kernel + bias. */
export interface Machine {
  coefficients: Float64Array;
  bias: number;
}

/** The dual problem of assembly/smo.ts, in that loop's memory. */
type Dual = Record<'signs' | 'lows' | 'highs' | 'betas' | 'slopes', Float64Array>;

/** LIBSVM's stopping tolerance, on the widest violation of the optimality conditions. */
const TOLERANCE = 1e-3;
/** Reached only by a linear kernel with a large C on classes that overlap, long after the boundary has settled. */
const MOST_STEPS_A_SAMPLE = 100;

/**
 * A two-class SVM on `members` of the kernel for each of `costs`, each starting from the last.
 * The sign of a member's weight is its class.
 */
export function solveAlongCosts(
  kernel: Matrix,
  members: Int32Array,
  signedWeights: readonly number[],
  costs: readonly number[],
): Machine[] {
  // An odd count is made even with a member whose bounds are both 0.
  const size = members.length + (members.length % 2);
  const [own, ...vectors] = scratch(size * size, size, size, size, size, size, size);
  const [diagonal, lows, highs, betas, slopes, signs] = vectors.map((vector) => vector.fill(0));
  gather(kernel, members, own, size);
  signedWeights.forEach((weight, at) => {
    diagonal[at] = own[at * (size + 1)];
    signs[at] = Math.sign(weight);
  });
  slopes.set(signs);
  const dual = { signs, lows, highs, betas, slopes };
  const addresses = [diagonal, lows, highs, betas, slopes].map(({ byteOffset }) => byteOffset);
  return costs.map((cost, index) => {
    widen(dual, signedWeights, cost, index === 0 ? 1 : cost / costs[index - 1]);
    simd.climb(own.byteOffset, size, ...addresses, TOLERANCE, MOST_STEPS_A_SAMPLE * Math.max(size, 1000));
    return { coefficients: betas.slice(0, members.length), bias: biasOf(dual) };
  });
}

function gather({ values, columns }: Matrix, members: Int32Array, into: Float64Array, size: number): void {
  for (let i = 0; i < members.length; i++) {
    const row = members[i] * columns;
    into[(i + 1) * size - 1] = 0;
    for (let j = 0; j < members.length; j++) into[i * size + j] = values[row + members[j]];
  }
}

/** Sets a cost `growth` times the last, and stretches the solution by as much of that as pays. */
function widen(
  { signs, lows, highs, betas, slopes }: Dual,
  weights: readonly number[],
  cost: number,
  growth: number,
): void {
  let gain = 0;
  let curvature = 0;
  for (let at = 0; at < weights.length; at++) {
    gain += signs[at] * betas[at];
    curvature += betas[at] * (signs[at] - slopes[at]);
  }
  const stretch = curvature > 0 ? Math.min(growth, Math.max(1, gain / curvature)) : growth;
  for (let at = 0; at < weights.length; at++) {
    const bound = cost * weights[at];
    const staysBound = stretch === growth && betas[at] !== 0 && betas[at] === lows[at] + highs[at];
    betas[at] = staysBound ? bound : betas[at] * stretch;
    slopes[at] = signs[at] - stretch * (signs[at] - slopes[at]);
    (bound < 0 ? lows : highs)[at] = bound;
  }
}

/** The mean slope of the members between their bounds; without any, the middle of the range that is optimal. */
function biasOf({ lows, highs, betas, slopes }: Dual): number {
  let [total, free, top, bottom] = [0, 0, -Infinity, Infinity];
  for (let at = 0; at < betas.length; at++) {
    const canRise = betas[at] < highs[at];
    const canFall = betas[at] > lows[at];
    if (canRise && canFall) {
      total += slopes[at];
      free++;
    } else if (canRise) top = Math.max(top, slopes[at]);
    else if (canFall) bottom = Math.min(bottom, slopes[at]);
  }
  return free > 0 ? total / free : (top + bottom) / 2;
}
