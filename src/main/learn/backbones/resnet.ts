import type { Graph, Value } from '../../graph/graph.ts';
import { type Architecture, cellsOf, type FeatureMap } from './architecture.ts';
import { convolver } from './convolver.ts';

function meanAndSpread(graph: Graph, cells: Value): Value[] {
  const mean = graph.reduce('ReduceMean', cells, [1]);
  const apart = graph.sub(cells, mean);
  return [mean, graph.op('Sqrt', [graph.reduce('ReduceMean', graph.mul(apart, apart), [1])])];
}

/** He and others, 2015, with blocks of two convolutions, as in ResNet-18 and ResNet-34. */
export const resnet: Architecture = {
  stride: 32,
  intensity: 0.0024,
  hallmark: 'layer4.0.downsample.0.weight',
  stages(graph, parameters, picture) {
    const convolve = convolver(graph, parameters);
    const relu = (maps: Value): Value => graph.op('Relu', [maps]);
    const block = (maps: Value, name: string): Value => {
      const halves = parameters.has(`${name}.downsample.0.weight`);
      const inner = relu(convolve(maps, `${name}.conv1`, `${name}.bn1`, halves ? 2 : 1));
      const shortcut = halves ? convolve(maps, `${name}.downsample.0`, `${name}.downsample.1`, 2) : maps;
      return relu(graph.add(convolve(inner, `${name}.conv2`, `${name}.bn2`, 1), shortcut));
    };
    const pooling = { kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1] };
    let maps = graph.op('MaxPool', [relu(convolve(picture, 'conv1', 'bn1', 2))], pooling);
    return [1, 2, 3, 4].map((layer): FeatureMap => {
      for (let at = 0; parameters.has(`layer${layer}.${at}.conv1.weight`); at++)
        maps = block(maps, `layer${layer}.${at}`);
      return { cells: cellsOf(graph, maps) };
    });
  },
  // The last stage has learned ImageNet's objects, and adds nothing on leaves.
  pool: (graph, stages) => stages.slice(0, -1).flatMap(({ cells }) => meanAndSpread(graph, cells)),
};
