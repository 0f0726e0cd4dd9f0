"""Stand-ins for spans that must come through a generator unchanged."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import regex

from parashape._text.casing import cased_like, in_sentence_case
from parashape._text.markup import Span, markup_spans, phrase_spans, readable
from parashape._text.scripts import LETTER, is_spaced_letter
from parashape._text.spacing import with_spacing_of
from parashape._text.spelling import spelled_like
from parashape._text.words import ABBREVIATION, tidy

PLACEHOLDER = regex.compile(rf"(?<!{LETTER})[Xx]\d+(?!{LETTER})")
_NOT_LATIN = re.compile(r"[^\s\x00-\u024f\u2010-\u2027€]+")
_PLAIN_WORDS = re.compile(r"[\w$£€][\w ,.:'’&$£€%-]*")
# Words that are part of a slot's meaning: "next {day}" is not "{day}".
_BEFORE_SLOT = regex.compile(r"(?<=\b((?:next|last|this|every) ))", regex.IGNORECASE)
_AFTER_SLOT = re.compile(r" (?:[ap]\.m\.|(?:[ap]m|o['’]clock|ago)\b)", re.IGNORECASE)


def placeholder(number: int) -> str:
    return f"X{number}"


def is_placeholder(word: str) -> bool:
    return bool(PLACEHOLDER.fullmatch(word))


def protected_spans(text: str, keep: Sequence[str]) -> list[Span]:
    """For the English model, which can't spell other scripts."""
    foreign = [match.span() for match in _NOT_LATIN.finditer(text)]
    return merged(text, spans_in_any_language(text, keep) + foreign)


def spans_in_any_language(text: str, keep: Sequence[str]) -> list[Span]:
    kept = sorted(span for phrase in keep for span in phrase_spans(text, phrase))
    # After a placeholder, the full stop of "Dr. Patel" would seem to end the sentence.
    stops = [(a[1], b[0]) for a, b in pairwise(kept) if text[a[1] : b[0]] == ". "]
    abbreviation = re.compile(rf"{ABBREVIATION}\s?|(?-i:[A-Z]\. )", re.IGNORECASE)
    stops += [_with_name(text, x.span()) for at, _ in kept if (x := abbreviation.match(text, at))]
    return markup_spans(text) + kept + stops


def _with_name(text: str, title: Span) -> Span:
    """`merged` takes in the rest of a word that a span touches."""
    start, end = title
    return start, end if text[end : end + 1].isupper() else len(text[:end].rstrip())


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
    written: str = ""  # `text` in the source's own spacing and case
    is_english: bool = False

    def is_whole_in(self, candidate: str) -> bool:
        """Whether `candidate` has each placeholder and shown phrase once, and no other."""
        if sorted(map(str.upper, PLACEHOLDER.findall(candidate))) != sorted(self.spans):
            return False
        return all(len(phrase_spans(candidate, words)) == 1 for words in self.shown)

    def restore(self, candidate: str) -> str:
        """As the user gets it: with its spans, in the source's spelling, case and spacing."""
        names = {x: placeholder(n) for n, x in enumerate(self.shown, len(self.spans) + 1)}
        text = Masked("", {}, names).filled(candidate)
        if self.is_english:
            text = cased_like(self.written, spelled_like(self.text, text))
        spans = self.spans | {names[words]: span for words, span in self.shown.items()}
        return Masked("", spans).filled(with_spacing_of(self.written, text))

    def filled(self, candidate: str) -> str:
        """With the spans in place of their stand-ins."""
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
    masked = in_view(text, keep, protected_spans)
    return replace(masked, text=in_sentence_case(masked.text), is_english=True)


def in_view(
    text: str, keep: Sequence[str], protected: Callable[[str, Sequence[str]], list[Span]]
) -> Masked:
    """Words inside markup stay in view, where they can be found again, for the grammar's sake."""
    cores = merged(text, protected(text, keep))
    places = merged(text, [_with_neighbours(text, *core) for core in cores])
    hidden = masked_at(text, places)
    words = {name: readable(span) for name, span in hidden.spans.items()}
    words = {name: x for name, x in words.items() if _is_plain(x, protected(x, keep))}
    readable_text = tidy(replace(hidden, spans=words).filled(hidden.text))
    shown = {name: x for name, x in words.items() if len(phrase_spans(readable_text, x)) == 1}
    # Slots side by side, as in "{first} {last}", must stay so.
    rest = [at for name, at in zip(hidden.spans, places, strict=True) if name not in shown]
    rest += [(a[1], b[0]) for a, b in pairwise(rest) if text[a[1] : b[0]] == " "]
    masked = masked_at(text, merged(text, rest))
    plain = masked.text
    for name, phrase in shown.items():
        plain = plain.replace(hidden.spans[name], phrase)
    marked = {x: hidden.spans[name] for name, x in shown.items()}
    return Masked(plain, masked.spans, marked, plain)


def _with_neighbours(text: str, start: int, end: int) -> Span:
    if text[start] not in "[{<$%":
        return start, end
    before, after = _BEFORE_SLOT.match(text, start), _AFTER_SLOT.match(text, end)
    return before.start(1) if before else start, after.end() if after else end


def _is_plain(words: str, protected: list[Span]) -> bool:
    if words.isascii() and words.isalpha() and words.islower():
        return True  # even if it is to be kept: a placeholder would pass for a noun
    return bool(_PLAIN_WORDS.fullmatch(words)) and tidy(words) == words and not protected


def masked_at(text: str, places: list[Span]) -> Masked:
    pieces, spans, done = [], {}, 0
    for number, (start, end) in enumerate(places, 1):
        spans[placeholder(number)] = text[start:end]
        pieces += [text[done:start], placeholder(number)]
        done = end
    masked = "".join([*pieces, text[done:]])
    return Masked(masked, spans, written=masked)
