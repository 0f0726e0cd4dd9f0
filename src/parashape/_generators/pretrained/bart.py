"""The adapter merged into BART, and run on CTranslate2."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file

from parashape._checks.protocol import Candidate
from parashape._generators.pretrained.prompt import END, START, prompt_tokens, text_tokens
from parashape._runtime.engine import Engine
from parashape._runtime.hub import HubModel
from parashape._runtime.lora import merge_lora
from parashape._runtime.seq2seq import Seq2Seq, length_limit
from parashape._syntax.shape import Shape

MAX_PROMPT_TOKENS = 480  # with room for twice as many in the output, within BART's 1,024
Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Job:
    source: str
    prompt: Shape  # what BART is given; empty: any shape
    goal: Shape  # what its output is matched against
    beams: int
    draft: str | None = None  # a rule-made candidate, which is only to be scored


def convert_generator(base: HubModel, adapter: Path, folder: Path) -> None:
    from parashape._runtime.convert import convert_bart  # imports torch where it is installed

    convert_bart(base, *merged(base, adapter), folder)


def merged(base: HubModel, adapter: Path) -> tuple[dict[str, Floats], list[str], Floats]:
    """BART's weights with the adapter added in; the labels' tokens; and their vectors."""
    weights = load_file(base.file("model.safetensors"))
    changes = merge_lora(weights, adapter)
    with safe_open(adapter, "np") as file:
        label_tokens = json.loads(file.metadata()["label_tokens"])
    return weights, label_tokens, changes["label_vectors"]


class Bart:
    def __init__(self, converted: Path, engine: Engine) -> None:
        self._model = Seq2Seq(converted, engine)
        self._tokenizer = self._model.tokenizer

    def generate(self, jobs: Sequence[Job]) -> list[list[Candidate]]:
        prompts = {job: prompt_tokens(self._tokenizer, job.source, job.prompt) for job in jobs}
        alike: dict[tuple[int, int], list[Job]] = defaultdict(list)
        prompts = {job: x for job, x in prompts.items() if len(x) <= MAX_PROMPT_TOKENS}
        for job, prompt in prompts.items():
            if not job.draft:
                alike[job.beams, length_limit(prompt.index(END))].append(job)
        found = self._score({job: prompt for job, prompt in prompts.items() if job.draft})
        for options, group in alike.items():
            decoded = self._model.search([prompts[job] for job in group], *options, [START])
            for job, texts in zip(group, decoded, strict=True):
                found[job] = [Candidate(*x, job.goal, is_unguided=not job.goal) for x in texts]
        return [found.get(job, []) for job in jobs]

    def _score(self, prompts: dict[Job, list[str]]) -> dict[Job, list[Candidate]]:
        drafts = [job.draft or "" for job in prompts]
        targets = [[START, *text_tokens(self._tokenizer, draft)] for draft in drafts]
        results = self._model.log_probs(list(prompts.values()), targets)
        return {
            job: [Candidate(draft, fmean(result[1:]), job.goal, is_rule_made=True)]
            for job, draft, result in zip(prompts, drafts, results, strict=True)
        }
