import { Graph, type Value } from '../../graph/graph.ts';
import type { Drawing } from '../../learn/backbones/architecture.ts';
import { type ArchitectureName, embed } from '../../learn/backbones/backbone.ts';
import type { Parameters } from '../../learn/backbones/safetensors.ts';
import { declareInput, type Input } from '../inputs.ts';
import type { Extractor } from '../recipe.ts';

/** A backbone at one size: as a model of its own, and as the first part of a bundle. */
export interface Embedder extends Extractor {
  toGraph(graph: Graph, inputs: readonly Value[]): Value;
}

/** With `align`, a piece's long axis is turned level. */
export function embedderOf(
  architecture: ArchitectureName,
  parameters: Parameters,
  drawing: Drawing,
  align: boolean,
): Embedder {
  const input: Input = { kind: 'crop', side: drawing.width, height: drawing.height, align };
  const toGraph: Embedder['toGraph'] = (graph, [pixels]) => embed(graph, architecture, parameters, pixels, drawing);
  const graph = new Graph('embedding');
  graph.output('features', toGraph(graph, [declareInput(graph, input)]), ['batch', 'features']);
  return { inputs: [input], model: graph.toBytes(), toGraph };
}
