import * as traced from '../../graph/gradients/arithmetic.ts';
import { type Layer, type Parameter, sequence } from './network.ts';
import type { Optimiser } from './optimisers.ts';

export const relu: Layer = {
  parameters: [],
  trace: ({ graph }, maps) => traced.relu(graph, maps),
  export: ({ graph }, maps) => graph.op('Relu', [maps]),
};

export const tanh: Layer = {
  parameters: [],
  trace: ({ graph }, maps) => traced.tanh(graph, maps),
  export: ({ graph }, maps) => graph.op('Tanh', [maps]),
};

/** The maps plus what the layers make of them. */
export function residual(...layers: Layer[]): Layer {
  const branch = sequence(...layers);
  return {
    parameters: branch.parameters,
    trace: (tracing, maps) => traced.add(tracing.graph, maps, branch.trace(tracing, maps)),
    export: (exporting, maps) => exporting.graph.add(maps, branch.export(exporting, maps)),
  };
}

/** The mean of each 2 × 2 block, times a trained scale and plus a trained bias for each map (LeCun, 1998). */
export function subsampling(name: string, channels: number, optimiser: Optimiser): Layer {
  const scale: Parameter = { name: `${name}.scale`, dims: [channels, 1, 1, 1], start: () => 1, optimiser };
  const bias: Parameter = { ...scale, name: `${name}.bias`, start: () => 0 };
  return {
    parameters: [scale, bias],
    trace({ graph, read }, maps) {
      const [, side, , batch] = maps.dims;
      const half = side / 2;
      const rows = traced.sum(graph, traced.reshape(graph, maps, [channels * half, 2, side * batch]), [1]);
      const blocks = traced.sum(graph, traced.reshape(graph, rows, [channels * half * half, 2, batch]), [1]);
      const sums = traced.reshape(graph, blocks, [channels, half, half, batch]);
      return traced.add(graph, traced.multiply(graph, sums, traced.scale(graph, read(scale), 1 / 4)), read(bias));
    },
    export({ graph, read }, maps) {
      const means = graph.op('AveragePool', [maps], { kernel_shape: [2, 2], strides: [2, 2] });
      const [factor, offset] = [scale, bias].map((parameter) => graph.constant(read(parameter), [channels, 1, 1]));
      return graph.add(graph.mul(means, factor), offset);
    },
  };
}

/** Each map's mean, which tells how much of a thing there is, plus its maximum, which notices a single small spot. */
export const meanAndPeak: Layer = {
  parameters: [],
  trace({ graph }, maps) {
    const mean = traced.scale(graph, traced.sum(graph, maps, [1, 2]), 1 / (maps.dims[1] * maps.dims[2]));
    return traced.add(graph, mean, traced.maximum(graph, maps, [1, 2]));
  },
  export: ({ graph }, maps) => graph.add(graph.op('GlobalAveragePool', [maps]), graph.op('GlobalMaxPool', [maps])),
};

/** Euclidean radial basis units on 1 × 1 maps. A class's score is minus the squared distance to its centre. */
export function radialBasis(name: string, inputs: number, classes: number, optimiser: Optimiser): Layer {
  const centres: Parameter = {
    name: `${name}.centres`,
    dims: [classes, inputs, 1, 1],
    start: (random) => (random.below(2) ? 0.5 : -0.5),
    optimiser,
  };
  return {
    parameters: [centres],
    trace({ graph, read }, maps) {
      const offsets = traced.subtract(graph, traced.reshape(graph, maps, [1, inputs, 1, maps.dims[3]]), read(centres));
      return traced.scale(graph, traced.sum(graph, traced.multiply(graph, offsets, offsets), [1]), -1);
    },
    export({ graph, read }, maps) {
      const points = graph.reshape(maps, [-1, 1, inputs, 1]);
      const offsets = graph.sub(points, graph.constant(read(centres), [classes, inputs, 1]));
      return graph.op('Neg', [graph.reduce('ReduceSum', graph.mul(offsets, offsets), [2])]);
    },
  };
}
