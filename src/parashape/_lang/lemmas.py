"""Comparing two sentences' content words, in any language that simplemma has a dictionary for."""

import re
from difflib import SequenceMatcher
from functools import lru_cache
from unicodedata import normalize

from parashape._lang.grammar import Grammar

STEM_LETTERS = 4


@lru_cache(maxsize=100_000)
def lemma(word: str, language: str) -> str | None:
    """None for a word that the dictionary lacks. With no dictionary, each word is its own."""
    import simplemma  # slow to load, and English never needs it

    try:
        is_known = simplemma.is_known(word, language, low_memory=True)
    except ValueError:
        return word.lower()
    return simplemma.lemmatize(word, language, low_memory=True).lower() if is_known else None


def missing_words(grammar: Grammar, first: str, second: str, *, exactly: bool = False) -> list[str]:
    """The content words of `first` that `second` lacks, and that no changed construction explains.

    Unless `exactly`, a word with the same stem will do, as a noun does for its verb.
    """
    changed = (x[1:] for x in grammar.changes_made(first, second))
    frames = {word for name in changed for word in grammar.frames.get(name, "").split()}
    present = {x for word in grammar.content_words(second) for x in _forms(word, grammar.code)}
    return [
        word
        for word in grammar.content_words(first)
        if (forms := _forms(word, grammar.code)).isdisjoint(present | frames)
        and (exactly or not any(_share_stem(x, y) for x in forms for y in present))
    ]


def made_up_words(grammar: Grammar, source: str, candidate: str) -> list[str]:
    known = {word.lower() for word in grammar.content_words(source)}
    new = (word for word in grammar.content_words(candidate) if word.lower() not in known)
    return [word for word in new if lemma(word, grammar.code) is None]


def _forms(word: str, language: str) -> set[str]:
    return {word.lower(), *(x for form in (word, word.lower()) if (x := lemma(form, language)))}


def _share_stem(first: str, second: str) -> bool:
    first, second = (re.sub(r"[\u0300-\u036f]", "", normalize("NFD", x)) for x in (first, second))
    shared = SequenceMatcher(None, first, second).find_longest_match().size
    shorter = min(len(first), len(second))
    return shared >= max(STEM_LETTERS, shorter - 3) or (
        shared == shorter > 1
        and max(first, second, key=len).startswith(min(first, second, key=len))
    )
