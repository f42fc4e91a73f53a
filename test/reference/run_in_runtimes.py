"""Runs ONNX files in onnxruntime, OpenVINO and OpenCV's DNN.

Standard input lists each `model` with its `inputs` (name to `type`, `shape` and a raw `file`). For each, prints every
runtime's outputs by name.
"""

import json
import sys

import cv2
import numpy as np
import onnx
import onnxruntime

# Without its telemetry package, OpenVINO reports to nobody.
sys.modules["openvino_telemetry"] = None
import openvino


def in_onnxruntime(model, inputs, names):
    return onnxruntime.InferenceSession(model).run(names, inputs)


def in_openvino(model, inputs, names):
    # A processor that has bfloat16 would otherwise compute in it.
    results = openvino.compile_model(model, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})(inputs)
    return [results[name] for name in names]


def in_opencv(model, inputs, names):
    net = cv2.dnn.readNetFromONNX(model)
    for name, tensor in inputs.items():
        net.setInput(tensor, name)
    return net.forward(names)


def run(model, inputs):
    onnx.checker.check_model(model, full_check=True)
    names = [output.name for output in onnx.load(model).graph.output]
    tensors = {name: np.fromfile(port["file"], port["type"]).reshape(port["shape"]) for name, port in inputs.items()}
    return {
        runtime: {name: output.ravel().tolist() for name, output in zip(names, function(model, tensors, names))}
        for runtime, function in [("onnxruntime", in_onnxruntime), ("openvino", in_openvino), ("opencv", in_opencv)]
    }


print(json.dumps([run(**job) for job in json.load(sys.stdin)]))
