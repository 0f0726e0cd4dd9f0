"""Telling a text's language. Short or doubtful text counts as being in the expected one."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from parashape._lang.en.wording import FUNCTION_WORDS, is_word

MIN_WORDS = 4
MAX_ENGLISH_SHARE, MIN_CHANCE = 0.6, 0.9
_WORD = re.compile(r"[^\W\d_]{2,}")


def other_language(text: str) -> str | None:
    """The ISO 639-1 code of a text that is clearly not English.

    The identifier is slow to load, so plain English never reaches it.
    """
    words = _WORD.findall(text.lower())
    known = sum(word in FUNCTION_WORDS or is_word(word) for word in words)
    if len(words) < MIN_WORDS or known > MAX_ENGLISH_SHARE * len(words):
        return None
    ranks = _chances(text)
    code = max(ranks, key=ranks.__getitem__)
    is_clear = ranks[code] >= MIN_CHANCE or (ranks["en"] < 0.01 and known < len(words) / 3)
    return code if code != "en" and is_clear else None


def clear_language(text: str, expected: str) -> str | None:
    """The code of a text that is clearly not in the expected language."""
    chances = _chances(text)
    code, own = max(chances, key=chances.__getitem__), chances.get(_root(expected), 1.0)
    is_clear = len(_WORD.findall(text)) >= MIN_WORDS and chances[code] >= MIN_CHANCE and own < 0.001
    return code if is_clear else None


def likeliest_language(text: str, languages: Sequence[str]) -> str:
    chances = _chances(text) if languages[1:] else {}
    return max(languages, key=lambda code: chances.get(_root(code), 0.0))


def _root(code: str) -> str:
    return re.split("[-_]", code)[0]


def _chances(text: str) -> dict[str, float]:
    # A list of foreign names in a sentence would sway it.
    return dict(_identifier().rank(re.sub(r"(?<=\s)[A-ZÀ-Þ]\w+", "", text)))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
