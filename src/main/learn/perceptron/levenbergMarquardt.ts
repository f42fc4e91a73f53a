import { addScaled, dot } from '../../../shared/vector.ts';

/** Errors that depend on weights, with J their Jacobian at the last `errorAt`. It is never formed. */
export interface LeastSquares {
  /** The sum of the squared errors. */
  errorAt(weights: Float64Array): number;
  /** Jᵀ × errors. It must come before any `curvature`. */
  gradient(into: Float64Array): void;
  /** JᵀJ × direction. */
  curvature(direction: Float64Array, into: Float64Array): void;
}

interface Limits {
  /** Added to the squared errors, times the squared weights. */
  penalty: number;
  /** The squared error that is good enough. */
  goal: number;
  maxSteps: number;
}

const FIRST_DAMPING = 1e-2;
const MOST_DAMPING = 1e6;
/** Training has settled when this many steps together gain less than this share. */
const SETTLED = { steps: 4, gain: 0.005 };
/** A step is solved until its residual has shrunk to this share, in at most this many rounds. */
const SOLVING = { share: 0.1, rounds: 20 };

/** Least squares. Returns the weights, and the squared error at the start and after each step. */
export function levenbergMarquardt(
  problem: LeastSquares,
  start: Float64Array,
  { penalty, goal, maxSteps }: Limits,
): { weights: Float64Array; errorCurve: number[] } {
  const stateAt = (weights: Float64Array): { weights: Float64Array; error: number; cost: number } => {
    const error = problem.errorAt(weights);
    return { weights, error, cost: error + penalty * dot(weights, weights) };
  };
  let state = stateAt(start);
  const gradient = new Float64Array(start.length);
  const [errorCurve, costs] = [[state.error], [state.cost]];
  for (let damping = FIRST_DAMPING; damping < MOST_DAMPING && state.error > goal && costs.length <= maxSteps; ) {
    problem.gradient(gradient);
    addScaled(gradient, penalty, state.weights);
    const weights = state.weights.slice();
    addScaled(weights, -1, solveDamped(problem, penalty + damping, gradient));
    const next = stateAt(weights);
    if (!(next.cost < state.cost)) {
      damping *= 10;
      problem.errorAt(state.weights);
      continue;
    }
    damping /= 3;
    state = next;
    errorCurve.push(state.error);
    costs.push(state.cost);
    if (state.cost > (1 - SETTLED.gain) * (costs.at(-1 - SETTLED.steps) ?? Infinity)) break;
  }
  return { weights: state.weights, errorCurve };
}

/**
 * (JᵀJ + damping × I)⁻¹ × gradient, by conjugate gradients. A round costs two passes through the network, where
 * forming JᵀJ would cost about as many passes as there are weights.
 */
function solveDamped(problem: LeastSquares, damping: number, gradient: Float64Array): Float64Array {
  const solution = new Float64Array(gradient.length);
  const [residual, direction, image] = [gradient.slice(), gradient.slice(), gradient.slice()];
  let size = dot(residual, residual);
  const enough = size * SOLVING.share ** 2;
  for (let round = 0; round < SOLVING.rounds && size > enough; round++) {
    problem.curvature(direction, image);
    addScaled(image, damping, direction);
    const length = size / dot(direction, image);
    addScaled(solution, length, direction);
    addScaled(residual, -length, image);
    const previous = size;
    size = dot(residual, residual);
    addScaled(direction, size / previous - 1, direction);
    addScaled(direction, 1, residual);
  }
  return solution;
}
