"""BLEU and ROUGE as the controlled-paraphrase literature computes them.

A metric is a row of statistics for each sentence and a way to turn their sum into a score.
That is all that a bootstrap needs.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import files

import numpy as np
from nltk.stem.porter import PorterStemmer
from nltk.tokenize import NLTKWordTokenizer
from numpy.typing import NDArray
from rapidfuzz.distance import LCSseq
from sacrebleu.metrics import BLEU

from parashape._text.scripts import spaced_out

ROUGE_L_EXPONENT = 1 / 1.2  # py-rouge applies ROUGE-W's weight to ROUGE-L too
_PORTER = PorterStemmer(PorterStemmer.ORIGINAL_ALGORITHM)


@dataclass(frozen=True)
class Measured:
    rows: NDArray[np.float64]  # (sentences, statistics)
    score_of_sum: Callable[[NDArray[np.float64]], float]


def mean_of(values: Sequence[float]) -> Measured:
    return Measured(np.array([[value, 1.0] for value in values]), lambda total: total[0] / total[1])


def treebank_form(lines: Sequence[str]) -> list[str]:
    """Lower-cased and Treebank-tokenised. A file that is so already is left as its authors had it,
    since tokenising twice changes it, and with it the published scores."""
    lines = [" ".join(spaced_out(line).lower().split()) for line in lines]
    ends = Counter(line[-2] == " " for line in lines if len(line) > 1 and line[-1] in ".?!")
    if ends[True] > ends[False]:
        return lines
    tokenize = NLTKWordTokenizer().tokenize
    return [
        # The tokeniser splits off a full stop only at the end of what it is given.
        " ".join(word for part in re.split(r"(?<=\w{4}\.) ", line) for word in tokenize(part))
        for line in (line.replace("’", "'") for line in lines)
    ]


def bleu(outputs: Sequence[str], references: Sequence[str], order: int = 4) -> Measured:
    metric = BLEU(tokenize="none", smooth_method="none", force=True, effective_order=True)
    scores = [metric.sentence_score(x, [y]) for x, y in zip(outputs, references, strict=True)]

    def corpus_bleu(total: NDArray[np.float64]) -> float:
        counts = [round(count) for count in total]
        return BLEU.compute_bleu(
            counts[:order], counts[4 : 4 + order], counts[8], counts[9], max_ngram_order=order
        ).score

    rows = [[*score.counts, *score.totals, score.sys_len, score.ref_len] for score in scores]
    return Measured(np.array(rows, dtype=float), corpus_bleu)


def rouge(outputs: Sequence[str], references: Sequence[str]) -> dict[str, Measured]:
    pairs = [(_stems(x), _stems(y)) for x, y in zip(outputs, references, strict=True)]
    longest = [_f1(LCSseq.similarity(x, y), len(x), len(y), ROUGE_L_EXPONENT) for x, y in pairs]
    return {
        "ROUGE-1": mean_of([_rouge_n(x, y, 1) for x, y in pairs]),
        "ROUGE-2": mean_of([_rouge_n(x, y, 2) for x, y in pairs]),
        "ROUGE-L": mean_of(longest),
    }


@cache
def _irregular_forms() -> dict[str, str]:
    """WordNet's list (went: go), as it ships with the original ROUGE script."""
    lists = [file for file in files("rouge-metric") or [] if file.suffix == ".exc"]
    rows = (line.split() for file in sorted(lists) for line in file.read_text().splitlines())
    return {form: base for form, base, *_ in rows}


@cache
def _stem(word: str) -> str:
    return _irregular_forms().get(word) or _PORTER.stem(word)


def _stems(text: str) -> list[str]:
    words = re.findall(r"[^\W_]+", text)
    return [_stem(word) if len(word) > 3 else word for word in words]


def _rouge_n(output: list[str], reference: list[str], n: int) -> float:
    found, expected = (
        Counter(tuple(words[at : at + n]) for at in range(len(words) - n + 1))
        for words in (output, reference)
    )
    return _f1((found & expected).total(), found.total(), expected.total())


def _f1(matched: int, found: int, expected: int, exponent: float = 1.0) -> float:
    if not matched:
        return 0.0
    precision, recall = (matched / found) ** exponent, (matched / expected) ** exponent
    return 200 * precision * recall / (precision + recall)
