"""A checkpoint is one safetensors file, replaced atomically. Nothing is pickled."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import save

from parashape._records import ParashapeError
from parashape._runtime.files import write_whole


@dataclass
class Progress:
    settings: dict[str, Any]
    step: int = 0
    best_score: float | None = None


def trainable(model: torch.nn.Module) -> dict[str, torch.nn.Parameter]:
    return {name: weight for name, weight in model.named_parameters() if weight.requires_grad}


def write(
    path: Path,
    model: torch.nn.Module,
    progress: Progress,
    optimizer: torch.optim.Optimizer | None = None,
) -> None:
    tensors = {f"model/{name}": weight.detach() for name, weight in trainable(model).items()}
    if optimizer is not None:
        for index, state in optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer/{index}/{key}": value for key, value in state.items()}
    write_whole(path, save(tensors, {"progress": json.dumps(asdict(progress))}))


def read(
    path: Path, model: torch.nn.Module, optimizer: torch.optim.Optimizer | None = None
) -> Progress:
    with safe_open(path, "pt") as file, torch.no_grad():
        for name, weight in trainable(model).items():
            weight.copy_(file.get_tensor(f"model/{name}"))
        if optimizer is not None:
            state: dict[int, dict[str, torch.Tensor]] = defaultdict(dict)
            for name in file.keys():  # noqa: SIM118 (not a dict)
                if name.startswith("optimizer/"):
                    _, index, key = name.split("/")
                    state[int(index)][key] = file.get_tensor(name).clone()
            optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
        return Progress(**json.loads(file.metadata()["progress"]))


def settings_in(path: Path) -> dict[str, Any]:
    """Empty if there is no checkpoint yet."""
    if not path.exists():
        return {}
    with safe_open(path, "pt") as file:
        return json.loads(file.metadata()["progress"])["settings"]


def require_same_settings(path: Path, before: dict[str, Any], now: dict[str, Any]) -> None:
    changes = [
        f"{key} was {before.get(key)}, is {now.get(key)}"
        for key in sorted(before | now)
        if before.get(key) != now.get(key)
    ]
    if changes:
        raise ParashapeError(
            f"{path} was trained with other settings ({'; '.join(changes)}). "
            "Restore them, or train into a new folder."
        )
