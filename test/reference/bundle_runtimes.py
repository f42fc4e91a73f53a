"""Runs each named bundle's checks/ in onnxruntime and OpenVINO, and prints how far each is from the expected outputs."""

import json
import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime

# Without its telemetry package, OpenVINO reports to nobody.
sys.modules["openvino_telemetry"] = None
import openvino


def compare(folder):
    manifest = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
    model = str(folder / "model.onnx")
    onnx.checker.check_model(model, full_check=True)
    stored = {
        port["name"]: np.fromfile(folder / "checks" / f"{port['name']}.bin", port["type"]).reshape(-1, *port["shape"])
        for port in manifest["inputs"] + manifest["outputs"]
    }
    inputs = {port["name"]: stored[port["name"]] for port in manifest["inputs"]}
    names = [port["name"] for port in manifest["outputs"]]
    # A processor that has bfloat16 would otherwise compute in it.
    results = openvino.compile_model(model, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})(inputs)
    answers = [onnxruntime.InferenceSession(model).run(names, inputs), [results[name] for name in names]]
    return {
        "sameClasses": [bool((outputs[0].argmax(1) == stored[names[0]].argmax(1)).all()) for outputs in answers],
        "differences": [max(float(abs(got - stored[name]).max()) for name, got in zip(names, outputs)) for outputs in answers],
    }


print(json.dumps([compare(Path(folder)) for folder in sys.argv[1:]]))
