"""Training the judge: LoRA on RoBERTa, vectors for the tokens' marks, and a head."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors.torch import save
from torch import nn
from torch.nn import functional
from transformers import RobertaModel

from parashape._checks.judge import MARKS, encoded
from parashape._runtime.files import write_whole
from parashape._runtime.hub import ROBERTA, load_tokenizer
from parashape._training.loop import LengthBatches, padded
from parashape._training.lora import LoraTask, add_lora, backbone_options

RANK = 16
BATCH_TOKENS = 900
PAD = 1
UNKNOWN = -1.0
# Whether it is changed, and whether broken. A reader gives the first label that fits.
TARGETS = {"changed": (1.0, UNKNOWN), "broken": (0.0, 1.0)}


class Labelled(NamedTuple):
    source: str
    candidate: str
    label: str  # one that is not in TARGETS is no fault


class CrossEncoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.backbone = RobertaModel.from_pretrained(
            ROBERTA.name,
            revision=ROBERTA.revision,
            add_pooling_layer=False,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
            **backbone_options(),
        ).requires_grad_(False)
        add_lora(self.backbone, RANK, ["query", "key", "value", "dense"])
        width = self.backbone.config.hidden_size
        self.marks = nn.Parameter(0.02 * torch.randn(len(MARKS), width))
        self.marks.data[0] = 0
        self.head = nn.Linear(2 * width, 2)

    def logits(self, ids: torch.Tensor, marks: torch.Tensor) -> torch.Tensor:
        words = self.backbone.embeddings.word_embeddings(ids)
        present = (ids != PAD)[..., None]
        states = self.backbone(
            inputs_embeds=words + self.marks[marks].to(words.dtype), attention_mask=ids != PAD
        ).last_hidden_state.float()
        return self.head(torch.cat([states[:, 0], (states * present).sum(1) / present.sum(1)], 1))

    def forward(
        self, ids: torch.Tensor, marks: torch.Tensor, targets: torch.Tensor
    ) -> torch.Tensor:
        is_known = targets != UNKNOWN
        logits = self.logits(ids, marks).float()
        return functional.binary_cross_entropy_with_logits(logits[is_known], targets[is_known])


class JudgeTask(LoraTask):
    model: CrossEncoder

    def __init__(self, examples: Sequence[Labelled], dev: Sequence[Labelled]) -> None:
        torch.manual_seed(0)
        self.model = CrossEncoder()
        tokenizer = load_tokenizer(ROBERTA.file("tokenizer.json"))
        self._rows, self._dev = (
            [
                (*encoded(tokenizer, x.source, x.candidate), TARGETS.get(x.label, (0.0, 0.0)))
                for x in rows
            ]
            for rows in (examples, dev)
        )
        self.batches = LengthBatches([(len(row[0]),) for row in self._rows], BATCH_TOKENS)

    def settings(self) -> dict[str, Any]:
        return {"rank": RANK, "data": hashlib.sha256(repr(self._rows).encode()).hexdigest()[:12]}

    def batch(self, index: int, step: int) -> dict[str, torch.Tensor]:
        return _tensors([self._rows[i] for i in self.batches[index]])

    def dev_score(self) -> float:
        rows = sorted(self._dev, key=lambda row: len(row[0]))
        return -self.mean_loss(_tensors(rows[at : at + 25]) for at in range(0, len(rows), 25))

    def export(self, path: Path) -> None:
        """Not yet calibrated: its slopes are one, and its offsets zero."""
        write_whole(path, save(self.halved(), {"calibration": json.dumps([[1, 1], [0, 0]])}))


def _tensors(
    rows: Sequence[tuple[list[int], list[int], tuple[float, float]]],
) -> dict[str, torch.Tensor]:
    ids, marks, targets = zip(*rows, strict=True)
    return {"ids": padded(ids, PAD), "marks": padded(marks, 0), "targets": torch.tensor(targets)}
