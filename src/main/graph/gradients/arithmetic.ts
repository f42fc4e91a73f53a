import type { Graph, Value } from '../graph.ts';
import type { Traced } from './traced.ts';

/** Both sides have the same number of axes; an axis of length 1 is repeated to match the other's. */
function broadcast(
  graph: Graph,
  operator: 'Add' | 'Sub' | 'Mul',
  sides: [Traced, Traced],
  pullBack: (gradient: Value) => Value[],
): Traced {
  const dims = sides[0].dims.map((length, axis) => Math.max(length, sides[1].dims[axis]));
  const gathered = (share: Value, side: number): Value => {
    const repeated = [...dims.keys()].filter((axis) => sides[side].dims[axis] < dims[axis]);
    return repeated.length ? graph.reduce('ReduceSum', share, repeated) : share;
  };
  const value = graph.op(operator, [sides[0].value, sides[1].value]);
  return { value, dims, sources: sides, pullBack: (gradient) => pullBack(gradient).map(gathered) };
}

export function add(graph: Graph, left: Traced, right: Traced): Traced {
  return broadcast(graph, 'Add', [left, right], (gradient) => [gradient, gradient]);
}

export function subtract(graph: Graph, left: Traced, right: Traced): Traced {
  return broadcast(graph, 'Sub', [left, right], (gradient) => [gradient, graph.op('Neg', [gradient])]);
}

export function multiply(graph: Graph, left: Traced, right: Traced): Traced {
  return broadcast(graph, 'Mul', [left, right], (gradient) => [
    graph.mul(gradient, right.value),
    graph.mul(gradient, left.value),
  ]);
}

/** The product of two matrices. */
export function product(graph: Graph, left: Traced, right: Traced): Traced {
  return {
    value: graph.op('Gemm', [left.value, right.value]),
    dims: [left.dims[0], right.dims[1]],
    sources: [left, right],
    pullBack: (gradient) => [
      graph.op('Gemm', [gradient, right.value], { transB: 1 }),
      graph.op('Gemm', [left.value, gradient], { transA: 1 }),
    ],
  };
}

function derived(source: Traced, value: Value, pullBack: (gradient: Value) => Value, dims = source.dims): Traced {
  return { value, dims, sources: [source], pullBack: (gradient) => [pullBack(gradient)] };
}

export function scale(graph: Graph, x: Traced, factor: number): Traced {
  return derived(x, graph.mul(x.value, factor), (gradient) => graph.mul(gradient, factor));
}

export function reshape(graph: Graph, x: Traced, dims: readonly number[]): Traced {
  return derived(x, graph.reshape(x.value, dims), (gradient) => graph.reshape(gradient, x.dims), dims);
}

export function relu(graph: Graph, x: Traced): Traced {
  const y = graph.op('Relu', [x.value]);
  // So steep a ramp is a step, and the runtime vectorises it, which it does not do for Sign or Where.
  const slope = graph.op('HardSigmoid', [y], { alpha: 1e30, beta: 0 });
  return derived(x, y, (gradient) => graph.mul(gradient, slope));
}

export function tanh(graph: Graph, x: Traced): Traced {
  const y = graph.op('Tanh', [x.value]);
  return derived(x, y, (gradient) => graph.mul(gradient, graph.sub(1, graph.mul(y, y))));
}

export function logSoftmax(graph: Graph, x: Traced, axis: number): Traced {
  const y = graph.op('LogSoftmax', [x.value], { axis });
  return derived(x, y, (gradient) =>
    graph.sub(gradient, graph.mul(graph.op('Exp', [y]), graph.reduce('ReduceSum', gradient, [axis]))),
  );
}

const without = (x: Traced, axes: number[]): number[] =>
  x.dims.map((length, axis) => (axes.includes(axis) ? 1 : length));

/** The axes stay, with length 1. */
export function sum(graph: Graph, x: Traced, axes: number[]): Traced {
  const y = graph.reduce('ReduceSum', x.value, axes);
  return derived(x, y, (gradient) => graph.op('Expand', [gradient, x.dims]), without(x, axes));
}

/** The axes stay, with length 1. Equal maxima share the gradient. */
export function maximum(graph: Graph, x: Traced, axes: number[]): Traced {
  const y = graph.reduce('ReduceMax', x.value, axes);
  const winners = graph.cast(graph.op('Equal', [x.value, y]), 'float32');
  const count = graph.reduce('ReduceSum', winners, axes);
  return derived(x, y, (gradient) => graph.mul(winners, graph.div(gradient, count)), without(x, axes));
}
