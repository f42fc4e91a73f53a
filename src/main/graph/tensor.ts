/** The element types that LeafLab's graphs use, with their codes in ONNX's TensorProto.DataType. */
export const TYPE_CODES = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7, bool: 9, float64: 11 } as const;
export type ElementType = keyof typeof TYPE_CODES;

export type Elements = Float32Array | Uint8Array | Int8Array | Int32Array | BigInt64Array | Float64Array;

/** Numbers in row-major order. The kind of array gives the element type. */
export interface Tensor<Data extends Elements = Elements> {
  data: Data;
  dims: readonly number[];
}

export function typeOf(data: Elements): Exclude<ElementType, 'bool'> {
  if (data instanceof Float32Array) return 'float32';
  if (data instanceof Uint8Array) return 'uint8';
  if (data instanceof Int8Array) return 'int8';
  if (data instanceof Int32Array) return 'int32';
  return data instanceof BigInt64Array ? 'int64' : 'float64';
}

export function sizeOf(dims: readonly number[]): number {
  return dims.reduce((size, length) => size * length, 1);
}
