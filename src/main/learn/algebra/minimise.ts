import { addScaled, dot } from '../../../shared/vector.ts';

/** A smooth function: returns its value at `point` and fills `gradient`. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number;

interface Move {
  step: Float64Array;
  gradientChange: Float64Array;
  curvature: number;
}

const REMEMBERED_MOVES = 10;
const SMALLEST_STEP = 1e-12;

/** L-BFGS with backtracking, until no slope exceeds `tolerance`. */
export function minimise(objective: Objective, start: Float64Array, tolerance: number, maxSteps: number): Float64Array {
  let point = start;
  let gradient = new Float64Array(start.length);
  let value = objective(point, gradient);
  const moves: Move[] = [];
  for (let count = 0; count < maxSteps && gradient.some((slope) => Math.abs(slope) > tolerance); count++) {
    const step = descent(gradient, moves);
    const next = point.slice();
    const nextGradient = new Float64Array(start.length);
    for (let length = 1; ; length /= 2) {
      if (length < SMALLEST_STEP) return point;
      next.set(point);
      addScaled(next, 1, step);
      const nextValue = objective(next, nextGradient);
      if (nextValue <= value + 1e-4 * dot(gradient, step)) {
        value = nextValue;
        break;
      }
      addScaled(step, -0.5, step);
    }
    const gradientChange = nextGradient.slice();
    addScaled(gradientChange, -1, gradient);
    const curvature = dot(step, gradientChange);
    if (curvature > 0) moves.push({ step, gradientChange, curvature });
    if (moves.length > REMEMBERED_MOVES) moves.shift();
    [point, gradient] = [next, nextGradient];
  }
  return point;
}

/** The two-loop recursion: minus the gradient, times the inverse Hessian that the moves imply. */
function descent(gradient: Float64Array, moves: readonly Move[]): Float64Array {
  const direction = gradient.map((slope) => -slope);
  const shares = new Float64Array(moves.length);
  for (let index = moves.length - 1; index >= 0; index--) {
    shares[index] = dot(moves[index].step, direction) / moves[index].curvature;
    addScaled(direction, -shares[index], moves[index].gradientChange);
  }
  const last = moves.at(-1);
  const scale = last
    ? last.curvature / dot(last.gradientChange, last.gradientChange)
    : 1 / Math.sqrt(dot(gradient, gradient));
  addScaled(direction, scale - 1, direction);
  moves.forEach(({ step, gradientChange, curvature }, index) => {
    addScaled(direction, shares[index] - dot(gradientChange, direction) / curvature, step);
  });
  return direction;
}
