import type { Graph, Value } from '../../graph/graph.ts';
import type { Tensor } from '../../graph/tensor.ts';

/** Weights keep to 7 bits: without VNNI, x86 adds pairs of products in 16 bits, and 8-bit weights would overflow. */
const [WEIGHT_LEVELS, INPUT_LEVELS, INPUT_ZERO] = [63, 127, 128];

/** rows × weightsᵀ, for `weights` of [outputs, inputs]. */
export function floatProduct(graph: Graph, rows: Value, { data, dims }: Tensor<Float32Array>): Value {
  return graph.op('MatMul', [rows, graph.transpose(graph.constant(data, dims), [1, 0])]);
}

/** The same in integers. Each row has its own scale, so no sample's result depends on the rest of its batch. */
export function integerProduct(graph: Graph, rows: Value, { data, dims }: Tensor<Float32Array>): Value {
  const [outputs, inputs] = dims;
  const [levels, steps] = [new Int8Array(data.length), new Float32Array(outputs)];
  for (let output = 0; output < outputs; output++) {
    const weights = data.subarray(output * inputs, (output + 1) * inputs);
    steps[output] = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 1e-12) / WEIGHT_LEVELS;
    for (let at = 0; at < inputs; at++) levels[at * outputs + output] = Math.round(weights[at] / steps[output]);
  }
  const step = graph.add(graph.div(graph.reduce('ReduceMax', graph.op('Abs', [rows]), [-1]), INPUT_LEVELS), 1e-12);
  const zero = graph.constant(Uint8Array.of(INPUT_ZERO), []);
  const rounded = graph.op('QuantizeLinear', [graph.div(rows, step), 1, zero]);
  const sums = graph.op('MatMulInteger', [rounded, graph.constant(levels, [inputs, outputs]), zero]);
  return graph.mul(graph.mul(graph.cast(sums, 'float32'), graph.constant(steps)), step);
}
