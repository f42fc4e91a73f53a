"""Checks each ONNX file named, runs it in OpenVINO on the rows from standard input, and prints the outputs."""

import json
import sys

import numpy as np
import onnx

# Without its telemetry package, OpenVINO reports to nobody.
sys.modules["openvino_telemetry"] = None
import openvino

rows = np.array(json.load(sys.stdin), dtype=np.float32)
core = openvino.Core()
outputs = []
for path in sys.argv[1:]:
    onnx.checker.check_model(path, full_check=True)
    # A processor that has bfloat16 would otherwise compute in it.
    model = core.compile_model(path, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})
    outputs.append(model(rows)[0].ravel().tolist())
print(json.dumps(outputs))
