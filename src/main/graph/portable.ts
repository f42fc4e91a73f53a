// What the runtimes in sorters can run, of the operators that a model might use.
import type { OnnxOperator } from './operators.ts';

/**
 * Taken by TensorRT, OpenCV's DNN, OpenVINO and RKNN alike. RKNN is the narrowest: this follows the operator list of
 * RKNN-Toolkit2 2.3.0.
 */
// biome-ignore format: a list that reads best as a paragraph
export const PORTABLE: ReadonlySet<string> = new Set<OnnxOperator>([
  'Add', 'AveragePool', 'BatchNormalization', 'Cast', 'Clip', 'Concat', 'Conv', 'Cos', 'DepthToSpace', 'Div', 'Equal',
  'Erf', 'Exp', 'Expand', 'Flatten', 'Floor', 'Gather', 'GatherElements', 'Gemm', 'GlobalAveragePool', 'GlobalMaxPool',
  'Greater', 'Identity', 'LayerNormalization', 'Less', 'Log', 'MatMul', 'Max', 'MaxPool', 'Min', 'Mul', 'Pad', 'Pow',
  'ReduceMax', 'ReduceMean', 'ReduceMin', 'ReduceSum', 'Relu', 'Reshape', 'Resize', 'Shape', 'Sigmoid', 'Sin', 'Slice',
  'Softmax', 'Softplus', 'Split', 'Sqrt', 'Squeeze', 'Sub', 'Tanh', 'Tile', 'Transpose', 'Unsqueeze', 'Where',
]);
