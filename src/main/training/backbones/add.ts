import { glob, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { inFile, LabError } from '../../../shared/errors.ts';
import { openSession } from '../../graph/session.ts';
import { ARCHITECTURES, type ArchitectureName } from '../../learn/backbones/backbone.ts';
import { readSafetensors } from '../../learn/backbones/safetensors.ts';
import { samDecoder } from '../../learn/sam/decoder.ts';
import { SAM_HALLMARK, samEncoder } from '../../learn/sam/encoder.ts';
import { type StoredNetwork, storeBackbone } from '../../models/backbones.ts';
import type { NetworkFamily } from '../../models/publishedBackbones.ts';
import { emptyTensor } from '../../recipes/inputs.ts';
import { embedderOf } from '../../recipes/pretrained/embedder.ts';

/** A model is one ONNX file, kept in the workspace's database. */
const MOST_BYTES = 400e6;

/** The family of these weights, once a picture has passed through them. */
async function recognise(bytes: Uint8Array): Promise<NetworkFamily> {
  const parameters = readSafetensors(bytes);
  if (parameters.has(SAM_HALLMARK)) {
    // The runtime checks every layer's shape as it opens a graph.
    for (const graphOf of [samEncoder, samDecoder]) await (await openSession(graphOf(parameters, 64))).close();
    return 'sam2';
  }
  const names = Object.keys(ARCHITECTURES) as ArchitectureName[];
  const architecture = names.find((name) => parameters.has(ARCHITECTURES[name].hallmark));
  if (!architecture) throw new RangeError('The weights are of no known family');
  const side = 2 * ARCHITECTURES[architecture].stride;
  const { inputs, model } = embedderOf(architecture, parameters, { width: side, height: side }, false);
  const session = await openSession(model);
  const { features } = await session.run({ crop: emptyTensor(inputs[0], 1) }).finally(session.close);
  if (!features.data.every(Number.isFinite)) throw new RangeError('The weights give no numbers');
  return architecture;
}

async function addFile(file: string): Promise<StoredNetwork> {
  if ((await stat(file)).size > MOST_BYTES) {
    const limit = MOST_BYTES / 1e6;
    throw new LabError(
      `A backbone may have ${limit} MB at most. Choose a smaller one.`,
      `预训练网络不得超过 ${limit} MB。请换用较小的。`,
    );
  }
  const bytes = await readFile(file);
  const architecture = await recognise(bytes).catch((cause) => {
    throw new LabError(
      'This is not a whole float32 safetensors file of DINOv2, MobileNetV4-Conv-Small, ResNet-18, ResNet-34 or SAM 2.1 tiny. Copy model.safetensors again.',
      '这不是完整的 DINOv2、MobileNetV4-Conv-Small、ResNet-18、ResNet-34 或 SAM 2.1 tiny 的 float32 safetensors 文件。请重新复制 model.safetensors。',
      { cause },
    );
  });
  return storeBackbone(architecture, bytes);
}

/** Stores a safetensors file, or those in and under a folder, for a computer that is offline. */
export async function addBackbones(path: string): Promise<StoredNetwork[]> {
  const isFolder = (await stat(path)).isDirectory();
  const names = isFolder ? await Array.fromAsync(glob('**/*.safetensors', { cwd: path })) : [''];
  if (names.length === 0) {
    throw new LabError(
      `${path} holds no .safetensors file. Put a backbone's model.safetensors there.`,
      `${path} 中没有 .safetensors 文件。请放入预训练网络的 model.safetensors。`,
    );
  }
  const added: StoredNetwork[] = [];
  for (const file of names.sort().map((name) => join(path, name))) {
    added.push(await addFile(file).catch((error) => Promise.reject(inFile(file, error))));
  }
  return added;
}
