import type { Graph, Value } from '../../graph/graph.ts';

/** One parameter's part of a training step. */
interface Update {
  readonly graph: Graph;
  readonly weights: Value;
  readonly gradient: Value;
  readonly dims: readonly number[];
  /** The schedule's factor for this step. */
  readonly rate: Value;
  /** This step's number, from 1. */
  readonly step: Value;
  /** A running mean of `value` over the steps so far, which starts at zero and keeps `decay` of its past. */
  average(name: string, value: Value, decay: number): Value;
}

/** Adds the nodes that give a parameter's next value. */
export type Optimiser = (update: Update) => Value;

/** Kingma and Ba (2015). */
export function adam(baseRate: number): Optimiser {
  return ({ graph, weights, gradient, rate, step, average }) => {
    const unbiased = (name: string, value: Value, decay: number): Value =>
      graph.div(average(name, value, decay), graph.sub(1, graph.op('Pow', [decay, step])));
    const spread = graph.op('Sqrt', [unbiased('square', graph.mul(gradient, gradient), 0.99)]);
    const direction = graph.div(unbiased('momentum', gradient, 0.9), graph.add(spread, 1e-8));
    return graph.sub(weights, graph.mul(direction, graph.mul(rate, baseRate)));
  };
}

/**
 * Muon (Jordan and others, 2024): the momentum of a matrix with its singular values all brought near 1, so that rare
 * directions learn as fast as common ones. For kernels that a normalisation follows, whose length means nothing: it
 * is held fixed, so `baseRate` is the angle that they turn in a step, and no weight decay is needed.
 */
export function muon(baseRate: number, momentum = 0.9): Optimiser {
  return ({ graph, weights, gradient, dims, rate, average }) => {
    const ahead = graph.add(average('momentum', gradient, momentum), graph.mul(gradient, (1 - momentum) / momentum));
    const direction = orthogonalise(graph, withLength(graph, ahead, 1), dims[0]);
    return withLength(graph, graph.sub(weights, graph.mul(direction, graph.mul(rate, baseRate))), Math.sqrt(dims[0]));
  };
}

function withLength(graph: Graph, matrix: Value, length: number): Value {
  const present = graph.op('Sqrt', [graph.reduce('ReduceSum', graph.mul(matrix, matrix), [0, 1])]);
  return graph.mul(matrix, graph.div(length, graph.add(present, 1e-12)));
}

/**
 * Five Newton-Schulz steps X ← (a + bG + cG²)X, where G = XXᵀ. Kernels are far wider than tall, so the steps are
 * carried out on the small G alone, and X is multiplied once at the end.
 */
function orthogonalise(graph: Graph, matrix: Value, rows: number): Value {
  const [a, b, c] = [3.4445, -4.775, 2.0315];
  const times = (left: Value, right: Value): Value => graph.op('MatMul', [left, right]);
  const diagonal = Float32Array.from({ length: rows * rows }, (_, at) => (at % (rows + 1) ? 0 : a));
  const constantTerm = graph.constant(diagonal, [rows, rows]);
  const factors: Value[] = [];
  let gram = graph.op('Gemm', [matrix, matrix], { transB: 1 });
  while (factors.length < 5) {
    const factor = graph.add(graph.op('Gemm', [gram, gram, gram], { alpha: c, beta: b }), constantTerm);
    gram = times(times(factor, gram), factor);
    factors.unshift(factor);
  }
  return times(factors.reduce(times), matrix);
}
