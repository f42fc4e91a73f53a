/** The libraries with which a maker's sorter may run a model, under their own names. */
export const SORTER_RUNTIMES = {
  onnxruntime: 'ONNX Runtime',
  openvino: 'OpenVINO',
  opencv: 'OpenCV DNN',
  tensorrt: 'TensorRT',
  rknn: 'RKNN',
};
export type SorterRuntime = keyof typeof SORTER_RUNTIMES;
export const RUNTIME_KEYS = Object.keys(SORTER_RUNTIMES) as SorterRuntime[];
