"""Runs each ARCHITECTURE=FILE in transformers or timm, and prints the means that tinyBackbones.ts takes of each stage."""

import json
import sys

import numpy as np
import timm
import torch
from safetensors.torch import load_file
from transformers import Dinov2Config, Dinov2Model


def picture(stride):
    at = np.arange(3 * 15 * stride**2)
    pixels = (128 + 100 * np.sin(at / 50) * np.cos(at / 777)).astype(np.uint8).reshape(1, 3 * stride, 5 * stride, 3)
    standard = (pixels / 255 - timm.data.IMAGENET_DEFAULT_MEAN) / timm.data.IMAGENET_DEFAULT_STD
    return torch.tensor(standard, dtype=torch.float32).permute(0, 3, 1, 2)


def dinov2(weights):
    _, places, width = weights["embeddings.position_embeddings"].shape
    config = Dinov2Config(
        hidden_size=width,
        num_attention_heads=width // 64,
        num_hidden_layers=sum(name.endswith("norm1.weight") for name in weights),
        mlp_ratio=len(weights["encoder.layer.0.mlp.fc1.bias"]) // width,
        image_size=14 * round((places - 1) ** 0.5),
    )
    model = Dinov2Model.from_pretrained(None, config=config, state_dict=weights, use_kernels=False).eval()
    stages = [model.layernorm(tokens)[0] for tokens in model(picture(14), output_hidden_states=True).hidden_states[1:]]
    return [mean for tokens in stages for mean in (tokens[0], tokens[1:].mean(0))]


def mobilenet(weights):
    """timm's own wiring, with each layer as wide as the weights have it."""
    model = timm.create_model("mobilenetv4_conv_small").eval()
    for name, tensor in model.state_dict(keep_vars=True).items():
        tensor.data = weights.get(name, tensor.data)
    for layer in model.modules():
        if isinstance(layer, torch.nn.Conv2d):
            layer.padding = (layer.weight.shape[-1] // 2,) * 2
            layer.groups = len(layer.weight) if layer.groups > 1 else 1
    means = []
    for name in ["0.0", "1.0", "2.0.pw_exp", "2.5.pw_exp", "3.0.dw_mid"]:
        model.blocks.get_submodule(name).register_forward_hook(lambda _, __, maps: means.append(maps[0].mean((1, 2))))
    torch.nn.Sequential(model.conv_stem, model.bn1, *model.blocks[:3], model.blocks[3][0])(picture(8))
    return means


def resnet(weights):
    layers = [sum(name.startswith(f"layer{at}") and name.endswith("conv1.weight") for name in weights) for at in range(1, 5)]
    channels = [len(weights[f"layer{at}.0.bn1.bias"]) for at in range(1, 5)]
    model = timm.models.ResNet(timm.models.resnet.BasicBlock, layers, channels=channels, num_classes=0).eval()
    model.load_state_dict({name: tensor for name, tensor in weights.items() if not name.startswith("fc.")})
    return [maps[0].mean((1, 2)) for maps in model.forward_intermediates(picture(32), intermediates_only=True)[1:]]


with torch.no_grad():
    pairs = [argument.split("=", 1) for argument in sys.argv[1:]]
    means = [{"dinov2": dinov2, "mobilenet": mobilenet, "resnet": resnet}[architecture](load_file(file)) for architecture, file in pairs]
print(json.dumps([[round(value, 5) for mean in stages for value in mean[:8].tolist()] for stages in means]))
