import type { Matrix } from '../matrix.ts';
import { biasOf, type Dual, openDual, solveDual } from './dual.ts';

/** The decision is Σ coefficient × kernel + bias. */
interface Machine {
  coefficients: Float64Array;
  bias: number;
}

/** Bounds the time of a linear kernel with a large C on classes that overlap, which creeps to its optimum. */
const MOST_STEPS = 1_000_000;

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
  const dual = openDual(kernel, members);
  dual.slopes.set(signedWeights.map(Math.sign));
  return costs.map((cost, index) => {
    widen(dual, signedWeights, cost, index === 0 ? 1 : cost / costs[index - 1]);
    solveDual(dual, MOST_STEPS);
    return { coefficients: dual.betas.slice(0, members.length), bias: biasOf(dual) };
  });
}

/** Sets a cost `growth` times the last, and stretches the solution by as much of that as pays. */
function widen({ lows, highs, betas, slopes }: Dual, weights: readonly number[], cost: number, growth: number): void {
  let gain = 0;
  let curvature = 0;
  for (let at = 0; at < weights.length; at++) {
    gain += Math.abs(betas[at]);
    curvature += betas[at] * (Math.sign(weights[at]) - slopes[at]);
  }
  const stretch = curvature > 0 ? Math.min(growth, Math.max(1, gain / curvature)) : growth;
  for (let at = 0; at < weights.length; at++) {
    const bound = cost * weights[at];
    const sign = Math.sign(bound);
    const staysBound = stretch === growth && betas[at] !== 0 && betas[at] === lows[at] + highs[at];
    betas[at] = staysBound ? bound : betas[at] * stretch;
    slopes[at] = sign - stretch * (sign - slopes[at]);
    (bound < 0 ? lows : highs)[at] = bound;
  }
}
