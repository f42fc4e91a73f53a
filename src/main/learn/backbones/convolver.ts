import type { Graph, Value } from '../../graph/graph.ts';
import { type Parameters, parameterNamed } from './safetensors.ts';

const STATISTICS = ['weight', 'bias', 'running_mean', 'running_var'];

/** A convolution and its batch normalisation, under the names that timm gives them. */
type Convolve = (maps: Value, kernel: string, norm: string, stride: number) => Value;

export function convolver(graph: Graph, parameters: Parameters): Convolve {
  return (maps, kernel, norm, stride) => {
    const { data, dims } = parameterNamed(parameters, `${kernel}.weight`);
    const [outputs, inputs, size] = dims;
    const shape = {
      kernel_shape: [size, size],
      strides: [stride, stride],
      pads: new Array<number>(4).fill(size >> 1),
      // A kernel that reads one channel is depthwise.
      group: inputs === 1 ? outputs : 1,
    };
    const statistics = STATISTICS.map((name) => graph.constant(parameterNamed(parameters, `${norm}.${name}`).data));
    return graph.op('BatchNormalization', [graph.op('Conv', [maps, graph.constant(data, dims)], shape), ...statistics]);
  };
}
