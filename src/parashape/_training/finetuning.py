"""What fine-tuning is like for each kind of model."""

import math
from pathlib import Path
from typing import Any

from parashape._io.corpus import Corpus, Pair
from parashape._records import MAX_SENTENCE_WORDS
from parashape._runtime.manifest import CARD
from parashape._text.words import split_words
from parashape._training.loop import Schedule
from parashape._training.split import require_enough, split

LEAST_PAIRS, MAX_PAIRS = 20, 100_000  # the most is more than the default steps can see
TUNABLE = "steps learning_rate dev_pairs score_every save_every seed".split()


def default_steps(wanted: int) -> int:
    return min(max(wanted, 30), 3000)


def paraphrase_pairs(corpus: Corpus, dev_pairs: int) -> tuple[list[Pair], list[Pair]]:
    """To train an adapter on, and to score it by."""
    data = split(corpus, dev_pairs, MAX_PAIRS, LEAST_PAIRS)
    fitting, dev = ([x for x in rows if _fits(x)] for rows in (data.sample, data.dev))
    corpus.skipped["too long"] += len(data.sample) - len(fitting)
    corpus.skipped = +corpus.skipped
    require_enough(len(fitting), LEAST_PAIRS // 2, corpus)
    dev = dev or [fitting.pop()]
    return fitting, dev


def schedule_for(steps: int, settings: dict[str, Any]) -> Schedule:
    return Schedule(
        steps,
        settings["learning_rate"],
        warmup_steps=math.ceil(steps / 20),
        save_every=settings["save_every"],
        score_every=settings.get("score_every", math.ceil(steps / 5)),
        seed=settings["seed"],
    )


def card_after(model: Path, facts: dict[str, Any]) -> str:
    return (
        f"# A fine-tuned Parashape model\n\nIts adapter had {facts['steps']:,} more steps, on "
        f"{facts['pairs']:,} pairs from {', '.join(facts['corpus'])}.\n"
        "The card of the model that it started from follows; its scores are not this one's.\n\n"
    ) + (model / CARD).read_text("utf-8")


def _fits(pair: Pair) -> bool:
    return all(len(split_words(text)) <= MAX_SENTENCE_WORDS for text in pair)
