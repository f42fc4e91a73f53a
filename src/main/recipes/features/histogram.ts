import { range } from '../../../shared/vector.ts';
import type { Graph, Value } from '../../graph/graph.ts';
import { PortableGraph } from '../../graph/portable.ts';
import type { Planes } from './planes.ts';

/** Each pixel's level from 0 to `levels` − 1, as float32. A pixel outside the mask gets the spare level `levels`. */
export function quantised({ graph, values, mask }: Planes, levels: number): Value {
  const level = graph.op('Clip', [graph.op('Floor', [graph.mul(values, levels / 256)]), 0, levels - 1]);
  return mask ? graph.op('Max', [level, graph.mul(graph.sub(1, mask), levels)]) : level;
}

/** Whole numbers up to `levels`, as [batch, channels, n]. The spare level `levels` is not counted. */
interface Pairs {
  graph: Graph;
  channels: number;
  levels: number;
  first: Value;
  /** One or two. */
  seconds: Value[];
}

/** Counting is the slow step, so a number is counted with all its seconds at once, and the others are summed out. */
function countedByScatter({ graph, channels, levels, first, seconds }: Pairs): Value[] {
  const bins = levels + 1;
  const cells = seconds.reduce((cell, second) => graph.add(graph.mul(cell, bins), second), first);
  const zeros = graph.op('Tile', [graph.mul(graph.slice(cells, 2, 0, 1), 0), [1, 1, bins ** (1 + seconds.length)]]);
  const ones = graph.op('Expand', [1, graph.op('Shape', [cells])]);
  const counts = graph.op('ScatterElements', [zeros, graph.cast(cells, 'int32'), ones], { axis: 2, reduction: 'add' });
  const cube = graph.reshape(counts, [0, channels, bins, bins, -1]);
  return seconds.map((_, at) =>
    graph.op('Slice', [graph.reduce('ReduceSum', cube, [4 - at], { keep: false }), [0, 0], [levels, levels], [2, 3]]),
  );
}

/** About five times slower, but RKNN and OpenCV cannot scatter. */
function countedByProduct({ graph, channels, levels, first, seconds }: Pairs): Value[] {
  const isLevel = (values: Value): Value => {
    const row = graph.reshape(values, [0, channels, 1, -1]);
    return graph.cast(graph.op('Equal', [row, graph.floats(range(levels), [1, 1, levels, 1])]), 'float32');
  };
  const rows = isLevel(first);
  return seconds.map((second) => graph.op('MatMul', [rows, graph.transpose(isLevel(second), [0, 1, 3, 2])]));
}

/** For each of `seconds`, how often each of its levels meets each of `first`: [batch, channels, first, second]. */
export function countPairs(pairs: Pairs): Value[] {
  return pairs.graph instanceof PortableGraph ? countedByProduct(pairs) : countedByScatter(pairs);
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
