"""What the tasks share that train a low-rank adapter on a frozen backbone."""

import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import Linear
from safetensors.torch import load_file

from parashape._training.checkpoint import trainable
from parashape._training.loop import Task
from parashape._training.processes import has_fast_bfloat16


def backbone_options() -> dict[str, Any]:
    return {
        "dtype": torch.bfloat16 if has_fast_bfloat16() else torch.float32,
        "attn_implementation": "eager",  # the fused kernel is slow backwards on a CPU
    }


def add_lora(backbone: torch.nn.Module, rank: int, layers: list[str]) -> None:
    """At scale 1, and in float32 whatever the backbone's type."""
    inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=rank, target_modules=layers), backbone)
    for weight in trainable(backbone).values():
        weight.data = weight.data.float()
    for layer in backbone.modules():
        if isinstance(layer, Linear):
            layer.forward = partial(_forward, layer)  # type: ignore[method-assign]


def _forward(layer: Linear, inputs: torch.Tensor) -> torch.Tensor:
    """As peft's, but it adds the product in place, which spares two passes over memory."""
    rows = inputs.flatten(0, -2)
    outputs, low = layer.base_layer(rows), layer.lora_A["default"](rows)
    outputs.addmm_(low, layer.lora_B["default"].weight.T.to(outputs.dtype))
    return outputs.unflatten(0, inputs.shape[:-1])


class LoraTask(Task):
    def mean_loss(self, batches: Iterable[dict[str, torch.Tensor]]) -> float:
        device = next(self.model.parameters()).device
        losses = [self.model(**{k: v.to(device) for k, v in b.items()}).item() for b in batches]
        return sum(losses) / len(losses)

    def rate_factor(self, parameter: str) -> float:
        if parameter in ("label_vectors", "marks"):  # they start far from where they must end
            return 5.0
        return 3.0 if "lora_B" in parameter else 1.0  # B starts at zero and has further to go

    def halved(self) -> dict[str, torch.Tensor]:
        return {name: weight.detach().cpu().half() for name, weight in self._stored().items()}

    def start_from(self, path: Path) -> None:
        """Take the weights that `export` wrote."""
        tensors = load_file(path)
        for name, weight in self._stored().items():
            weight.data.copy_(tensors[name])

    def _stored(self) -> dict[str, torch.nn.Parameter]:
        return {
            re.sub(r"^(?:bart|backbone)\.(?:model\.)?|\.default\.weight$", "", name): weight
            for name, weight in trainable(self.model).items()
        }
