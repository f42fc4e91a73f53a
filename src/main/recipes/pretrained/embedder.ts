import type { Size } from '../../../shared/geometry/outline.ts';
import { Graph, type Value } from '../../graph/graph.ts';
import { type ArchitectureName, type Embedding, embed } from '../../learn/backbones/backbone.ts';
import type { Parameters } from '../../learn/backbones/safetensors.ts';
import { type CropInput, declareInput } from '../inputs.ts';
import type { Extractor } from '../recipe.ts';

/** A backbone at one size: as a model of its own, whose `details` are its patches, and as the first part of a bundle. */
export interface Embedder extends Extractor {
  readonly inputs: readonly [CropInput];
  /** A sample's, as [channels, patches, 1]. */
  readonly patchShape?: number[];
  /** Heads in one graph share one copy of the backbone. */
  toGraph(graph: Graph, inputs: readonly Value[]): Embedding;
}

/** With `align`, a piece's long axis is turned level. */
export function embedderOf(
  architecture: ArchitectureName,
  parameters: Parameters,
  size: Size,
  align: boolean,
): Embedder {
  const input: CropInput = { kind: 'crop', side: size.width, height: size.height, align };
  const drawn = new WeakMap<Value, Embedding>();
  const toGraph: Embedder['toGraph'] = (graph, [pixels]) => {
    const embedding = drawn.get(pixels) ?? embed(graph, architecture, parameters, pixels, size);
    drawn.set(pixels, embedding);
    return embedding;
  };
  const graph = new Graph('embedding');
  const { features, patches } = toGraph(graph, [declareInput(graph, input)]);
  graph.output('features', features, ['batch', 'features']);
  if (patches) graph.output('details', patches.value, ['batch', ...patches.shape], 'uint8');
  return { inputs: [input], model: graph.toBytes(), patchShape: patches?.shape, toGraph };
}
