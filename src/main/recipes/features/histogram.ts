import type { Graph, Value } from '../../graph/graph.ts';
import type { Planes } from './planes.ts';

/** Each pixel's level from 0 to `levels` − 1, as float32. A pixel outside the mask gets the spare level `levels`. */
export function quantised({ graph, values, mask }: Planes, levels: number): Value {
  const level = graph.op('Clip', [graph.op('Floor', [graph.mul(values, levels / 256)]), 0, levels - 1]);
  return mask ? graph.op('Max', [level, graph.mul(graph.sub(1, mask), levels)]) : level;
}

/** How often each whole number below `bins` occurs along the last axis: [batch, channels, n] to [batch, channels, bins]. */
export function histogram(graph: Graph, values: Value, bins: number): Value {
  const zeros = graph.op('Tile', [graph.mul(graph.slice(values, 2, 0, 1), 0), [1, 1, bins]]);
  const ones = graph.op('Expand', [1, graph.op('Shape', [values])]);
  return graph.op('ScatterElements', [zeros, graph.cast(values, 'int32'), ones], { axis: 2, reduction: 'add' });
}

/** Counts along the last axis as shares of their sum. All zeros stay so. */
export function sharesOf(graph: Graph, counts: Value): Value {
  return graph.div(counts, graph.op('Max', [graph.reduce('ReduceSum', counts, [-1]), 1]));
}

/** In bits, along the last axis. */
export function entropyOf(graph: Graph, shares: Value): Value {
  const logarithms = graph.op('Log', [graph.op('Max', [shares, 1e-30])]);
  return graph.div(graph.reduce('ReduceSum', graph.mul(shares, logarithms), [-1]), -Math.LN2);
}
