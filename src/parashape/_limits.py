"""The stated limits, and the checks that refuse a request before any model runs."""

import re

from parashape._errors import ParashapeError
from parashape._forms.names import FORMS
from parashape._records import OneOrSeveral, Request
from parashape._text.words import split_words

MAX_TEXT_CHARACTERS = 20_000
MAX_SENTENCE_CHARACTERS = 1_000
MAX_SENTENCE_WORDS = 120
MAX_PARAPHRASES = 20
MAX_CONTROLS = 20
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff]")


def quoted(text: str) -> str:
    """A user's text, on one line and short enough for a message."""
    line = " ".join(text[:200].split())
    return f'"{line}"' if len(line) <= 60 else f'"{line[:57]}..."'


def as_list(value: OneOrSeveral, name: str) -> list[str]:
    values = [] if value is None else [value] if isinstance(value, str) else value
    if not isinstance(values, list | tuple) or not all(isinstance(v, str) for v in values):
        raise ParashapeError(f"{name} takes a string or a list of strings.")
    return list(values)


def check_text(text: str, name: str) -> None:
    if not isinstance(text, str):
        raise ParashapeError(f"{name} must be a string, not {type(text).__name__}.")
    if len(text) > MAX_TEXT_CHARACTERS:
        raise ParashapeError(
            f"{name} has {len(text):,} characters; the limit is {MAX_TEXT_CHARACTERS:,}. "
            "Give it a paragraph at a time."
        )
    if not text.strip():
        raise ParashapeError(f"{name} is empty.")
    if _NOT_TEXT.search(text):
        raise ParashapeError(f"{name} holds control characters or bytes that are not UTF-8.")


def check_sentence(text: str, name: str) -> None:
    check_text(text, name)
    for size, limit, unit in (
        (len(text), MAX_SENTENCE_CHARACTERS, "characters"),
        (len(split_words(text[:MAX_SENTENCE_CHARACTERS])), MAX_SENTENCE_WORDS, "words and marks"),
    ):
        if size > limit:
            raise ParashapeError(
                f"{name} {quoted(text)} has {size:,} {unit}; the limit is {limit:,}. Split it."
            )


def check_options(request: Request) -> None:
    if type(request.n) is not int or not 1 <= request.n <= MAX_PARAPHRASES:
        raise ParashapeError(f"n must be a whole number from 1 to {MAX_PARAPHRASES}.")
    if type(request.seed) is not int:
        raise ParashapeError("seed must be a whole number.")
    if type(request.strict) is not bool:
        raise ParashapeError("strict must be true or false.")
    exemplars = as_list(request.like, "like")
    if len(exemplars) + len(as_list(request.shape, "shape")) > MAX_CONTROLS:
        raise ParashapeError(f"a request takes at most {MAX_CONTROLS} exemplars and shapes.")
    for form in as_list(request.form, "form"):
        if form.strip().lower() not in FORMS:
            raise ParashapeError(f"{quoted(form)} is no form. There are: {', '.join(FORMS)}.")
    for exemplar in exemplars:
        check_sentence(exemplar, "the exemplar")
    for phrase in as_list(request.keep, "keep"):
        check_text(phrase, "a phrase to keep")
