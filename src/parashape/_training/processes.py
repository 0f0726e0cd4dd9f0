"""The processes that train together, under torchrun or accelerate; usually there is one."""

import os
from datetime import timedelta
from typing import Any

import torch
from accelerate import Accelerator
from accelerate.utils import DistributedDataParallelKwargs, InitProcessGroupKwargs

# The others wait while the first prepares the corpus.
PATIENCE = timedelta(hours=24)


def has_fast_bfloat16() -> bool:
    if torch.cuda.is_available():
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu._is_avx512_bf16_supported())


def precision() -> str:
    return "bf16" if has_fast_bfloat16() else "fp16" if torch.cuda.is_available() else "no"


def join_processes() -> Accelerator:
    has_cuda = torch.cuda.is_available()
    # A batch uses only one of two decoders.
    handlers: list[Any] = [DistributedDataParallelKwargs(find_unused_parameters=True)]
    if int(os.environ.get("WORLD_SIZE", 1)) > 1:  # given a backend, accelerate expects a group
        backend = "nccl" if has_cuda else "gloo"
        handlers.append(InitProcessGroupKwargs(backend=backend, timeout=PATIENCE))
    # Without `cpu`, CPU processes would each train a model of their own.
    return Accelerator(cpu=not has_cuda, mixed_precision=precision(), kwargs_handlers=handlers)
