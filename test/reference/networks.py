"""Writes networks.json: PyTorch's outputs and gradients for each kind of layer, and its Adam and Muon steps.

Needs torch, which the tests themselves do not. Maps are stored as [channels, side, side, batch].
"""

import json
import math
from pathlib import Path

import torch
import torch.nn.functional as F

torch.manual_seed(0)
torch.set_default_dtype(torch.float64)
# Muon rounds to bfloat16 for speed, which would hide a small mistake of ours behind its own error.
torch.bfloat16 = torch.float64


def draw(*shape):
    return torch.randn(shape).round(decimals=2).requires_grad_()


def plain(tensor):
    return {"dims": list(tensor.shape), "data": [float(f"{value:.6g}") for value in tensor.flatten().tolist()]}


def case(shape, layer, **parameters):
    """The loss is the sum of the layer's output times `pull`."""
    maps = draw(*shape)
    output = layer(maps.permute(3, 0, 1, 2), *parameters.values()).permute(1, 2, 3, 0)
    pull = draw(*output.shape)
    (output * pull).sum().backward()
    inputs = {"maps": maps, **parameters}
    return {
        "inputs": {name: plain(value) for name, value in inputs.items()},
        "pull": plain(pull),
        "output": plain(output),
        "gradients": {name: plain(value.grad) for name, value in inputs.items()},
    }


def convolution(side, size, stride, pad):
    def layer(maps, kernels, bias):
        return F.conv2d(maps, kernels.view(3, 2, size, size), bias.flatten(), stride, pad).tanh()

    small = (draw(3, 2 * size * size).detach() / 10).requires_grad_()
    return case((2, side, side, 2), layer, kernels=small, bias=draw(3, 1, 1, 1))


def residual(maps, kernels, bias):
    convolved = F.conv2d(maps, kernels.view(2, 2, 3, 3), padding=1)
    return maps + F.batch_norm(convolved, None, None, torch.ones(2), bias, training=True).relu()


def subsampling(maps, scale, bias):
    return F.avg_pool2d(maps, 2) * scale.view(1, -1, 1, 1) + bias.view(1, -1, 1, 1)


def mean_and_peak(maps):
    return maps.mean((2, 3), keepdim=True) + maps.amax((2, 3), keepdim=True)


def radial_basis(maps, centres):
    return -torch.cdist(maps.flatten(1), centres.flatten(1)).square()[..., None, None]


def training(make_optimiser, after_step=lambda weights: None):
    """Three steps of a linear classifier on 2 × 2 pictures, with soft targets."""
    pixels, targets = torch.randint(256, (8, 3, 2, 2)), draw(8, 4).detach().softmax(1)
    kernels = draw(4, 12)
    start, optimiser, losses = plain(kernels), make_optimiser([kernels]), []
    for _ in range(3):
        loss = F.cross_entropy(pixels.flatten(1) / 255 @ kernels.T, targets)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        after_step(kernels.data)
        losses.append(loss.item())
    return {"pixels": plain(pixels), "targets": plain(targets), "start": start, "losses": losses, "end": plain(kernels)}


reference = {
    "layers": {
        "3x3": convolution(4, 3, 1, 1),
        "3x3 at stride 2": convolution(5, 3, 2, 1),
        "5x5 at stride 2": convolution(8, 5, 2, 0),
        "residual": case((2, 3, 3, 3), residual, kernels=draw(2, 18), bias=draw(2)),
        "subsampling": case((2, 4, 4, 2), subsampling, scale=draw(2, 1, 1, 1), bias=draw(2, 1, 1, 1)),
        "mean and peak": case((2, 3, 3, 2), mean_and_peak),
        "radial basis": case((4, 1, 1, 2), radial_basis, centres=draw(3, 4, 1, 1)),
    },
    "adam": training(lambda weights: torch.optim.Adam(weights, 0.1, (0.9, 0.99))),
    "muon": training(
        lambda weights: torch.optim.Muon(weights, 0.1, weight_decay=0, momentum=0.9),
        lambda weights: weights.mul_(math.sqrt(len(weights)) / weights.norm()),
    ),
}
Path(__file__).with_suffix(".json").write_text(json.dumps(reference, separators=(",", ":")) + "\n")
