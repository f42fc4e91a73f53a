"""Checks each bundle named with onnx.checker, runs its checks/ in onnxruntime, and prints what it found."""

import json
import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime


def inspect(folder):
    manifest = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
    model = onnx.load(folder / "model.onnx")
    onnx.checker.check_model(model, full_check=True)

    def stored(port):
        return np.fromfile(folder / "checks" / f"{port['name']}.bin", port["type"]).reshape(-1, *port["shape"])

    session = onnxruntime.InferenceSession(folder / "model.onnx")
    inputs = {port["name"]: stored(port) for port in manifest["inputs"]}
    ports = [*session.get_inputs(), *session.get_outputs()]
    return {
        "difference": max(float(abs(session.run([p["name"]], inputs)[0] - stored(p)).max()) for p in manifest["outputs"]),
        "domains": sorted({node.domain for node in model.graph.node}),
        "opsets": [entry.version for entry in model.opset_import],
        "ir": model.ir_version,
        "freeAxes": sorted({axis for port in ports for axis, size in enumerate(port.shape) if not isinstance(size, int)}),
        "metadata": session.get_modelmeta().custom_metadata_map,
    }


print(json.dumps([inspect(Path(folder)) for folder in sys.argv[1:]]))
