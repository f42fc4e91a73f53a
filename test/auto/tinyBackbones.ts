import { Graph } from '../../src/main/graph/graph.ts';
import { openSession } from '../../src/main/graph/session.ts';
import { sizeOf } from '../../src/main/graph/tensor.ts';
import { standardPicture } from '../../src/main/learn/backbones/architecture.ts';
import { ARCHITECTURES, type ArchitectureName } from '../../src/main/learn/backbones/backbone.ts';
import { readSafetensors } from '../../src/main/learn/backbones/safetensors.ts';
import { Random } from '../../src/main/learn/random.ts';

export type Shapes = [name: string, shape: number[]][];

export const layer = (name: string, shape: number[]): Shapes => [
  [`${name}.weight`, shape],
  [`${name}.bias`, [shape[0]]],
];

function dinov2Shapes(width = 128): Shapes {
  const block = (name: string): Shapes => [
    ...['attention.query', 'attention.key', 'attention.value', 'output.dense'].flatMap((part) =>
      layer(`${name}.attention.${part}`, [width, width]),
    ),
    ...[1, 2].flatMap(
      (at): Shapes => [...layer(`${name}.norm${at}`, [width]), [`${name}.layer_scale${at}.lambda1`, [width]]],
    ),
    ...layer(`${name}.mlp.fc1`, [width, width]),
    ...layer(`${name}.mlp.fc2`, [width, width]),
  ];
  return [
    ['embeddings.cls_token', [1, 1, width]],
    ['embeddings.mask_token', [1, width]],
    ['embeddings.position_embeddings', [1, 1 + 7 ** 2, width]],
    ...layer('embeddings.patch_embeddings.projection', [width, 3, 14, 14]),
    ...[0, 1].flatMap((at) => block(`encoder.layer.${at}`)),
    ...layer('layernorm', [width]),
  ];
}

const convolution = (kernel: string, norm: string, shape: number[]): Shapes => [
  [`${kernel}.weight`, shape],
  ...['weight', 'bias', 'running_mean', 'running_var'].map((part): Shapes[number] => [`${norm}.${part}`, [shape[0]]]),
];

function mobilenetShapes(width = 8): Shapes {
  const shapes: Record<string, number[]> = {
    dw_start: [width, 1, 5, 5],
    pw_exp: [2 * width, width, 1, 1],
    dw_mid: [2 * width, 1, 3, 3],
    pw_proj: [width, 2 * width, 1, 1],
  };
  const lacking = (block: string) => (block.endsWith('0') ? '' : block === '2.5' ? 'dw_mid' : 'dw_start');
  return [
    ...convolution('conv_stem', 'bn1', [width, 3, 3, 3]),
    ...['0.0', '0.1', '1.0', '1.1'].flatMap((block, at) =>
      convolution(`blocks.${block}.conv`, `blocks.${block}.bn1`, [width, width, ...(at % 2 ? [1, 1] : [3, 3])]),
    ),
    ...['2.0', '2.1', '2.2', '2.3', '2.4', '2.5', '3.0'].flatMap((block) =>
      Object.keys(shapes)
        .filter((part) => part !== lacking(block))
        .flatMap((part) => convolution(`blocks.${block}.${part}.conv`, `blocks.${block}.${part}.bn`, shapes[part])),
    ),
  ];
}

function resnetShapes(): Shapes {
  const widths = [64, 64, 8, 12, 16];
  return [
    ...convolution('conv1', 'bn1', [widths[0], 3, 7, 7]),
    ...[1, 2, 3, 4].flatMap((at) => {
      const [name, inputs, outputs] = [`layer${at}.0`, widths[at - 1], widths[at]];
      return [
        ...convolution(`${name}.conv1`, `${name}.bn1`, [outputs, inputs, 3, 3]),
        ...convolution(`${name}.conv2`, `${name}.bn2`, [outputs, outputs, 3, 3]),
        ...(at > 1 ? convolution(`${name}.downsample.0`, `${name}.downsample.1`, [outputs, inputs, 1, 1]) : []),
      ];
    }),
  ];
}

type Filler = (name: string, shape: number[], at: number) => number;

export function seededNoise(): Filler {
  const random = new Random(1);
  return (name, shape) => {
    if (shape.length === 1 && /weight|var|lambda/.test(name)) return random.between(0.5, 1.5);
    const reach = name.endsWith('weight') ? Math.sqrt((3 * shape[0]) / sizeOf(shape)) : 0.5;
    return random.between(-reach, reach);
  };
}

/** A safetensors file with a published network's layout, shrunken and filled with seeded noise. */
export function tinyBackbone(architecture: ArchitectureName) {
  return safetensorsOf(
    { dinov2: dinov2Shapes, mobilenet: mobilenetShapes, resnet: resnetShapes }[architecture](),
    seededNoise(),
  );
}

export function safetensorsOf(shapes: Shapes, fill: Filler) {
  const header: Record<string, object> = { __metadata__: { format: 'pt' } };
  let offset = 0;
  const parts = shapes.map(([name, shape]) => {
    const data = new Float32Array(sizeOf(shape)).map((_, at) => fill(name, shape, at));
    header[name] = { dtype: 'F32', shape, data_offsets: [offset, offset + data.byteLength] };
    offset += data.byteLength;
    return new Uint8Array(data.buffer);
  });
  const json = Buffer.from(JSON.stringify(header));
  return Buffer.concat([new Uint8Array(BigUint64Array.of(BigInt(json.length)).buffer), json, ...parts]);
}

/** For each stage, the means of its first channels, on the picture that test/reference/backbones.py also draws. */
export async function stageMeans(architecture: ArchitectureName, file: Uint8Array) {
  const { stride, stages } = ARCHITECTURES[architecture];
  const [width, height] = [5 * stride, 3 * stride];
  const graph = new Graph();
  const picture = standardPicture(graph, graph.input('pixels', 'uint8', [1, height, width, 3]));
  const means = stages(graph, readSafetensors(file), picture, { width, height }).flatMap(({ cells, summary }) =>
    [...(summary ? [summary] : []), cells].map((rows) => graph.slice(graph.reduce('ReduceMean', rows, [1]), 2, 0, 8)),
  );
  graph.output('means', graph.concat(means, 2), [1, 1, 'values']);
  const data = new Uint8Array(3 * width * height).map((_, at) => 128 + 100 * Math.sin(at / 50) * Math.cos(at / 777));
  const session = await openSession(graph.toBytes(), { threads: 1 });
  return [...(await session.run({ pixels: { data, dims: [1, height, width, 3] } }).finally(session.close)).means.data];
}
