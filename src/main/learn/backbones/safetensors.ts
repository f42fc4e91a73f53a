import { z } from 'zod';
import type { Tensor } from '../../graph/tensor.ts';

/** A published network's float32 parameters, by name. */
export type Parameters = ReadonlyMap<string, Tensor<Float32Array>>;

const LENGTH_BYTES = 8;

const floatEntry = z.object({
  dtype: z.literal('F32'),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

/** The file is the length of a JSON header, the header, and the numbers. Tensors of other types are passed over. */
export function readSafetensors(bytes: Uint8Array): Parameters {
  const body = LENGTH_BYTES + Number(new DataView(bytes.buffer, bytes.byteOffset).getBigUint64(0, true));
  const header: object = JSON.parse(new TextDecoder().decode(bytes.subarray(LENGTH_BYTES, body)));
  const parameters = new Map<string, Tensor<Float32Array>>();
  for (const [name, entry] of Object.entries(header)) {
    const { data } = floatEntry.safeParse(entry);
    if (!data) continue;
    const [start, end] = data.data_offsets;
    // A copy, because a tensor need not begin at a multiple of four bytes.
    const { buffer } = new Uint8Array(bytes.subarray(body + start, body + end));
    parameters.set(name, { data: new Float32Array(buffer), dims: data.shape });
  }
  return parameters;
}

export function parameterNamed(parameters: Parameters, name: string): Tensor<Float32Array> {
  const tensor = parameters.get(name);
  if (!tensor) throw new RangeError(`The weights lack ${name}`);
  return tensor;
}
