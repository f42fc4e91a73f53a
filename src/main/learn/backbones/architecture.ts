import type { Size } from '../../../shared/geometry/outline.ts';
import type { Graph, Value } from '../../graph/graph.ts';
import type { Parameters } from './safetensors.ts';

/** What one depth of a network sees. */
export interface FeatureMap {
  /** [batch, places, channels]: a grid over the picture, row by row. */
  cells: Value;
  /** [batch, 1, channels]: a transformer's class token. */
  summary?: Value;
  /** [batch, channels, rows, columns]: the cells as a convolution leaves them. */
  maps?: Value;
}

/** A family of networks. Depth and width are read from the parameters. */
export interface Architecture {
  /** A picture's sides are multiples of this. */
  readonly stride: number;
  /** Multiplications for each parameter and pixel. */
  readonly intensity: number;
  /** A parameter that no other family has. */
  readonly hallmark: string;
  /** `picture` is float32 [batch, 3, height, width], standardised. The shallowest stage comes first. */
  stages(graph: Graph, parameters: Parameters, picture: Value, size: Size): FeatureMap[];
  /** What describes a picture, in parts of [batch, 1, channels]. Colour and grain show at middle depths, and fade by the last. */
  pool(graph: Graph, stages: readonly FeatureMap[]): Value[];
  /** Where a family's patches are worth a head of their own. */
  readonly patches?: {
    channels(parameters: Parameters): number;
    /** Each `stride` × `stride` patch, as [batch, patches, channels], nearly all within ±32. */
    describe(graph: Graph, stages: readonly FeatureMap[]): Value;
  };
}

/** ImageNet's channel means and deviations, which published networks expect, in levels of 255. */
const MEANS = [123.675, 116.28, 103.53];
const DEVIATIONS = [58.395, 57.12, 57.375];

/** From uint8 [batch, height, width, 3]. */
export function standardPicture(graph: Graph, pixels: Value): Value {
  const planes = graph.cast(graph.transpose(pixels, [0, 3, 1, 2]), 'float32');
  return graph.div(graph.sub(planes, graph.floats(MEANS, [3, 1, 1])), graph.floats(DEVIATIONS, [3, 1, 1]));
}

/** From [batch, channels, rows, columns] to a stage's layout. */
export function cellsOf(graph: Graph, maps: Value): Value {
  return graph.transpose(graph.reshape(maps, [0, 0, -1]), [0, 2, 1]);
}
