"""Refusing a request's bad options before any model runs."""

from dataclasses import replace
from typing import Any

from parashape._generators.protocol import Generator
from parashape._lang.en.forms.names import FORMS
from parashape._records import (
    MAX_CONTROLS,
    MAX_PARAPHRASES,
    ParashapeError,
    Request,
    as_list,
    check_text,
    quoted,
)
from parashape._runtime.values import plain
from parashape._text.words import check_sentence


def with_plain_options(request: Request) -> Request:
    """As they come from a data frame's row. An empty cell leaves the option's default."""
    options: dict[str, Any] = {}
    for name, default in vars(Request(request.text)).items():
        value = plain(getattr(request, name))
        if isinstance(value, list | tuple):
            value = [x for x in map(plain, value) if x is not None]
        options[name] = default if value is None else value
    del options["text"]
    return replace(request, **options)


def check_options(request: Request) -> None:
    if type(request.n) is not int or not 1 <= request.n <= MAX_PARAPHRASES:
        raise ParashapeError(f"n must be a whole number from 1 to {MAX_PARAPHRASES}.")
    if type(request.seed) is not int:
        raise ParashapeError("seed must be a whole number.")
    for name in ("strict", "keep_words", "each_sentence", "explain"):
        if type(getattr(request, name)) is not bool:
            raise ParashapeError(f"{name} must be true or false.")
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


def check_request(request: Request, generator: Generator) -> None:
    """Refuse bad options, and those that this generator can't follow."""
    check_options(request)
    asked = generator.known_language(request.language)
    if request.language is not None and asked is None:
        *first, last = (f'"{language}"' for language in generator.languages)
        written = " and ".join(filter(None, [", ".join(first), last]))
        raise ParashapeError(f"this model writes {written} only, not {request.language!r}.")
    if as_list(request.like, "like") and "like" not in generator.controls:
        raise ParashapeError("this model was trained without style, so it takes no exemplar.")
    for name, given in (("shape", request.shape), ("form", request.form)):
        if as_list(given, name) and name not in generator.controls:
            advice = " Give an exemplar sentence instead (like)." if generator.controls else ""
            raise ParashapeError(f"this model has no parser, so it takes no {name}.{advice}")
    if request.keep_words and not generator.keeps_words_in(
        asked or generator.known_language("en") or ""
    ):
        raise ParashapeError("with this model, keep_words works in English only.")
