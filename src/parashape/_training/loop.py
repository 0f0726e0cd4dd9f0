"""The one training loop. Run again on the same folder, it continues as if unbroken."""

import json
import math
import random
from abc import ABC, abstractmethod
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from accelerate.utils import send_to_device

from parashape._records import ParashapeError
from parashape._training import checkpoint
from parashape._training.monitor import DevReport, Monitor
from parashape._training.processes import join_processes

LATEST = "latest.safetensors"


@dataclass(frozen=True)
class Schedule:
    steps: int
    learning_rate: float
    warmup_steps: int = 100
    decay_share: float = 0.6  # the rate holds, then falls to zero over this share of the steps
    save_every: int = 100
    score_every: int = 500
    seed: int = 0
    weight_decay: float = 0.01

    def rate(self, step: int) -> float:
        rising = (step + 1) / self.warmup_steps
        falling = (self.steps - step) / (self.steps * self.decay_share)
        return min(1.0, rising, falling)


class Task(ABC):
    """What differs between trainable parts."""

    # Called with a batch, it returns the loss; or a dict of "loss" and other figures to log.
    model: torch.nn.Module

    def settings(self) -> dict[str, Any]:
        """What, besides the schedule, a resumed run must share with the first."""
        return {}

    def rate_factor(self, parameter: str) -> float:
        """A parameter's learning rate, as a multiple of the schedule's."""
        return 1.0

    @abstractmethod
    def batch(self, index: int, step: int) -> dict[str, Any]:
        """It follows from these and the weights, so a checkpoint needs no data position.

        With one process, `index` is `step`. With several, each has its own.
        """

    @abstractmethod
    def dev_score(self) -> float:
        """Higher is better."""

    def dev_report(self) -> DevReport:
        return DevReport(self.dev_score())


def train(
    task: Task, schedule: Schedule, folder: Path, publish: Callable[[], None] = lambda: None
) -> None:
    """Train `task.model`, and leave it with the weights that scored best on dev.

    `publish` is called whenever it holds the best weights so far.
    """
    accelerator = join_processes()
    optimizer = _optimizer(task, schedule, accelerator.device)
    latest, best = folder / LATEST, folder / "best.safetensors"
    folder.mkdir(parents=True, exist_ok=True)
    settings = asdict(schedule) | task.settings() | {"processes": accelerator.num_processes}
    progress = checkpoint.Progress(json.loads(json.dumps(settings)))
    if latest.exists():
        before = checkpoint.read(latest, task.model, optimizer)
        checkpoint.require_same_settings(latest, before.settings, progress.settings)
        progress = before
    steps = _steps(task, schedule, accelerator, optimizer, progress.step)
    if not accelerator.is_main_process:
        deque(steps, maxlen=0)
    else:
        with closing(Monitor(folder / "logs", progress.step, schedule.steps)) as monitor:
            for progress.step, figures in steps:
                monitor.step(progress.step, figures)
                is_last = progress.step == schedule.steps
                if is_last or progress.step % schedule.score_every == 0:
                    task.model.eval()
                    with torch.no_grad(), accelerator.autocast():
                        report = task.dev_report()
                    monitor.dev(progress.step, report)
                    if progress.best_score is None or report.score > progress.best_score:
                        progress.best_score = report.score
                        checkpoint.write(best, task.model, progress)
                        publish()
                if is_last or progress.step % schedule.save_every == 0:
                    checkpoint.write(latest, task.model, progress, optimizer)
    accelerator.wait_for_everyone()
    checkpoint.read(best, task.model)
    if accelerator.is_main_process:
        publish()


def _optimizer(task: Task, schedule: Schedule, device: torch.device) -> torch.optim.Optimizer:
    by_factor = defaultdict(list)
    for name, weight in checkpoint.trainable(task.model.to(device)).items():
        by_factor[task.rate_factor(name)].append(weight)
    groups = [{"params": weights, "factor": factor} for factor, weights in by_factor.items()]
    return torch.optim.AdamW(
        groups, betas=(0.9, 0.98), weight_decay=schedule.weight_decay, fused=True
    )


def _steps(
    task: Task,
    schedule: Schedule,
    accelerator: Accelerator,
    optimizer: torch.optim.Optimizer,
    done: int,
) -> Iterator[tuple[int, dict[str, float]]]:
    """Take the remaining steps. After each: how many are done, and the loss with its parts."""
    model, optimizer = accelerator.prepare(task.model, optimizer)
    weights = list(checkpoint.trainable(task.model).values())
    for step in range(done, schedule.steps):
        index = step * accelerator.num_processes + accelerator.process_index
        # So no random state needs saving. The CPU's generator reads only a seed's low 32 bits.
        torch.manual_seed((schedule.seed * 2654435761 + index) % 2**32)
        for group in optimizer.param_groups:
            group["lr"] = schedule.learning_rate * schedule.rate(step) * group["factor"]
        model.train()
        with accelerator.autocast():
            batch = send_to_device(task.batch(index, step), accelerator.device)
        output = model(**batch)
        parts = output if isinstance(output, dict) else {"loss": output}
        accelerator.backward(parts["loss"])
        accelerator.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        figures = {name: part.item() for name, part in parts.items()}
        if not math.isfinite(figures["loss"]) and accelerator.scaler is None:
            raise ParashapeError(f"training diverged at step {step + 1}. Lower the learning rate.")
        yield step + 1, figures


class LengthBatches:
    """Endless batches of indices. Each holds items of like lengths, about `tokens` in all.

    An item has one length for each of its sequences, such as a source and a target.
    """

    def __init__(self, lengths: Sequence[tuple[int, ...]], tokens: int, seed: int = 0) -> None:
        self._lengths, self._tokens = lengths, tokens
        self._random = random.Random(seed)
        self._batches: list[list[int]] = []

    def __getitem__(self, index: int) -> list[int]:
        while index >= len(self._batches):
            self._batches += self.epoch()
        return self._batches[index]

    def epoch(self) -> list[list[int]]:
        jittered = [(lengths, self._random.random()) for lengths in self._lengths]
        batches: list[list[int]] = [[]]
        widest = min(self._lengths)
        for item in sorted(range(len(jittered)), key=jittered.__getitem__):
            widest = tuple(map(max, widest, self._lengths[item]))
            if batches[-1] and (len(batches[-1]) + 1) * sum(widest) > self._tokens:
                batches.append([])
                widest = self._lengths[item]
            batches[-1].append(item)
        self._random.shuffle(batches)
        return batches


def padded(rows: Sequence[Sequence[int]], value: int) -> torch.Tensor:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[value] * (width - len(row))] for row in rows])
