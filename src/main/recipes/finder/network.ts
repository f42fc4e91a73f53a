import { add, reshape } from '../../graph/gradients/arithmetic.ts';
import { PortableGraph } from '../../graph/portable.ts';
import { sizeOf } from '../../graph/tensor.ts';
import { convolution, normalisedConvolution } from '../../learn/network/convolutions.ts';
import { relu, residual } from '../../learn/network/layers.ts';
import { exportMaps, type Layer, type Network, sequence, type Weights } from '../../learn/network/network.ts';
import { adam, muon } from '../../learn/network/optimisers.ts';
import type { Loss } from '../../learn/network/step.ts';

/** The maps plus what the layers make of them at half the size. */
function withCoarser(...layers: Layer[]): Layer {
  const branch = sequence(...layers);
  return {
    parameters: branch.parameters,
    trace(tracing, maps) {
      const { graph } = tracing;
      const coarse = branch.trace(tracing, maps);
      const [channels, height, width, batch] = coarse.dims;
      const blocks = reshape(graph, maps, [channels * height, 2, width, 2, batch]);
      const repeated = reshape(graph, coarse, [channels * height, 1, width, 1, batch]);
      return reshape(graph, add(graph, blocks, repeated), maps.dims);
    },
    export(exporting, maps) {
      const { graph } = exporting;
      const attributes = { mode: 'nearest', coordinate_transformation_mode: 'asymmetric', nearest_mode: 'floor' };
      const coarse = branch.export(exporting, maps);
      return graph.add(maps, graph.op('Resize', [coarse, undefined, graph.floats([1, 1, 2, 2])], attributes));
    },
  };
}

/**
 * A U-Net whose finest level is half the picture's size, and whose skips add. Each place of its last maps holds the
 * log-odds of each of `kinds` kinds of material, then of a core, for the 2 × 2 pixels there.
 */
export function finderNetwork(steps: number, kinds: number): Network {
  const [optimiser, biases] = [muon(1.3 / Math.sqrt(steps)), adam(0.01)];
  const layer = (name: string, inputs: number, outputs: number, size = 3, stride = 1): Layer =>
    normalisedConvolution({ name, inputs, outputs, size, stride, pad: (size - 1) >> 1, optimiser }, biases);
  const block = (...shape: Parameters<typeof layer>): Layer => sequence(layer(...shape), relu);
  const [fine, middle, coarse] = [16, 32, 48];
  const eighth = withCoarser(
    block('down8', middle, coarse, 3, 2),
    residual(block('at8', coarse, coarse)),
    residual(block('again8', coarse, coarse)),
    layer('up8', coarse, middle, 1),
  );
  const quarter = withCoarser(
    block('down4', fine, middle, 3, 2),
    residual(block('at4', middle, middle)),
    eighth,
    block('again4', middle, middle),
    layer('up4', middle, fine, 1),
  );
  const odds = {
    name: 'odds',
    inputs: fine,
    outputs: 4 * (kinds + 1),
    size: 1,
    stride: 1,
    pad: 0,
    optimiser: adam(0.02),
  };
  return { maps: sequence(block('stem', 3, fine, 4, 2), quarter, block('at2', fine, fine), convolution(odds)) };
}

/** Binary cross-entropy. `targets` holds a probability for each element of the maps, then a weight for each. */
export const pixelLoss: Loss = (graph, maps) => {
  const both = graph.input('targets', 'float32', [2, ...maps.dims]);
  const [targets, weights] = [0, 1].map((at) => graph.reshape(graph.slice(both, 0, at, at + 1), maps.dims));
  const error = graph.sub(graph.op('Sigmoid', [maps.value]), targets);
  const slope = graph.mul(error, graph.mul(weights, 1 / sizeOf(maps.dims)));
  // The squared error is reported in its place, as it needs no logarithms.
  const value = graph.reduce('ReduceSum', graph.mul(slope, error), [0, 1, 2, 3]);
  return { value, dims: [1, 1, 1, 1], sources: [maps], pullBack: () => [slope] };
};

/** In: `pixels`, uint8 [1, height, width, 3]. Out: `maps`, [1, kinds + 1, height, width]. */
export function exportFinder(network: Network, weights: Weights, kinds: number): Uint8Array {
  const graph = new PortableGraph('finder');
  const planes = graph.transpose(graph.input('pixels', 'uint8', [1, 'height', 'width', 3]), [0, 3, 1, 2]);
  const { maps } = exportMaps(graph, network, weights, planes);
  const unpacked = graph.op('DepthToSpace', [maps], { blocksize: 2, mode: 'CRD' });
  graph.output('maps', unpacked, [1, kinds + 1, 'height', 'width']);
  return graph.toBytes();
}
