"""The judge: a cross-encoder that gives the chances that a candidate is changed, and broken."""

import json
import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from parashape._checks.protocol import Candidate, Trial, Verdict
from parashape._runtime.encoder import Encoder
from parashape._runtime.engine import Engine
from parashape._runtime.hub import HubModel
from parashape._runtime.lora import merge_lora

START, END = 0, 2  # RoBERTa's ids
MAX_TOKENS = 512
# Each token is marked by how the other sentence has it, which few labels would be slow to teach.
SHARED, MOVED, UNSHARED = MARKS = range(3)


def convert_judge(base: HubModel, trained: Path, folder: Path) -> None:
    from parashape._runtime.convert import convert_encoder  # imports torch where it is installed

    hub = load_file(base.file("model.safetensors"))
    weights = {name.removeprefix("roberta."): weight for name, weight in hub.items()}
    changes = merge_lora(weights, trained)
    name = "embeddings.token_type_embeddings.weight"
    convert_encoder(base, weights | {name: weights[name] + changes["marks"]}, folder)


def encoded(tokenizer: Tokenizer, source: str, candidate: str) -> tuple[list[int], list[int]]:
    """The pair's token ids, and their marks."""
    sides = [tokenizer.encode(f" {x}", add_special_tokens=False) for x in (source, candidate)]
    old, new = ([token.lower() for token in side.tokens] for side in sides)
    ids = [START, *sides[0].ids, END, END, *sides[1].ids, END]
    return ids, [SHARED, *_marks(old, new), SHARED, SHARED, *_marks(new, old), SHARED]


def _marks(own: list[str], other: list[str]) -> list[int]:
    surplus, joins = Counter(own) - Counter(other), set(pairwise(["", *other]))
    return [
        SHARED if (before, token) in joins else UNSHARED if token in surplus else MOVED
        for before, token in pairwise(["", *own])
    ]


class Judge:
    def __init__(self, trained: Path, converted: Path, engine: Engine) -> None:
        self._encoder = Encoder(converted, engine)
        with safe_open(trained, "np") as file:
            self._weight, self._bias = (file.get_tensor(f"head.{x}") for x in ("weight", "bias"))
            self._calibration = np.array(json.loads(file.metadata()["calibration"]))

    def chances(self, pairs: Sequence[tuple[str, str]]) -> list[list[float]]:
        """For each source and candidate: that the meaning changed, and that it reads badly."""
        slopes, offsets = self._calibration
        return (1 / (1 + np.exp(-(self.logits(pairs) * slopes + offsets)))).tolist()

    def logits(self, pairs: Sequence[tuple[str, str]]) -> np.typing.NDArray[np.float64]:
        found = np.full((len(pairs), 2), 20.0)  # a pair too long to read is not shown to be sound
        rows = [encoded(self._encoder.tokenizer, *pair) for pair in pairs]
        readable = [index for index, (ids, _) in enumerate(rows) if len(ids) <= MAX_TOKENS]
        ids, marks = ([rows[index][part] for index in readable] for part in (0, 1))
        for place, states in self._encoder.states(ids, marks):
            pooled = np.concatenate([states[0], states[: len(ids[place])].mean(0)])
            found[readable[place]] = self._weight @ pooled + self._bias
        return found


@dataclass(frozen=True)
class JudgeCheck:
    judge: Callable[[], Judge]
    least: float  # chance of neither fault, under a control that the user gave
    least_proposed: float  # with no control there are many candidates to choose from
    least_free: float  # for a large model's, which reword freely and are seldom wrong
    # The weights of a logistic model that adds how a candidate was written. It was fitted with no
    # control; under one, it serves for rule-made candidates, which are written alike.
    evidence: Mapping[str, float] | None = None
    name: str = "judge"
    reads_parse: bool = False

    def for_large_model(self) -> "JudgeCheck":
        return replace(self, least=self.least_free, least_proposed=self.least_free, evidence=None)

    def __call__(self, trials: Sequence[Trial]) -> list[Verdict]:
        verdicts = []
        chances = self.judge().chances([(task.source.text, x.text) for task, x in trials])
        for (task, candidate), (changed, broken) in zip(trials, chances, strict=True):
            sound, is_proposed = (1 - changed) * (1 - broken), task.control.kind == "auto"
            if self.evidence and (is_proposed or candidate.is_rule_made):
                sound = _with_evidence(sound, candidate, self.evidence)
            fails = sound < (self.least_proposed if is_proposed else self.least)
            fault = "may have changed the meaning" if changed >= broken else "may read badly"
            verdicts.append(Verdict(fault if fails else None, meaning=1 - changed, score=sound))
        return verdicts


def _with_evidence(sound: float, candidate: Candidate, weights: Mapping[str, float]) -> float:
    sound = min(max(sound, 1e-6), 1 - 1e-6)
    signals = {
        "judge": math.log(sound / (1 - sound)),
        "likelihood": candidate.likelihood,
        "rule-made": candidate.is_rule_made,
        "unguided": candidate.is_unguided,
    }
    return logistic(weights, signals)


def logistic(weights: Mapping[str, float], signals: Mapping[str, float]) -> float:
    return (1 + math.tanh(sum(weights[name] * x for name, x in signals.items()) / 2)) / 2
