"""A tiny task for the training loop. As a script, it trains until it is killed at a given step."""

import os
import signal
import sys
from pathlib import Path

import torch

from parashape._training.loop import Schedule, Task, train

SCHEDULE = Schedule(60, 0.1, warmup_steps=5, save_every=10, score_every=20)


class Line(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.slope = torch.nn.Parameter(torch.zeros(1))

    def forward(self, x):
        noise = 0.1 * torch.randn_like(x)  # resuming must restore the random state too
        return (self.slope * x + noise - 2 * x).square().mean()


class LineFitting(Task):
    def __init__(self, killed_at=None):
        self.model, self.killed_at, self.seen = Line(), killed_at, []

    def batch(self, index, step):
        if index == self.killed_at:
            os.kill(os.getpid(), signal.SIGKILL)
        self.seen.append(index)
        return {"x": torch.arange(1.0, 5.0) + index % 3}

    def dev_score(self):
        return -abs(self.model.slope.item() - 2)


if __name__ == "__main__":
    train(LineFitting(int(sys.argv[2])), SCHEDULE, Path(sys.argv[1]))
