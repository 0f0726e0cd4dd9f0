"""Holding out dev pairs, so that neither of their sentences is trained on."""

import hashlib
import heapq
from collections.abc import Iterator
from dataclasses import dataclass

from parashape._io.corpus import Corpus, Pair
from parashape._records import ParashapeError
from parashape._text.words import bare

MAX_DEV_SHARE = 0.05


@dataclass(frozen=True)
class Split:
    corpus: Corpus
    dev: list[Pair]
    sample: list[Pair]  # of the training pairs, in a random order
    held_out: frozenset[str]

    def training_pairs(self) -> Iterator[Pair]:
        for pair in self.corpus:
            if self.held_out.isdisjoint(map(bare, pair)):
                yield pair


def split(corpus: Corpus, dev_pairs: int, sample_pairs: int, least_pairs: int) -> Split:
    """The choice follows from the pairs' text, not from their order."""
    drawn = heapq.nsmallest(dev_pairs + sample_pairs, corpus, key=_lot)
    dev = drawn[: max(1, min(dev_pairs, int(MAX_DEV_SHARE * len(drawn))))]
    held_out = frozenset(bare(text) for pair in dev for text in pair)
    sample = [pair for pair in drawn if held_out.isdisjoint(map(bare, pair))]
    require_enough(len(drawn) if sample else 0, least_pairs, corpus)
    return Split(corpus, dev, sample, held_out)


def require_enough(count: int, least: int, corpus: Corpus) -> None:
    if count < least:
        raise ParashapeError(
            f"the corpus is too small to learn from: it has {count:,} usable pairs "
            f"({skipped_rows(corpus)}), and needs at least {least:,}."
        )


def counted(corpus: Corpus, pairs: int, dev: int) -> str:
    return f"{pairs:,} training pairs, {dev:,} dev pairs; {skipped_rows(corpus)}"


def skipped_rows(corpus: Corpus) -> str:
    causes = ", ".join(f"{count:,} {cause}" for cause, count in corpus.skipped.most_common())
    return f"skipped {corpus.skipped.total():,} rows: {causes}" if causes else "skipped no rows"


def _lot(pair: Pair) -> bytes:
    return hashlib.blake2b("\t".join(pair).encode(), digest_size=8).digest()
