"""Training the chart parser: MiniLM's layers, a tagger, and a classifier over all spans."""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.numpy import save_file
from torch import nn
from torch.nn import functional
from transformers import BertModel

from parashape._runtime.hub import MINILM, load_tokenizer
from parashape._syntax.chart import best_tree, labelled_spans, word_pieces
from parashape._syntax.tree import Tree
from parashape._training.loop import LengthBatches, Task, padded

IGNORED = -100
SPAN_WIDTH = 256
_PUNCTUATION = {",", ":", ".", "``", "''"}


class ParserNetwork(nn.Module):
    def __init__(self, tags: int, labels: int) -> None:
        super().__init__()
        self.bert = BertModel.from_pretrained(
            MINILM.name,
            revision=MINILM.revision,
            add_pooling_layer=False,
            attention_probs_dropout_prob=0.0,
            attn_implementation="eager",  # the fused kernel is slow backwards on a CPU
        )
        self.bert.embeddings.word_embeddings.requires_grad_(False)
        hidden = self.bert.config.hidden_size
        self.tag = nn.Linear(hidden, tags)
        self.opening = nn.Linear(2 * hidden, SPAN_WIDTH)
        self.closing = nn.Linear(2 * hidden, SPAN_WIDTH)
        self.label = nn.Linear(SPAN_WIDTH, labels)

    def encode(
        self, ids: torch.Tensor, positions: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """For each word: its tag scores, and its vector as a span's first and as its last."""
        pieces = self.bert(ids, attention_mask=ids != 0).last_hidden_state
        words = pieces.take_along_dim(positions[..., None], 1)  # (batch, 1 + words + 1, hidden)
        gaps = torch.cat([words[:, :-1], words[:, 1:]], -1)  # both sides of each word boundary
        return self.tag(words[:, 1:-1]), self.opening(gaps[:, :-1]), self.closing(gaps[:, 1:])

    def forward(
        self, ids: torch.Tensor, positions: torch.Tensor, tags: torch.Tensor, spans: torch.Tensor
    ) -> torch.Tensor:
        tag_scores, opening, closing = self.encode(ids, positions)
        span_scores = self.label((opening[:, :, None] + closing[:, None]).relu()[spans != IGNORED])
        tag_loss = functional.cross_entropy(tag_scores.transpose(1, 2), tags)
        span_loss = functional.cross_entropy(span_scores, spans[spans != IGNORED], reduction="sum")
        return tag_loss + span_loss / (tags != IGNORED).sum()


class ParserTask(Task):
    """`inventory` fixes the tags and labels, so that a later stage can change the trees."""

    model: ParserNetwork

    def __init__(
        self, trees: Sequence[Tree], dev: Sequence[Tree], inventory: Sequence[Tree]
    ) -> None:
        chains = Counter(label for tree in inventory for label in labelled_spans(tree).values())
        self.labels = ["", *sorted(label for label, count in chains.items() if count >= 10)]
        self.tags = sorted({leaf.label for tree in inventory for leaf in tree.leaves()})
        torch.manual_seed(0)
        self.model = ParserNetwork(len(self.tags), len(self.labels))
        self._tokenizer = load_tokenizer(MINILM.file("tokenizer.json"))
        self._trees, self._dev = trees, dev
        self._pieces = [word_pieces(self._tokenizer, tree.words()) for tree in trees]
        self._batches = LengthBatches([(len(ids),) for ids, _ in self._pieces], tokens=600)

    def settings(self) -> dict[str, Any]:
        return {"trees": hashlib.sha256("".join(map(str, self._trees)).encode()).hexdigest()[:12]}

    def rate_factor(self, parameter: str) -> float:
        return 1.0 if parameter.startswith("bert.") else 8.0

    def batch(self, index: int, step: int) -> dict[str, torch.Tensor]:
        chosen = self._batches[index]
        trees = [self._trees[i] for i in chosen]
        tags = padded([[self.tags.index(x.label) for x in t.leaves()] for t in trees], IGNORED)
        spans = np.full((len(trees), tags.shape[1], tags.shape[1]), IGNORED)
        for chart, tree in zip(spans, trees, strict=True):
            chart[np.triu_indices(len(tree.leaves()))] = 0
            for span, label in labelled_spans(tree).items():
                chart[span] = self.labels.index(label) if label in self.labels else IGNORED
        return {
            "ids": padded([self._pieces[i][0] for i in chosen], 0),
            "positions": padded([self._pieces[i][1] for i in chosen], 0),
            "tags": tags,
            "spans": torch.from_numpy(spans),
        }

    @torch.no_grad()
    def dev_score(self) -> float:
        return bracket_f1(self._dev, [self._parse(tree) for tree in self._dev])

    def _parse(self, gold: Tree) -> Tree:
        device = self.model.tag.weight.device
        pieces = word_pieces(self._tokenizer, gold.words())
        _, opening, closing = self.model.encode(*(torch.tensor([x], device=device) for x in pieces))
        scores = self.model.label((opening[0, :, None] + closing[0, None]).relu())
        return best_tree(scores.float().cpu().numpy(), self.labels, gold.leaves())

    def export(self, path: Path) -> None:
        """Write what training changed. MiniLM's matrices go as int8 steps from the hub's."""
        base = BertModel.from_pretrained(MINILM.name, revision=MINILM.revision).state_dict()
        tensors = {}
        for name, parameter in self.model.named_parameters():
            if not parameter.requires_grad:
                continue
            weight = parameter.detach().cpu().numpy()
            if name.startswith("bert.") and weight.ndim == 2:
                change = weight - base[name.removeprefix("bert.")].numpy()
                scale = np.abs(change).max(1, keepdims=True).clip(1e-9) / 127
                tensors[f"{name}.steps"] = (change / scale).round().astype(np.int8)
                tensors[f"{name}.scale"] = scale
            else:
                tensors[name] = weight
        save_file(tensors, path, {"tags": json.dumps(self.tags), "labels": json.dumps(self.labels)})


def bracket_f1(gold: Sequence[Tree], predicted: Sequence[Tree]) -> float:
    """Labelled bracket F1 by evalb's conventions: no ROOT, no punctuation, PRT equals ADVP."""
    matched = total = 0
    for gold_tree, predicted_tree in zip(gold, predicted, strict=True):
        counted = [leaf.label not in _PUNCTUATION for leaf in gold_tree.leaves()]
        before = np.cumsum([0, *counted]).tolist()
        expected, found = (
            Counter(
                (before[first], before[last + 1], label.replace("PRT", "ADVP"))
                for (first, last), chain in labelled_spans(tree).items()
                for label in chain.split("+")
                if before[first] < before[last + 1]
            )
            for tree in (gold_tree, predicted_tree)
        )
        matched += (expected & found).total()
        total += expected.total() + found.total()
    return 200 * matched / total
