"""Splitting a sentence into treebank-style words, and spacing words as people write."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from parashape._records import (
    MAX_SENTENCE_CHARACTERS,
    MAX_SENTENCE_WORDS,
    ParashapeError,
    check_text,
    quoted,
)

PLAIN_MARKS = str.maketrans("’‘“”", "''\"\"")
CLITIC = r"(?:n['’]t|['’](?:s|m|d|ll|re|ve))(?!\w)"
ABBREVIATION = r"(?:mrs?|ms|dr|prof|st|jr|sr|inc|ltd|corp|vs|etc)\.(?=[\s,]\s*\S)"
_WORD = re.compile(
    rf"""
      (?:https?://|www\.)\S*[\w/]
    | \w[\w.+-]{{0,63}}@\w[\w.-]*\w
    | (?:[a-z]\.){{2,}}
    | {ABBREVIATION}
    | \d+(?:[.,:/]\d+)+\w*
    | {CLITIC}
    | can(?=not\b)
    | \w+?(?=n['’]t(?!\w))
    | \w+(?:(?!{CLITIC})[-&'’]\w+)*
    | \.{{2,}} | -{{2,}} | `` | ''
    | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SPACING = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r"\s+", " "),
        (r"(?<!`)``(?!`) ?([^`]*?) ?''", r'"\1"'),
        (r"(?<!\S)` ([^`']*) '(?!\w)", r"'\1'"),
        (r'(?<!\S)" ([^"]*) "(?!\w)', r'"\1"'),
        (rf" (?={CLITIC})", ""),
        (r"(?<=s) (?=['’] )", ""),
        (r"\b(gon|wan) (na)\b|\b(got) (ta)\b", r"\1\2\3\4"),
        (r" (?=[.,;:!?%)\]]+(?:[\s\"'”]|$))", ""),
        (r"(?<=[(\[“]) | (?=”)|(?<=[$£€]) (?=\d)", ""),
    ]
]


def split_words(text: str) -> list[str]:
    return _WORD.findall(text)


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


def join_words(words: Iterable[str]) -> str:
    return tidy(" ".join(words))


def tidy(text: str) -> str:
    """Undo treebank spacing (`do n't go .`). Ordinary text loses only surplus white space."""
    for pattern, replacement in _SPACING:
        text = pattern.sub(replacement, text)
    return text.strip()


def bare(text: str) -> str:
    """Letters and digits alone. Two sentences that agree in these are copies."""
    return "".join(filter(str.isalnum, text.casefold()))


def word_distance(first: str, second: str) -> float:
    """The share of words to edit. A cheap sign that two sentences differ in shape."""
    return Levenshtein.normalized_distance(split_words(first.lower()), split_words(second.lower()))


@lru_cache(maxsize=4096)
def copied_share(source: str, text: str) -> float:
    """Of the runs of three words in `text`, those that `source` has too. It tracks BLEU."""
    old, new = (["", *split_words(x.lower()), ""] for x in (source, text))
    known, runs = (list(zip(x, x[1:], x[2:], strict=False)) for x in (old, new))
    return sum(run in known for run in runs) / max(1, len(runs))


def new_words(text: str, known: list[str]) -> set[str]:
    """Those of five letters or more, which are mostly content words, that no known text has."""
    found, old = (set(re.findall(r"[^\W\d]{5,}", x.lower())) for x in (text, " ".join(known)))
    return found - old - {"could", "would", "whether", "there", "which", "possible"}


def capitalised(text: str) -> str:
    """With a capital first letter, unless the first word has its own capitals (iPhone)."""
    return re.sub(r"^([\"'“‘(]*)([^\W\d_])(?![^\sA-Z]*[A-Z])", lambda m: m[1] + m[2].upper(), text)


def written_like(source: str, text: str) -> str:
    """`text` spaced as people write, with the source's habits of capitals and apostrophes."""
    text = tidy(text)
    if not set("‘’“”") & set(source):
        text = text.translate(PLAIN_MARKS)
    if "’" in source and "'" not in source:
        text = re.sub(r"(?<=\w)'", "’", text)
    if source[-1].isalnum():
        text = re.sub(r"(?<=\w\w)\.$", "", text)
    if not source[0].islower():
        return capitalised(text)
    opening = re.match(r"[A-Z][a-z]+\b", text)
    return text[0].lower() + text[1:] if opening and opening[0] not in source else text


def lemmas_by_tag(word: str) -> dict[str, tuple[str, ...]]:
    """Empty for a word that the English lexicon lacks."""
    from lemminflect import getAllLemmas  # slow to load, and some commands never need it

    return getAllLemmas(word)
