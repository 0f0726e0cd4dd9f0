"""Stand-ins for spans that must come through a generator unchanged."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import regex

from parashape._text.markup import Span, markup_spans, phrase_spans, wrapped_words
from parashape._text.scripts import LETTER, is_spaced_letter
from parashape._text.words import tidy

PLACEHOLDER = regex.compile(rf"(?<!{LETTER})[Xx]\d+(?!{LETTER})")
_NOT_LATIN = re.compile(r"[^\s\x00-\u024f\u2010-\u2027€]+")
_PLAIN_WORDS = re.compile(r"[\w$£€][\w ,.:'’&$£€%-]*")


def placeholder(number: int) -> str:
    return f"X{number}"


def is_placeholder(word: str) -> bool:
    return bool(PLACEHOLDER.fullmatch(word))


def protected_spans(text: str, keep: Sequence[str]) -> list[Span]:
    """For the English model, which can't spell other scripts."""
    foreign = [match.span() for match in _NOT_LATIN.finditer(text)]
    return merged(text, spans_in_any_language(text, keep) + foreign)


def spans_in_any_language(text: str, keep: Sequence[str]) -> list[Span]:
    return markup_spans(text) + [span for phrase in keep for span in phrase_spans(text, phrase)]


def merged(text: str, found: list[Span]) -> list[Span]:
    """Spans that touch or overlap are one."""
    spans: list[Span] = []
    for start, end in sorted(found):
        # Letters that touch a span belong to it, or its placeholder would be no word of its own.
        while start and is_spaced_letter(text[start - 1]):
            start -= 1
        while end < len(text) and is_spaced_letter(text[end]):
            end += 1
        if spans and start <= spans[-1][1]:
            start, before = spans.pop()
            end = max(end, before)
        spans.append((start, end))
    return spans


@dataclass(frozen=True)
class Masked:
    text: str
    spans: dict[str, str]  # placeholder: what it stands for
    shown: dict[str, str] = field(default_factory=dict)  # words in `text`: they, with their markup

    def is_whole_in(self, candidate: str) -> bool:
        """Whether `candidate` has each placeholder and shown phrase once, and no other."""
        if sorted(map(str.upper, PLACEHOLDER.findall(candidate))) != sorted(self.spans):
            return False
        return all(len(phrase_spans(candidate, words)) == 1 for words in self.shown)

    def outside_shown(self, candidate: str) -> str:
        return Masked("", {}, dict.fromkeys(self.shown, "")).restore(candidate)

    def restore(self, candidate: str) -> str:
        found = [
            (x.span(), self.spans.get(x[0].upper(), x[0])) for x in PLACEHOLDER.finditer(candidate)
        ]
        found += [
            (at, span) for x, span in self.shown.items() for at in phrase_spans(candidate, x)[:1]
        ]
        for (start, end), span in sorted(found, reverse=True):
            candidate = candidate[:start] + span + candidate[end:]
        return candidate


def mask(text: str, keep: Sequence[str] = ()) -> Masked:
    """Words inside markup stay in view, where they can be found again, for the grammar's sake."""
    places = protected_spans(text, keep)
    hidden = masked_at(text, places)
    words = {name: wrapped_words(span) or "" for name, span in hidden.spans.items()}
    words = {name: x for name, x in words.items() if _is_plain(x, keep)}
    in_view = tidy(replace(hidden, spans=words).restore(hidden.text))
    shown = {name: x for name, x in words.items() if len(phrase_spans(in_view, x)) == 1}
    # Slots side by side, as in "{first} {last}", must stay so.
    rest = [at for name, at in zip(hidden.spans, places, strict=True) if name not in shown]
    rest += [(a[1], b[0]) for a, b in pairwise(rest) if text[a[1] : b[0]] == " "]
    masked = masked_at(text, merged(text, rest))
    plain = masked.text
    for name, phrase in shown.items():
        plain = plain.replace(hidden.spans[name], phrase)
    return Masked(plain, masked.spans, {x: hidden.spans[name] for name, x in shown.items()})


def _is_plain(words: str, keep: Sequence[str]) -> bool:
    return (
        bool(_PLAIN_WORDS.fullmatch(words))
        and tidy(words) == words
        and not protected_spans(words, keep)
    )


def masked_at(text: str, places: list[Span]) -> Masked:
    pieces, spans, done = [], {}, 0
    for number, (start, end) in enumerate(places, 1):
        spans[placeholder(number)] = text[start:end]
        pieces += [text[done:start], placeholder(number)]
        done = end
    return Masked("".join([*pieces, text[done:]]), spans)
