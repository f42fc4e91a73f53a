import type { Size } from '../../../shared/geometry/outline.ts';
import { Graph } from '../../graph/graph.ts';
import { openSession } from '../../graph/session.ts';
import type { Tensor } from '../../graph/tensor.ts';
import { exportMaps, type Network, type Weights } from '../../learn/network/network.ts';

/** Kept with a network's run: the same network, with each layer's maps as an output of that layer's name. */
export const MAPS_ATTACHMENT = 'maps.onnx';

export interface LayerMaps extends Size {
  name: string;
  /** [maps, height, width]. A layer of single units has maps of 1 × 1. */
  values: Float32Array;
}

export function mapsModel(
  { network, weights }: { network: Network; weights: Weights },
  shape: readonly number[],
): Uint8Array {
  const graph = new Graph('layer-maps');
  const pixels = graph.input('pixels', 'uint8', [1, ...shape]);
  const planes = graph.transpose(pixels, [0, 3, 1, 2]);
  for (const [name, maps] of Object.entries(exportMaps(graph, network, weights, planes))) {
    graph.output(name, maps, [1, `${name} maps`, `${name} height`, `${name} width`]);
  }
  return graph.toBytes();
}

/** Each layer's maps for one crop, from the input onwards. */
export async function readMaps(model: Uint8Array, pixels: Tensor): Promise<LayerMaps[]> {
  const session = await openSession(model, { threads: 1 });
  const layers = await session.run({ pixels }).finally(session.close);
  return Object.entries(layers).map(([name, { data, dims }]) => ({
    name,
    height: dims[2],
    width: dims[3],
    values: data,
  }));
}
