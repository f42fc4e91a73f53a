import type { Graph, Value } from '../graph.ts';
import { sizeOf } from '../tensor.ts';
import type { Traced } from './traced.ts';

/** Added to a variance before its root is taken. */
export const VARIANCE_FLOOR = 1e-5;

export interface Normalised extends Traced {
  mean: Value;
  variance: Value;
}

/**
 * Batch normalisation: each channel of the first axis gets variance 1, and its `bias` as mean. The maps are large and
 * the statistics small, so both directions are arranged to pass over the maps as few times as they can.
 */
export function normalise(graph: Graph, maps: Traced, bias: Traced): Normalised {
  const [channels] = maps.dims;
  const count = sizeOf(maps.dims) / channels;
  const constant = (value: number): Value => graph.constant(new Float32Array(channels).fill(value));
  const rowsOf = (value: Value): Value => graph.reshape(value, [channels, count]);
  const totals = (value: Value): Value => graph.reduce('ReduceSum', rowsOf(value), [1], { keep: false });
  const dots = (left: Value, right: Value): Value => totals(graph.mul(left, right));
  // The inference operator serves as a multiply-add for each channel, in one pass.
  const affine = (value: Value, factor: Value, offset: Value): Value => {
    const inputs = [graph.reshape(value, [1, channels, count]), factor, offset, constant(0), constant(1)];
    return graph.reshape(graph.op('BatchNormalization', inputs, { epsilon: 0 }), maps.dims);
  };

  const mean = graph.div(totals(maps.value), count);
  const meanSquare = graph.div(dots(maps.value, maps.value), count);
  const variance = graph.op('Relu', [graph.sub(meanSquare, graph.mul(mean, mean))]);
  const gain = graph.div(1, graph.op('Sqrt', [graph.add(variance, VARIANCE_FLOOR)]));
  const pullBack = (gradient: Value): Value[] => {
    const total = totals(gradient);
    const covariance = graph.div(graph.sub(dots(gradient, maps.value), graph.mul(total, mean)), count);
    const slope = graph.mul(covariance, graph.op('Pow', [gain, 3]));
    const offset = graph.sub(graph.mul(gain, graph.div(total, count)), graph.mul(slope, mean));
    return [graph.sub(affine(gradient, gain, constant(0)), affine(maps.value, slope, offset)), total];
  };
  const value = affine(maps.value, gain, graph.sub(bias.value, graph.mul(mean, gain)));
  return { value, dims: maps.dims, sources: [maps, bias], pullBack, mean, variance };
}
