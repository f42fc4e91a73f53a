"""Runs FOLDER/model.onnx on FOLDER/crops.bin in both runtimes that sorters use, and prints what each answers."""

import json
import sys

import numpy as np
import onnx
import onnxruntime
import openvino

model = f"{sys.argv[1]}/model.onnx"
onnx.checker.check_model(model, full_check=True)
session = onnxruntime.InferenceSession(model)
crops = np.fromfile(f"{sys.argv[1]}/crops.bin", np.uint8).reshape(-1, *session.get_inputs()[0].shape[1:])
# Left alone, OpenVINO computes in bfloat16 on processors that have it.
compiled = openvino.compile_model(model, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})
answers = {
    "operators": [node.op_type for node in onnx.load(model).graph.node],
    "onnxruntime": session.run(None, {"crop": crops})[0].ravel().tolist(),
    "openvino": compiled(crops)[0].ravel().tolist(),
}
print(json.dumps(answers))
