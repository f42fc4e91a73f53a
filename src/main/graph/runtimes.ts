// Which of a model's operators the runtimes in sorters can run.
import { BinaryReader } from '@bufbuild/protobuf/wire';
import type { SorterRuntime } from '../../shared/line/runtimes.ts';
import type { OnnxOperator } from './operators.ts';
import { TYPE_CODES } from './tensor.ts';

/** What all of them take. RKNN is the narrowest: this follows the operator list of RKNN-Toolkit2 2.3.0. */
// biome-ignore format: a list that reads best as a paragraph
const PORTABLE: OnnxOperator[] = [
  'Add', 'AveragePool', 'BatchNormalization', 'Cast', 'Clip', 'Concat', 'Conv', 'Cos', 'DepthToSpace', 'Div', 'Equal',
  'Erf', 'Exp', 'Expand', 'Flatten', 'Floor', 'Gather', 'GatherElements', 'Gemm', 'GlobalAveragePool', 'GlobalMaxPool',
  'Greater', 'Identity', 'LayerNormalization', 'Less', 'Log', 'MatMul', 'Max', 'MaxPool', 'Min', 'Mul', 'Pad', 'Pow',
  'ReduceMax', 'ReduceMean', 'ReduceMin', 'ReduceSum', 'Relu', 'Reshape', 'Resize', 'Shape', 'Sigmoid', 'Sin', 'Slice',
  'Softmax', 'Softplus', 'Split', 'Sqrt', 'Squeeze', 'Sub', 'Tanh', 'Tile', 'Transpose', 'Unsqueeze', 'Where',
];

/** Of the other operators that LeafLab's models have had, those that TensorRT 10 lists and OpenCV 5 was seen to run. */
// biome-ignore format: as above
const COMMON: OnnxOperator[] = [
  'Abs', 'Atan', 'Mean', 'Neg', 'ReduceL2', 'ReduceSumSquare', 'Round', 'Sign', 'Sum', 'TopK',
];

/** Stands among a model's operators where its uint8 input goes anywhere but into a Cast. */
const RAW_BYTES = 'uint8 without Cast';

/** A runtime that is not here takes everything. */
const TAKEN: Partial<Record<SorterRuntime, string[]>> = {
  opencv: [...PORTABLE, ...COMMON, RAW_BYTES],
  tensorrt: [...PORTABLE, ...COMMON, 'ScatterElements'],
  rknn: [...PORTABLE, RAW_BYTES],
};

/** The values of a protobuf message's field. The numbers below are those of onnx.proto. */
function* valuesAt(message: Uint8Array, field: number): Generator<BinaryReader> {
  const reader = new BinaryReader(message);
  while (reader.pos < reader.len) {
    const [number, type] = reader.tag();
    const value = reader.skip(type, number);
    if (number === field) yield new BinaryReader(value);
  }
}

const messagesAt = (message: Uint8Array, field: number): Uint8Array[] =>
  Array.from(valuesAt(message, field), (value) => value.bytes());
const textsAt = (message: Uint8Array, field: number): string[] =>
  Array.from(valuesAt(message, field), (value) => value.string());

function nodesOf(model: Uint8Array): { operator: string; readsBytes: boolean }[] {
  const [graph] = messagesAt(model, 7);
  const bytes = messagesAt(graph, 11).flatMap((input) => {
    const [elementType] = valuesAt(messagesAt(messagesAt(input, 2)[0], 1)[0], 1);
    return elementType.int32() === TYPE_CODES.uint8 ? textsAt(input, 1) : [];
  });
  return messagesAt(graph, 1).map((node) => ({
    operator: textsAt(node, 4)[0],
    readsBytes: textsAt(node, 1).some((input) => bytes.includes(input)),
  }));
}

/** The operators of an ONNX file, in alphabetical order. */
export function operatorsOf(model: Uint8Array): string[] {
  return [...new Set(nodesOf(model).map(({ operator }) => operator))].sort();
}

/** What an ONNX file needs that a runtime does not take. */
export function lackedBy(runtime: SorterRuntime, model: Uint8Array): string[] {
  const needs = nodesOf(model).flatMap(({ operator, readsBytes }) =>
    readsBytes && operator !== 'Cast' ? [operator, RAW_BYTES] : operator,
  );
  return [...new Set(needs)].filter((need) => TAKEN[runtime]?.includes(need) === false).sort();
}
