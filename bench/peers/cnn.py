"""A small CNN in PyTorch on every core, channels last: 30 epochs of AdamW on a one-cycle schedule, with flips."""

import ctypes
import itertools
import json
import sys

import numpy as np
import torch
from laps import serve
from sklearn.metrics import balanced_accuracy_score
from torch import nn

EPOCHS, BATCH = 30, 32

if sys.platform == "linux":
    # Left alone, glibc hands each step's tensors back to the system, which costs PyTorch a good part of its time.
    M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3
    ctypes.CDLL(None).mallopt(M_TRIM_THRESHOLD, 2**30)
    ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 2**25)

with open(sys.argv[1]) as file:
    given = json.load(file)
side = given["side"]
pixels = torch.from_numpy(np.fromfile(given["crops"], np.uint8).reshape(-1, side, side, 3))
labels, train, test = (torch.tensor(given[name]) for name in ("labels", "train", "test"))
classes = int(labels.max()) + 1
seeds = itertools.count()


def pictures(samples, flips=()):
    return (pixels[samples].flip(flips).permute(0, 3, 1, 2) / 127.5 - 1).contiguous(memory_format=torch.channels_last)


def network():
    layers = []
    for inputs, outputs, stride in [(3, 16, 2), (16, 32, 2), (32, 64, 2), (64, 128, 2), (128, 128, 1)]:
        layers += [nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]
    head = [nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(128, classes)]
    return nn.Sequential(*layers, *head).to(memory_format=torch.channels_last)


def learn():
    torch.manual_seed(next(seeds))
    model, steps = network(), len(train) // BATCH
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=EPOCHS * steps)
    loss = nn.CrossEntropyLoss(1 / torch.bincount(labels[train], minlength=classes))
    for _ in range(EPOCHS):
        for batch in train[torch.randperm(len(train))][: steps * BATCH].view(steps, BATCH):
            flips = [axis for axis in (1, 2) if torch.rand(()) < 0.5]
            optimiser.zero_grad()
            loss(model(pictures(batch, flips)), labels[batch]).backward()
            optimiser.step()
            schedule.step()
    with torch.inference_mode():
        answers = torch.cat([model.eval()(pictures(batch)).argmax(1) for batch in test.split(BATCH)])
    return {"accuracy": balanced_accuracy_score(labels[test], answers), "epochs": EPOCHS}


serve(learn)
