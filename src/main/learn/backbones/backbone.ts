import type { Graph, Value } from '../../graph/graph.ts';
import { type Architecture, type Drawing, standardPicture } from './architecture.ts';
import { dinov2 } from './dinov2.ts';
import { resnet } from './resnet.ts';
import type { Parameters } from './safetensors.ts';

export const ARCHITECTURES = { dinov2, resnet } satisfies Record<string, Architecture>;
export type ArchitectureName = keyof typeof ARCHITECTURES;

/** A published network that is at hand. */
export interface Backbone {
  readonly name: string;
  readonly architecture: ArchitectureName;
  /** Of its safetensors file. */
  readonly sha256: string;
  readonly bytes: number;
  load(): Promise<Parameters>;
}

/** Multiplications for one pixel of a picture. */
export function workOf({ architecture, bytes }: Backbone): number {
  return (ARCHITECTURES[architecture].intensity * bytes) / Float32Array.BYTES_PER_ELEMENT;
}

/** A backbone's stages, pooled into one row for each picture. */
export function embed(
  graph: Graph,
  architecture: ArchitectureName,
  parameters: Parameters,
  pixels: Value,
  drawing: Drawing,
): Value {
  const { stages, pool } = ARCHITECTURES[architecture];
  const parts = pool(graph, stages(graph, parameters, standardPicture(graph, pixels), drawing));
  return graph.op('Flatten', [graph.concat(parts, 2)]);
}
