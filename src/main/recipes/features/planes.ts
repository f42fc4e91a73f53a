import type { Text } from '../../../shared/text.ts';
import type { Graph, Value } from '../../graph/graph.ts';

export interface Feature {
  name: string;
  title: Text;
}

/** Square channels within a graph. Statistics count only the pixels of the mask. */
export interface Planes {
  graph: Graph;
  /** float32 [batch, channels, side, side], from 0 to 255. */
  values: Value;
  channels: number;
  side: number;
  /** float32 [batch, 1, side, side]: 1 where a pixel counts. Absent when all do. */
  mask?: Value;
}

/** Features of pixels. */
export interface PlaneFeatures {
  title: Text;
  features: readonly Feature[];
  /** From red, green and blue to float32 [batch, features]. */
  build(colour: Planes): Value;
}

/** Rec. 601 luma in 256ths, which float32 holds exactly: every runtime then finds the same grey levels. */
const LUMA = [77 / 256, 150 / 256, 29 / 256];

/** From uint8 [..., side, side, 3]. With `masked`, black is background, and so is the blended pixel next to it. */
export function colourPlanes(graph: Graph, pixels: Value, side: number, masked: boolean): Planes {
  const values = graph.reshape(
    graph.cast(graph.transpose(graph.reshape(pixels, [-1, side * side, 3]), [0, 2, 1]), 'float32'),
    [-1, 3, side, side],
  );
  const planes = { graph, values, channels: 3, side };
  if (!masked) return planes;
  const outside = graph.op('Relu', [graph.sub(1, graph.op('Sum', channelsOf(planes)))]);
  const near = graph.op('MaxPool', [outside], { kernel_shape: [3, 3], pads: [1, 1, 1, 1] });
  return { ...planes, mask: graph.sub(1, near) };
}

export function channelsOf({ graph, values, channels }: Planes): Value[] {
  return graph.ops(channels, 'Split', [values], { axis: 1 });
}

/** A channel for each row of `weights`, which has a weight for each present channel. */
export function mixed(planes: Planes, weights: readonly (readonly number[])[]): Planes {
  const { graph, values, channels, side } = planes;
  const matrix = graph.floats(weights.flat(), [weights.length, channels]);
  const product = graph.op('MatMul', [matrix, graph.reshape(values, [0, channels, side * side])]);
  return { ...planes, channels: weights.length, values: graph.reshape(product, [0, weights.length, side, side]) };
}

export const greyOf = (colour: Planes): Planes => mixed(colour, [LUMA]);

/** The mean of each channel of `values` over the mask, as [batch, channels, 1, 1]. An empty mask gives 0. */
export function meanOver({ graph, mask }: Planes, values: Value): Value {
  if (!mask) return graph.reduce('ReduceMean', values, [2, 3]);
  const count = graph.op('Max', [graph.reduce('ReduceSum', mask, [2, 3]), 1]);
  return graph.div(graph.reduce('ReduceSum', graph.mul(values, mask), [2, 3]), count);
}

/** Each is [batch, channels, 1, 1]. `third` is the cube root of the third central moment, so all three share a unit. */
export function momentsOf(planes: Planes): Record<'mean' | 'variance' | 'deviation' | 'third', Value> {
  const { graph, values } = planes;
  const mean = meanOver(planes, values);
  const centred = graph.sub(values, mean);
  const squares = graph.mul(centred, centred);
  const variance = meanOver(planes, squares);
  const cubed = meanOver(planes, graph.mul(squares, centred));
  const third = graph.mul(graph.op('Sign', [cubed]), graph.op('Pow', [graph.op('Abs', [cubed]), 1 / 3]));
  return { mean, variance, deviation: graph.op('Sqrt', [variance]), third };
}

/** Parts of any shape, each flattened, side by side as [batch, all]. */
export function inRow(graph: Graph, parts: readonly Value[]): Value {
  return graph.concat(
    parts.map((part) => graph.op('Flatten', [part])),
    1,
  );
}
