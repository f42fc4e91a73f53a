import type { Size } from '../../../shared/geometry/outline.ts';
import type { Graph, Value } from '../../graph/graph.ts';
import { type Architecture, standardPicture } from './architecture.ts';
import { dinov2 } from './dinov2.ts';
import { mobilenet } from './mobilenet.ts';
import { resnet } from './resnet.ts';
import type { Parameters } from './safetensors.ts';

export const ARCHITECTURES = { dinov2, mobilenet, resnet } satisfies Record<string, Architecture>;
export type ArchitectureName = keyof typeof ARCHITECTURES;

/** A published network that is at hand. */
export interface Backbone<Family extends string = ArchitectureName> {
  readonly name: string;
  readonly architecture: Family;
  /** Of its safetensors file. */
  readonly sha256: string;
  readonly bytes: number;
  load(): Promise<Parameters>;
}

/** Multiplications for one pixel of a picture. */
export function workOf({ architecture, bytes }: Backbone): number {
  return (ARCHITECTURES[architecture].intensity * bytes) / Float32Array.BYTES_PER_ELEMENT;
}

export interface Embedding {
  /** The stages, pooled into one row for each picture. */
  features: Value;
  /** uint8, where the architecture has them. A picture's `shape` is [channels, patches, 1]. */
  patches?: { value: Value; shape: number[] };
}

/** Patches are kept in bytes, as there are a hundred thousand values to a picture. This step spans ±32. */
export const PATCH_STEP = 1 / 4;
/** The byte that stands for 0. */
export const PATCH_ZERO = 128;

export function embed(
  graph: Graph,
  architecture: ArchitectureName,
  parameters: Parameters,
  pixels: Value,
  size: Size,
): Embedding {
  const { stride, stages, pool, patches } = ARCHITECTURES[architecture];
  const seen = stages(graph, parameters, standardPicture(graph, pixels), size);
  const features = graph.op('Flatten', [graph.concat(pool(graph, seen), 2)]);
  if (!patches) return { features };
  const planes = graph.op('Unsqueeze', [graph.transpose(patches.describe(graph, seen), [0, 2, 1]), [3]]);
  const levels = graph.op('Round', [graph.add(graph.div(planes, PATCH_STEP), PATCH_ZERO)]);
  const shape = [patches.channels(parameters), (size.width * size.height) / stride ** 2, 1];
  return { features, patches: { value: graph.cast(graph.op('Clip', [levels, 0, 255]), 'uint8'), shape } };
}
