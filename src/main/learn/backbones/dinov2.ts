import type { Size } from '../../../shared/geometry/outline.ts';
import type { Value } from '../../graph/graph.ts';
import { type Architecture, cellsOf, type FeatureMap } from './architecture.ts';
import { TransformerLayers } from './layers.ts';
import { type Parameters, parameterNamed } from './safetensors.ts';

const PATCH = 14;
const HEAD_WIDTH = 64;
/** The depths whose class tokens are kept, in sixths of the whole. */
const SIXTHS = [2, 3, 4, 5, 6];
/** The depths whose patch tokens are kept. Their mean tells as much as all three side by side, in a third of the room. */
const PATCH_SIXTHS = [2, 4, 6];

const channelsOf = (parameters: Parameters): number => parameterNamed(parameters, 'embeddings.cls_token').data.length;

const stagesAt = (depths: number[], stages: readonly FeatureMap[]): FeatureMap[] =>
  depths.map((sixths) => stages[Math.ceil((sixths * stages.length) / 6) - 1]);

/** The class token, then the patches. */
function tokensOf(layers: TransformerLayers, picture: Value, { width, height }: Size): Value {
  const { graph, parameters } = layers;
  const channels = channelsOf(parameters);
  const projection = layers.weightAndBias('embeddings.patch_embeddings.projection');
  const patches = cellsOf(graph, graph.op('Conv', [picture, ...projection], { strides: [PATCH, PATCH] }));
  const { data, dims } = parameterNamed(parameters, 'embeddings.position_embeddings');
  const side = Math.sqrt(dims[1] - 1);
  const learned = graph.transpose(graph.constant(data.subarray(channels), [1, side, side, channels]), [0, 3, 1, 2]);
  const grid = [1, channels, height / PATCH, width / PATCH];
  const places = cellsOf(graph, graph.op('Resize', [learned, undefined, undefined, grid], { mode: 'cubic' }));
  const first = graph.add(layers.constant('embeddings.cls_token'), graph.constant(data.subarray(0, channels)));
  // A row of zeros makes room for the class token in a batch of any size.
  return graph.add(graph.op('Pad', [patches, [0, 1, 0, 0, 0, 0]]), graph.concat([first, places], 1));
}

function block(layers: TransformerLayers, name: string, tokens: Value): Value {
  const { graph } = layers;
  const normed = layers.norm(`${name}.norm1`, tokens);
  const [queries, keys, values] = ['query', 'key', 'value'].map((part) =>
    layers.dense(`${name}.attention.attention.${part}`, normed),
  );
  const attended = layers.dense(`${name}.attention.output.dense`, layers.attend(queries, keys, values, HEAD_WIDTH));
  const mixed = graph.add(tokens, graph.mul(attended, layers.constant(`${name}.layer_scale1.lambda1`)));
  const wide = layers.dense(`${name}.mlp.fc1`, layers.norm(`${name}.norm2`, mixed));
  const narrow = layers.dense(`${name}.mlp.fc2`, layers.gelu(wide));
  return graph.add(mixed, graph.mul(narrow, layers.constant(`${name}.layer_scale2.lambda1`)));
}

/** Oquab and others, 2023. Each block is a stage, seen through the network's last normalisation. */
export const dinov2: Architecture = {
  stride: PATCH,
  intensity: 1.1 / PATCH ** 2,
  hallmark: 'encoder.layer.0.layer_scale1.lambda1',
  stages(graph, parameters, picture, size) {
    const layers = new TransformerLayers(graph, parameters);
    const count = 1 + (size.width * size.height) / PATCH ** 2;
    const stages: FeatureMap[] = [];
    let tokens = tokensOf(layers, picture, size);
    while (parameters.has(`encoder.layer.${stages.length}.norm1.weight`)) {
      tokens = block(layers, `encoder.layer.${stages.length}`, tokens);
      const seen = layers.norm('layernorm', tokens);
      const [summary, cells] = [graph.slice(seen, 1, 0, 1), graph.slice(seen, 1, 1, count)];
      stages.push({ summary, cells });
    }
    return stages;
  },
  pool: (_, stages) => stagesAt(SIXTHS, stages).map(({ summary }) => summary as Value),
  patches: {
    channels: channelsOf,
    describe: (graph, stages) =>
      graph.op(
        'Mean',
        stagesAt(PATCH_SIXTHS, stages).map(({ cells }) => cells),
      ),
  },
};
