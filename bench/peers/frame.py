"""A sorter's frame to its ejection list: OpenCV, then the same bundle in ONNX Runtime, then valves and times in numpy.

It does no tracking, which LeafLab's side does.
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
import onnxruntime
from frames import analyse, load_frames
from laps import serve

LENGTHS = {"perimeter", "length", "width", "diameter", "diagonal"}

frames, bundle, line = load_frames(sys.argv[1]), Path(sys.argv[2]), json.loads(sys.argv[3])
manifest = json.loads((bundle / "manifest.json").read_bytes())
(port,) = manifest["inputs"]
scale, speed = line["mmPerPixel"], line["motion"]["speedMmPerS"] / 1000
to_mm = np.array([scale**2 if name == "area" else scale if name in LENGTHS else 1 for name in port["names"]])
rejects = np.array([entry["eject"] for entry in manifest["classes"]])
options = onnxruntime.SessionOptions()
# A second thread would spin after each run, on the core that OpenCV needs.
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(bundle / "model.onnx", options)


def eject(frame, exposed_at):
    pieces = analyse(frame)
    rows = (np.column_stack([pieces[name] for name in port["names"]]) * to_mm).astype(np.float32)
    chosen = rejects[session.run(["probabilities"], {port["name"]: rows})[0].argmax(axis=1)]
    height, width = frame.shape[:2]
    valves = (pieces["x"][chosen] * line["valves"]["count"] / width).astype(int) + 1
    arrival = exposed_at + ((height - pieces["y"][chosen]) * scale + line["motion"]["valvesAfterMm"]) / speed
    return len(rows), valves, arrival


def lap():
    answer = {"latenciesMs": [], "pieces": 0, "shots": []}
    for index, frame in enumerate(frames):
        start = time.perf_counter()
        count, valves, arrival = eject(frame, index * 1000)
        answer["shots"] += zip(valves.tolist(), arrival.tolist())
        answer["latenciesMs"].append(1000 * (time.perf_counter() - start))
        answer["pieces"] += count
    return answer


serve(lap)
