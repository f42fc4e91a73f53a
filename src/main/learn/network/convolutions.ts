import { add, product } from '../../graph/gradients/arithmetic.ts';
import { convolve, type Window } from '../../graph/gradients/convolution.ts';
import { normalise, VARIANCE_FLOOR } from '../../graph/gradients/normalisation.ts';
import type { Graph, Value } from '../../graph/graph.ts';
import { rowProducts } from '../algebra/products.ts';
import { matrix } from '../matrix.ts';
import type { Layer, Parameter } from './network.ts';
import type { Optimiser } from './optimisers.ts';

/** On 1 × 1 maps, a convolution of size 1 is a fully connected layer. */
export interface Convolution extends Window {
  name: string;
  inputs: number;
  outputs: number;
  optimiser: Optimiser;
}

/** Each kernel starts at about `length`; 1 keeps the variance of its inputs. */
function kernelsOf({ name, inputs, outputs, size, optimiser }: Convolution, length = 1): Parameter {
  const taps = inputs * size * size;
  const start: Parameter['start'] = (random) => (length * random.normal()) / Math.sqrt(taps);
  return { name: `${name}.kernels`, dims: [outputs, taps], start, optimiser };
}

function exportConvolution(
  graph: Graph,
  maps: Value,
  shape: Convolution,
  kernels: Float32Array,
  bias: Float32Array,
): Value {
  const { inputs, outputs, size, stride, pad } = shape;
  return graph.op('Conv', [maps, graph.constant(kernels, [outputs, inputs, size, size]), graph.constant(bias)], {
    kernel_shape: [size, size],
    strides: [stride, stride],
    pads: [pad, pad, pad, pad],
  });
}

export function convolution(shape: Convolution, startingLength?: number): Layer {
  const { name, outputs, optimiser } = shape;
  const kernels = kernelsOf(shape, startingLength);
  const bias: Parameter = { name: `${name}.bias`, dims: [outputs, 1, 1, 1], start: () => 0, optimiser };
  return {
    parameters: [kernels, bias],
    trace: ({ graph, read }, maps) => add(graph, convolve(graph, maps, read(kernels), shape), read(bias)),
    export: ({ graph, read }, maps) => exportConvolution(graph, maps, shape, read(kernels), read(bias)),
  };
}

/** The share of a running statistic that each batch replaces. */
const STATISTICS_RATE = 0.05;

/**
 * A convolution with batch normalisation. A `basis` is a fixed symmetric matrix that each window passes through first.
 * Export folds both into the kernels, which leaves one plain Conv.
 */
export function normalisedConvolution(shape: Convolution, biasOptimiser: Optimiser, basis?: Parameter): Layer {
  const { name, outputs } = shape;
  const kernels = kernelsOf(shape);
  const taps = kernels.dims[1];
  const bias: Parameter = { name: `${name}.bias`, dims: [outputs], start: () => 0, optimiser: biasOptimiser };
  const mean: Parameter = { name: `${name}.mean`, dims: [outputs], start: () => 0 };
  const variance: Parameter = { name: `${name}.variance`, dims: [outputs], start: () => 1 };
  return {
    parameters: [kernels, bias, mean, variance, ...(basis ? [basis] : [])],
    trace({ graph, read, write }, maps) {
      const weights = basis ? product(graph, read(kernels), read(basis)) : read(kernels);
      const result = normalise(graph, convolve(graph, maps, weights, shape), read(bias));
      const follow = (statistic: Parameter, seen: Value): void => {
        const { value } = read(statistic);
        write(statistic, graph.add(value, graph.mul(graph.sub(seen, value), STATISTICS_RATE)));
      };
      follow(mean, result.mean);
      follow(variance, result.variance);
      return result;
    },
    export({ graph, read }, maps) {
      const trained = matrix(outputs, taps, read(kernels));
      const { values } = basis ? rowProducts(trained, matrix(taps, taps, read(basis))) : trained;
      const gains = read(variance).map((value) => 1 / Math.sqrt(value + VARIANCE_FLOOR));
      const folded = Float32Array.from(values, (value, at) => value * gains[Math.floor(at / taps)]);
      const offsets = read(bias).map((value, output) => value - read(mean)[output] * gains[output]);
      return exportConvolution(graph, maps, shape, folded, offsets);
    },
  };
}
