"""Training the adapter: LoRA on every projection of BART, and a vector for each shape label."""

import hashlib
import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save
from torch import nn
from torch.nn import functional
from transformers import BartModel

from parashape._generators.pretrained.prompt import (
    CONTROLS,
    END,
    SPELLED_LABELS,
    START,
    label_token,
    prompt_tokens,
    text_tokens,
)
from parashape._runtime.files import write_whole
from parashape._runtime.hub import BART, load_tokenizer
from parashape._syntax.tree import Tree
from parashape._training.examples import Example
from parashape._training.loop import LengthBatches, padded
from parashape._training.lora import LoraTask, add_lora, backbone_options

RANK = 32
PROJECTIONS = ["q_proj", "k_proj", "v_proj", "out_proj", "fc1", "fc2"]
SHORTLIST = 6000
BATCH_TOKENS = 1100
PAD = 1


class AdaptedBart(nn.Module):
    def __init__(self, added_tokens: int) -> None:
        super().__init__()
        self.bart = BartModel.from_pretrained(
            BART.name,
            revision=BART.revision,
            # An example is seen once, so there is little to overfit, and masks cost time.
            dropout=0.0,
            attention_dropout=0.0,
            activation_dropout=0.0,
            **backbone_options(),
        ).requires_grad_(False)
        add_lora(self.bart, RANK, PROJECTIONS)
        self.label_vectors = nn.Parameter(torch.zeros(added_tokens, self.bart.shared.embedding_dim))

    def states(self, prompt: torch.Tensor, written: torch.Tensor) -> torch.Tensor:
        words = self.bart.shared.weight
        is_label = prompt >= len(words)
        vectors = words[prompt.masked_fill(is_label, PAD)]
        vectors[is_label] = self.label_vectors[prompt[is_label] - len(words)].to(words.dtype)
        return self.bart(
            inputs_embeds=vectors,
            attention_mask=prompt != PAD,
            decoder_input_ids=written,
            use_cache=False,
        ).last_hidden_state

    def forward(
        self, prompt: torch.Tensor, target: torch.Tensor, shortlist: torch.Tensor
    ) -> torch.Tensor:
        """`target` opens with the two tokens that are given to the decoder, not predicted."""
        expected = target[:, 2:]
        states = self.states(prompt, target[:, :-1])[:, 1:][expected != PAD]
        logits = states @ self.bart.shared.weight[shortlist].T
        places = torch.searchsorted(shortlist, expected[expected != PAD])
        return functional.cross_entropy(logits.float(), places)


class AdapterTask(LoraTask):
    model: AdaptedBart
    # A resumed run's own settings, as a later release makes other examples of the same pairs.
    fixed: dict[str, Any] | None = None

    def __init__(
        self,
        examples: Sequence[Example],
        dev: Sequence[Example],
        trees: Sequence[Tree],
        controls: Sequence[str] = CONTROLS,
    ) -> None:
        """`trees` show which words each label stands for, to start its vector near theirs."""
        torch.manual_seed(0)
        self._labels = [*SPELLED_LABELS, *controls]
        self.model = AdaptedBart(len(self._labels))
        self._tokenizer = load_tokenizer(BART.file("tokenizer.json"))
        self._ids = self._tokenizer.get_vocab()
        self._vocabulary_size = len(self._ids)
        self._ids |= {label_token(x): len(self._ids) + n for n, x in enumerate(self._labels)}
        self._start_label_vectors(trees)
        self._rows, self._dev = self._encoded(examples), self._encoded(dev)
        counts = Counter(token for _, target in self._rows for token in target)
        self._common = {token for token, _ in counts.most_common(SHORTLIST)}
        self.batches = LengthBatches([*map(_lengths, self._rows)], BATCH_TOKENS)

    def settings(self) -> dict[str, Any]:
        data = hashlib.sha256(repr(self._rows).encode()).hexdigest()[:12]
        return self.fixed or {"rank": RANK, "data": data}

    def rate_factor(self, parameter: str) -> float:
        # A checkpoint numbers its optimizer's state by these groups, and format 1 had two.
        is_format_1 = len(self._labels) == len(SPELLED_LABELS)
        return min(super().rate_factor(parameter), 3.0 if is_format_1 else math.inf)

    def batch(self, index: int, step: int) -> dict[str, torch.Tensor]:
        return self._tensors([self._rows[i] for i in self.batches[index]])

    def dev_score(self) -> float:
        """Mean log-likelihood of a reference's tokens."""
        rows = sorted(self._dev, key=_lengths)
        return -self.mean_loss(self._tensors(rows[at : at + 50]) for at in range(0, len(rows), 50))

    def export(self, path: Path) -> None:
        labels = json.dumps([*map(label_token, self._labels)])
        write_whole(path, save(self.halved(), {"label_tokens": labels}))

    def _encoded(self, examples: Sequence[Example]) -> list[tuple[list[int], list[int]]]:
        rows = []
        for example in examples:
            prompt = prompt_tokens(self._tokenizer, example.source, example.shape)
            target = [END, START, *text_tokens(self._tokenizer, example.target), END]
            rows.append(([self._ids[t] for t in prompt], [self._ids[t] for t in target]))
        return rows

    def _tensors(self, rows: Sequence[tuple[list[int], list[int]]]) -> dict[str, torch.Tensor]:
        prompts, targets = zip(*rows, strict=True)
        present = {t for ids in prompts + targets for t in ids if t < self._vocabulary_size}
        return {
            "prompt": padded(prompts, PAD),
            "target": padded(targets, PAD),
            "shortlist": torch.tensor(sorted(self._common | present)),
        }

    def _start_label_vectors(self, trees: Sequence[Tree]) -> None:
        """A tag starts as the mean of its words; a phrase, as its first words plus `<mask>`; a
        control, as the words of its name."""
        openers: dict[str, list[int]] = defaultdict(list)
        for node in (node for tree in trees for node in tree.nodes()):
            first = self._ids[text_tokens(self._tokenizer, node.words()[0].lower())[0]]
            mask = [self._ids["<mask>"]] if node.children else []
            openers[label_token(node.label)] += [first, *mask]
        for name in self._labels[len(SPELLED_LABELS) :]:
            spelled = re.sub("^-", "not ", name.removeprefix("+"))
            openers[label_token(name)] = [
                self._ids[x] for x in text_tokens(self._tokenizer, spelled)
            ]
        words = self.model.bart.shared.weight.float()
        for vector, label in zip(self.model.label_vectors.data, self._labels, strict=True):
            mean = words[openers[label_token(label)] or [self._ids["<mask>"]]].mean(0)
            vector.copy_(mean + 0.3 * words.std() * torch.randn_like(mean))


def _lengths(row: tuple[list[int], list[int]]) -> tuple[int, int]:
    prompt, target = row
    return len(target), len(prompt)
