"""How far a rewrite departs from its source's content words."""

import re
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from parashape._text.words import PLAIN_MARKS, lemmas_by_tag, split_words

SAME, CLOSE, FREE = WORDINGS = ("same words", "close words", "free words")
MAX_CLOSE = 3  # content words added and dropped, together
FUNCTION_WORDS = frozenset(
    """a an the this that these those some any no each every all both either neither another such
    i me my mine myself you your yours yourself he him his himself she her hers herself it its
    itself we us our ours ourselves they them their theirs themselves one ones someone something
    somebody anyone anything anybody nobody nothing none there here what which who whom whose where
    when why how whether be is are was were been being am 's 're 'm have has had having 've 'd do
    does did done doing get gets got getting will 'll wo would shall should can ca could may might
    must not n't and or but nor so yet if unless because since as although though while whereas
    however therefore despite spite due than then also too of to in on at by for with from into onto
    about after before until during without within through over under upon please""".split()
)


@lru_cache(maxsize=100_000)
def lemmas(word: str) -> frozenset[str]:
    """The word, and each dictionary form that it may be an inflection of."""
    found = {lemma for group in lemmas_by_tag(word).values() for lemma in group}
    return frozenset({word, *found} if found else {word, word.removesuffix("s")})


def is_word(word: str) -> bool:
    return bool(lemmas_by_tag(word))


@lru_cache(maxsize=4096)  # ranking asks about each candidate many times
def content_words(text: str) -> list[str]:
    words = split_words(text.translate(PLAIN_MARKS).lower())
    return [word for word in words if word not in FUNCTION_WORDS and word[0].isalnum()]


def missing_words(first: str, second: str) -> list[str]:
    """The content words of `first` that `second` has in no inflection."""
    present = set().union(*map(lemmas, content_words(second)))
    return [word for word in content_words(first) if lemmas(word).isdisjoint(present)]


def wording(source: str, target: str) -> str:
    differing = len(missing_words(source, target)) + len(missing_words(target, source))
    return FREE if differing > MAX_CLOSE else CLOSE if differing else SAME


@lru_cache(maxsize=4096)
def is_trivial(source: str, target: str) -> bool:
    """Whether they differ by a word or two, or only in how a question is put, in the same order."""
    old, new = (re.findall(r"\w+", x.lower()) for x in (source, target))
    distance, added = Levenshtein.distance(old, new), missing_words(target, source)
    kept = [word for word in content_words(target) if word not in added]
    own = content_words(source)
    in_order = len(own) == len(kept) and all(map(_are_akin, own, kept))
    return distance <= 1 or (in_order and (distance <= 2 or "?" in source + target))


def _are_akin(first: str, second: str) -> bool:
    return not lemmas(first).isdisjoint(lemmas(second))


def made_up_words(source: str, target: str) -> list[str]:
    """New words that no dictionary has, and that are no inflection of one in the source."""
    known = {part for word in content_words(source) for part in [word, *word.split("-")]}
    parts = (part for word in missing_words(target, source) for part in word.split("-"))
    return [
        part
        for part in parts
        if part.isalpha()
        and part not in FUNCTION_WORDS
        and not is_word(part)
        and known.isdisjoint({part, re.sub("(?:ed|ing|e?s)$", "", part), part[:-1]})
    ]
