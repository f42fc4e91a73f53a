"""A sorter's frame to its ejection list: OpenCV, then the same bundle in ONNX Runtime, then valves and times in numpy.

It does no tracking, which LeafLab's side does.
"""

import json
import sys
import time
from pathlib import Path

import cv2
import numpy as np
import onnxruntime
from frames import analyse, load_frames
from laps import serve

LENGTHS = {"perimeter", "length", "width", "diameter", "diagonal"}

frames, bundle, line = load_frames(sys.argv[1]), Path(sys.argv[2]), json.loads(sys.argv[3])
manifest = json.loads((bundle / "manifest.json").read_bytes())
scale, speed = line["mmPerPixel"], line["motion"]["speedMmPerS"] / 1000
rejects = np.array([entry["eject"] for entry in manifest["classes"]])
options = onnxruntime.SessionOptions()
# A second thread would spin after each run, on the core that OpenCV needs.
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(bundle / "model.onnx", options)


def crops(frame, mask, boxes, side):
    """Each piece on black, fitted into a square."""
    tensor = np.zeros((len(boxes), side, side, 3), np.uint8)
    for crop, (x, y, width, height) in zip(tensor, boxes.tolist()):
        piece = cv2.copyTo(frame[y : y + height, x : x + width], mask[y : y + height, x : x + width])
        across, down = max(width, height) - width, max(width, height) - height
        square = cv2.copyMakeBorder(piece, down // 2, down - down // 2, across // 2, across - across // 2, cv2.BORDER_CONSTANT)
        cv2.resize(square, (side, side), crop, interpolation=cv2.INTER_AREA)
    return tensor


def read(port, frame, pieces):
    if port["kind"] == "crop":
        return crops(frame, pieces["mask"], pieces["boxes"], port["side"])
    return np.column_stack([pieces[name] * (scale if name in LENGTHS else 1) for name in port["names"]]).astype(np.float32)


def eject(frame, exposed_at):
    pieces = analyse(frame, boxed=True)
    inputs = {port["name"]: read(port, frame, pieces) for port in manifest["inputs"]}
    probabilities, novelty = session.run(["probabilities", "novelty"], inputs)
    chosen = rejects[probabilities.argmax(axis=1)] | (novelty.ravel() > manifest["ejection"]["novelty"])
    height, width = frame.shape[:2]
    valves = (pieces["x"][chosen] * line["valves"]["count"] / width).astype(int) + 1
    arrival = exposed_at + ((height - pieces["y"][chosen]) * scale + line["motion"]["valvesAfterMm"]) / speed
    return len(chosen), valves, arrival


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
