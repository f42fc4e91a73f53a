import type { Traced } from '../../graph/gradients/traced.ts';
import type { Graph, Value } from '../../graph/graph.ts';
import { sizeOf, type Tensor } from '../../graph/tensor.ts';
import type { Random } from '../random.ts';
import type { Optimiser } from './optimisers.ts';

/** Every parameter of a network, by name. */
export type Weights = Record<string, Tensor<Float32Array>>;

export interface Parameter {
  readonly name: string;
  readonly dims: readonly number[];
  /** The starting value of one element. */
  start(random: Random, index: number): number;
  /** Absent where gradients play no part: the parameter is fixed, or its layer keeps it up to date. */
  readonly optimiser?: Optimiser;
}

/** What a layer may ask for while a training step is being built. */
interface Tracing {
  readonly graph: Graph;
  read(parameter: Parameter): Traced;
  /** Gives a parameter without an optimiser its value for the next step. */
  write(parameter: Parameter, value: Value): void;
}

/** What a layer may ask for while the trained network is being written out. */
interface Exporting {
  readonly graph: Graph;
  read(parameter: Parameter): Float32Array;
}

/**
 * One computation in its two layouts. Training has maps as [channels, height, width, batch], where gradients are
 * fastest; export has ONNX's usual [batch, channels, height, width], which every runtime is tuned for.
 */
export interface Layer {
  readonly parameters: readonly Parameter[];
  trace(tracing: Tracing, maps: Traced): Traced;
  export(exporting: Exporting, maps: Value): Value;
}

/** Named layers, in order, from planes of values between 0 and 1 to a row of units, and from those to class scores. */
export type Network = Readonly<Record<string, Layer>>;

export function sequence(...layers: Layer[]): Layer {
  return {
    parameters: layers.flatMap(({ parameters }) => parameters),
    trace: (tracing, input) => layers.reduce((maps, layer) => layer.trace(tracing, maps), input),
    export: (exporting, input) => layers.reduce((maps, layer) => layer.export(exporting, maps), input),
  };
}

export function startingWeights(network: Network, random: Random): Weights {
  const parameters = Object.values(network).flatMap((layer) => layer.parameters);
  return Object.fromEntries(
    parameters.map(({ name, dims, start }) => {
      const data = Float32Array.from({ length: sizeOf(dims) }, (_, index) => start(random, index));
      return [name, { data, dims }];
    }),
  );
}

/** Adds the trained network to `graph`, and gives each layer's maps by name. `planes` is uint8 [batch, channels, height, width]. */
export function exportMaps(graph: Graph, network: Network, weights: Weights, planes: Value): Record<string, Value> {
  const exporting: Exporting = { graph, read: ({ name }) => weights[name].data };
  let maps = graph.div(graph.cast(planes, 'float32'), 255);
  const byLayer: Record<string, Value> = {};
  for (const [name, layer] of Object.entries(network)) {
    maps = layer.export(exporting, maps);
    byLayer[name] = maps;
  }
  return byLayer;
}
