"""The adapter merged into its backbone; and how a prompt is spelled, in training and in use."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from parashape._generators.backbone.spelling import respelled, spelled_back
from parashape._lang.grammar import Grammar
from parashape._runtime.engine import Engine
from parashape._runtime.hub import HubModel
from parashape._runtime.lora import merge_lora
from parashape._runtime.seq2seq import Seq2Seq, length_limit
from parashape._syntax.shape import Shape

MAX_SOURCE_TOKENS = 200


class Prompt(NamedTuple):
    grammar: Grammar  # of the language to write
    source: str
    changes: Shape = ()
    skeleton: Shape = ()

    def text(self) -> str:
        changes = " ".join(
            x.removeprefix("+").replace("-", "no ", x[0] == "-") for x in self.changes
        )
        return f"{self.grammar.name} {changes} ( {' '.join(self.skeleton)} ): {self.source}"


def own_prompt(grammar: Grammar, source: str, target: str) -> Prompt:
    """With the target as its own exemplar."""
    return Prompt(grammar, source, grammar.changes_made(source, target), grammar.skeleton(target))


def convert_backbone(base: HubModel, adapter: Path, folder: Path) -> None:
    from parashape._runtime import convert  # imports torch where it is installed

    stored = load_file(base.file("model.safetensors")).items()
    weights = {k.removeprefix("model."): v.astype(np.float32, copy=False) for k, v in stored}
    # Of tied weights, a file holds any one.
    tied = ("shared", "encoder.embed_tokens", "decoder.embed_tokens", "lm_head")
    weights["shared.weight"] = next(weights[k] for x in tied if (k := f"{x}.weight") in weights)
    merge_lora(weights, adapter)
    if json.loads(base.file("config.json").read_bytes())["model_type"] == "bart":
        convert.convert_bart(base, weights, [], weights["shared.weight"][:0], folder)
    else:
        convert.convert_t5(base, weights, folder)


class Writer:
    def __init__(self, alphabet: Collection[str], converted: Path, engine: Engine) -> None:
        self._model, self._alphabet = Seq2Seq(converted, engine), alphabet
        self._opening = self._tokens("")[:-1]  # BART has one, and T5 none

    def write(self, prompts: Sequence[Prompt], beams: int) -> list[list[tuple[str, float]]]:
        """For each prompt, texts and the mean log-probabilities of their tokens."""
        alike = defaultdict(list)
        for prompt in dict.fromkeys(prompts):
            if (size := len(self._tokens(prompt.source))) <= MAX_SOURCE_TOKENS:
                alike[length_limit(size)].append(prompt)
        found = {}
        for limit, group in alike.items():
            inputs = [self._tokens(prompt.text()) for prompt in group]
            written = self._model.search(inputs, beams, limit, self._opening)
            for prompt, own in zip(group, written, strict=True):
                found[prompt] = [
                    (spelled_back(x, prompt.source, self._alphabet), p) for x, p in own
                ]
        return [found.get(prompt, []) for prompt in prompts]

    def log_probs(self, pairs: Sequence[tuple[Prompt, str]]) -> list[list[float]]:
        """Of the tokens of each text, under its prompt."""
        prompts = [self._tokens(prompt.text()) for prompt, _ in pairs]
        return self._model.log_probs(prompts, [self._tokens(text)[:-1] for _, text in pairs])

    def _tokens(self, text: str) -> list[str]:
        return self._model.tokenizer.encode(respelled(text, self._alphabet)).tokens
