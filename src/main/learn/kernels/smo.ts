import type { Matrix } from '../matrix.ts';

/** The decision is Σ coefficient × kernel + bias. */
export interface Machine {
  coefficients: Float64Array;
  bias: number;
}

/** LIBSVM's stopping tolerance, on the widest violation of the optimality conditions. */
const TOLERANCE = 1e-3;
const LEAST_CURVATURE = 1e-12;
const STEPS_BETWEEN_SHRINKING = 50;
const MOST_STEPS_A_SAMPLE = 1000;

/**
 * A two-class SVM on `members` of the kernel for each of `costs`, each starting from the last.
 * The sign of a member's weight is its class.
 */
export function solveAlongCosts(
  kernel: Matrix,
  members: readonly number[],
  signedWeights: readonly number[],
  costs: readonly number[],
): Machine[] {
  const dual = new Dual(kernel, members, signedWeights);
  return costs.map((cost, index) => {
    dual.widen(cost, index === 0 ? 1 : cost / costs[index - 1]);
    return dual.solve();
  });
}

/**
 * Sequential minimal optimisation of Σ yᵢβᵢ − ½ βᵀKβ with Σβ = 0 and each β between 0 and y × C × weight,
 * with second-order choice of pairs (Fan, Chen and Lin, 2005) and shrinking.
 */
class Dual {
  readonly #kernel: Float64Array;
  readonly #stride: number;
  readonly #members: Int32Array;
  readonly #weights: Float64Array;
  readonly #diagonal: Float64Array;
  readonly #betas: Float64Array;
  readonly #lows: Float64Array;
  readonly #highs: Float64Array;
  /** y − Kβ. Up to date only for the active members. */
  readonly #slopes: Float64Array;
  /** The active members come first. The others lie at a bound that they seem sure to keep. */
  readonly #active: Int32Array;
  #activeCount: number;

  constructor(kernel: Matrix, members: readonly number[], signedWeights: readonly number[]) {
    this.#kernel = kernel.values;
    this.#stride = kernel.columns;
    this.#members = new Int32Array(members);
    this.#weights = new Float64Array(signedWeights);
    this.#diagonal = new Float64Array(members.map((member) => kernel.values[member * (kernel.columns + 1)]));
    this.#betas = new Float64Array(members.length);
    this.#lows = new Float64Array(members.length);
    this.#highs = new Float64Array(members.length);
    this.#slopes = this.#weights.map(Math.sign);
    this.#active = this.#members.map((_, at) => at);
    this.#activeCount = members.length;
  }

  /** Sets a cost `growth` times the last, and stretches the solution by as much of that as pays. */
  widen(cost: number, growth: number): void {
    const [betas, slopes, weights] = [this.#betas, this.#slopes, this.#weights];
    let gain = 0;
    let curvature = 0;
    for (let at = 0; at < betas.length; at++) {
      gain += Math.abs(betas[at]);
      curvature += betas[at] * (Math.sign(weights[at]) - slopes[at]);
    }
    const stretch = curvature > 0 ? Math.min(growth, Math.max(1, gain / curvature)) : growth;
    for (let at = 0; at < betas.length; at++) {
      const [sign, bound] = [Math.sign(weights[at]), cost * weights[at]];
      const staysBound = stretch === growth && betas[at] !== 0 && betas[at] === this.#lows[at] + this.#highs[at];
      betas[at] = staysBound ? bound : betas[at] * stretch;
      slopes[at] = sign - stretch * (sign - slopes[at]);
      this.#lows[at] = Math.min(0, bound);
      this.#highs[at] = Math.max(0, bound);
    }
  }

  solve(): Machine {
    const size = this.#betas.length;
    for (let steps = 0; steps < MOST_STEPS_A_SAMPLE * size; steps += STEPS_BETWEEN_SHRINKING) {
      if (!this.#climb(STEPS_BETWEEN_SHRINKING)) this.#shrink();
      else if (this.#activeCount < size) this.#wake();
      else break;
    }
    this.#wake();
    return { coefficients: this.#betas.slice(), bias: this.#bias() };
  }

  /** Takes up to `steps` steps. True once the active members are optimal. */
  #climb(steps: number): boolean {
    const [kernel, members, diagonal, active] = [this.#kernel, this.#members, this.#diagonal, this.#active];
    const [betas, lows, highs, slopes] = [this.#betas, this.#lows, this.#highs, this.#slopes];
    const count = this.#activeCount;
    let rowUp = 0;
    let rowDown = 0;
    let length = 0;
    for (let step = 0; ; step++) {
      // One pass applies the last step and finds the member that most wants to rise.
      let up = -1;
      let top = -Infinity;
      for (let place = 0; place < count; place++) {
        const at = active[place];
        const slope = slopes[at] - length * (kernel[rowUp + members[at]] - kernel[rowDown + members[at]]);
        slopes[at] = slope;
        if (slope > top && betas[at] < highs[at]) {
          top = slope;
          up = at;
        }
      }
      if (up < 0) return true;
      if (step === steps) return false;
      rowUp = members[up] * this.#stride;
      let down = -1;
      let widest = 0;
      let bestGain = 0;
      for (let place = 0; place < count; place++) {
        const at = active[place];
        const gap = (top - slopes[at]) * Number(betas[at] > lows[at]);
        const curvature = diagonal[up] + diagonal[at] - 2 * kernel[rowUp + members[at]];
        const firm = Math.abs(curvature) + LEAST_CURVATURE;
        if (gap > widest) widest = gap;
        if (gap * Math.abs(gap) > bestGain * firm) {
          bestGain = (gap * gap) / firm;
          length = gap / firm;
          down = at;
        }
      }
      if (widest < TOLERANCE) return true;
      rowDown = members[down] * this.#stride;
      const roomUp = highs[up] - betas[up];
      const roomDown = betas[down] - lows[down];
      length = Math.min(length, roomUp, roomDown);
      betas[up] = length === roomUp ? highs[up] : betas[up] + length;
      betas[down] = length === roomDown ? lows[down] : betas[down] - length;
    }
  }

  /** The steepest slope of the active members that can rise, and the gentlest of those that can fall. */
  #extremes(): [number, number] {
    let top = -Infinity;
    let bottom = Infinity;
    for (let place = 0; place < this.#activeCount; place++) {
      const at = this.#active[place];
      if (this.#slopes[at] > top && this.#betas[at] < this.#highs[at]) top = this.#slopes[at];
      if (this.#slopes[at] < bottom && this.#betas[at] > this.#lows[at]) bottom = this.#slopes[at];
    }
    return [top, bottom];
  }

  #shrink(): void {
    const [top, bottom] = this.#extremes();
    const active = this.#active;
    let kept = 0;
    for (let place = 0; place < this.#activeCount; place++) {
      const at = active[place];
      if (this.#slopes[at] > top || this.#slopes[at] < bottom) continue;
      active[place] = active[kept];
      active[kept++] = at;
    }
    this.#activeCount = kept;
  }

  /** Makes every member active again, computing afresh the slopes of those that slept. */
  #wake(): void {
    const [kernel, members, slopes] = [this.#kernel, this.#members, this.#slopes];
    const asleep = this.#active.subarray(this.#activeCount).sort();
    for (const at of asleep) slopes[at] = Math.sign(this.#weights[at]);
    for (let source = 0; source < members.length; source++) {
      const beta = this.#betas[source];
      if (beta === 0) continue;
      const row = members[source] * this.#stride;
      for (let place = 0; place < asleep.length; place++)
        slopes[asleep[place]] -= beta * kernel[row + members[asleep[place]]];
    }
    this.#activeCount = this.#active.sort().length;
  }

  /** The mean slope of the members between their bounds; without any, the middle of the range that is optimal. */
  #bias(): number {
    let total = 0;
    let free = 0;
    for (let at = 0; at < this.#betas.length; at++) {
      if (this.#betas[at] <= this.#lows[at] || this.#betas[at] >= this.#highs[at]) continue;
      total += this.#slopes[at];
      free++;
    }
    const [top, bottom] = this.#extremes();
    return free > 0 ? total / free : (top + bottom) / 2;
  }
}
