"""A frame of real pieces to its ejection list: OpenCV, then a fine-tuned MobileNetV4-small at 160 in ONNX Runtime."""

import io
import json
import sys

import cv2
import numpy as np
import onnxruntime
import timm
import torch
from frames import MIN_AREA, load_frames
from laps import serve

SIDE, EPOCHS, BATCH = 160, 10, 32

with open(sys.argv[1]) as file:
    given = json.load(file)
frames, labels, line = load_frames(given["frames"]), given["labels"], given["line"]
paper = np.array(given["paper"])


def pieces(frame):
    """The centre of each piece, and the square around it."""
    mask = cv2.bitwise_not(cv2.inRange(frame, paper - 8, paper + 8))
    contours = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    boxes = np.array([cv2.boundingRect(contour) for contour in contours if cv2.contourArea(contour) >= MIN_AREA])
    centres, sides = boxes[:, :2] + boxes[:, 2:] / 2, boxes[:, 2:].max(axis=1)
    squares = (cv2.getRectSubPix(frame, (side, side), centre) for centre, side in zip(centres.tolist(), sides.tolist()))
    return centres, np.stack([cv2.resize(square, (SIDE, SIDE)) for square in squares])


class Classifier(torch.nn.Module):
    def __init__(self, classes):
        super().__init__()
        self.network = timm.create_model("mobilenetv4_conv_small", checkpoint_path=given["weights"])
        self.network.reset_classifier(classes)

    def forward(self, crops):
        return self.network((crops.permute(0, 3, 1, 2).float() - 114) / 58)


def fine_tuned():
    """AdamW on a one-cycle schedule, with flips, weighted classes and label smoothing."""
    found = [pieces(frame) for frame in frames[: len(labels)]]
    cells = [(centres // given["cell"]).astype(int) @ [1, given["across"]] for centres, _ in found]
    targets = torch.tensor(np.concatenate([np.take(own, where) for own, where in zip(labels, cells)]))
    crops = torch.from_numpy(np.concatenate([crops for _, crops in found]))
    torch.manual_seed(0)
    model, steps = Classifier(int(targets.max()) + 1).to(memory_format=torch.channels_last), len(crops) // BATCH
    optimiser = torch.optim.AdamW(model.parameters(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 1e-3, total_steps=EPOCHS * steps)
    loss = torch.nn.CrossEntropyLoss(1 / torch.bincount(targets).clamp(min=1), label_smoothing=0.05)
    for _ in range(EPOCHS):
        for batch in torch.randperm(len(crops))[: steps * BATCH].view(steps, BATCH):
            optimiser.zero_grad()
            loss(model(crops[batch].flip([axis for axis in (1, 2) if torch.rand(()) < 0.5])), targets[batch]).backward()
            optimiser.step()
            schedule.step()
    exported = io.BytesIO()
    torch.onnx.export(model.eval(), crops[:1], exported, dynamo=False, input_names=["crop"], dynamic_axes={"crop": {0: "batch"}})
    return onnxruntime.InferenceSession(exported.getvalue())


def eject(frame):
    centres, crops = pieces(frame)
    # Small batches stay in the cache.
    scores = [session.run(None, {"crop": crops[at : at + 8]})[0] for at in range(0, len(crops), 8)]
    classes = np.concatenate(scores).argmax(axis=1)
    x, y = centres[classes > 0].T
    valves = (x * line["valves"]["count"] / frame.shape[1]).astype(int) + 1
    arrival = ((len(frame) - y) * line["mmPerPixel"] + line["motion"]["valvesAfterMm"]) / line["motion"]["speedMmPerS"]
    return np.column_stack([centres, classes]).tolist(), valves, arrival


session = fine_tuned()
serve(lambda: [eject(frame)[0] for frame in frames[len(labels) :]])
