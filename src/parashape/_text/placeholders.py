"""Stand-ins for spans that must come through a generator unchanged."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import regex

from parashape._text.scripts import LETTER, is_spaced_letter, without_unspaced

PLACEHOLDER = regex.compile(rf"(?<!{LETTER})[Xx]\d+(?!{LETTER})")
_PROTECTED = re.compile(
    r"""
      `[^`\s][^`\n]{0,300}`(?!`)                                # code
    | <(\w+)(?:\s[^<>\n]{0,300})?>[^\n]{0,300}?</\1>            # an HTML element
    | </?\w[^<>\n]{0,300}>                                      # a lone tag, or <slot>
    | !?\[[^\[\]\n]{1,300}\](?:\([^()\n]{0,300}\)|\{[^{}\n]{0,300}\})?   # [slot], [value](slot)
    | [$%\#]?\{\{?[^{}\n]{0,300}\}\}?                           # {slot}, {{slot}}, ${slot}
    | (?<!\w)%(?:\(\w+\)|\d+\$)?[.\d]*[sdif@](?!\w)             # %s, %(slot)s
    | (?<![\w*])(\*{1,3}|_{1,3})[^\s*_][^*\n]{0,300}?\2(?![\w*]) # emphasis
    | (?:https?://|www\.)\S*[\w/=\#]                            # a link
    | (?<![\w.+-])[\w.+-]+@\w[\w.-]*\w                          # an e-mail address
    | (?<!\w)[@\#$][A-Za-z_]\w*                                 # @name, #tag, $variable
    | (?<![\w/])\w+(?:/\w+)+                                   # and/or, a date, a path
    | \b[Xx]\d+\b                                               # what looks like a placeholder
    """,
    re.VERBOSE,
)
_NOT_LATIN = re.compile(r"[^\s\x00-\u024f\u2010-\u2027€]+")
_EMOJI = regex.compile(r"(?=[\p{Extended_Pictographic}\p{Regional_Indicator}])\X")
Span = tuple[int, int]


def placeholder(number: int) -> str:
    return f"X{number}"


def is_placeholder(word: str) -> bool:
    return bool(PLACEHOLDER.fullmatch(word))


def protected_spans(text: str, keep: Sequence[str]) -> list[Span]:
    """For the English model, which can't spell other scripts."""
    foreign = [match.span() for match in _NOT_LATIN.finditer(text)]
    return merged(text, spans_in_any_language(text, keep) + foreign)


def spans_in_any_language(text: str, keep: Sequence[str]) -> list[Span]:
    found = [match.span() for match in _PROTECTED.finditer(without_unspaced(text))]
    found += [match.span() for match in _EMOJI.finditer(text)]
    for phrase in keep:
        words = r"\s+".join(map(regex.escape, phrase.split()))
        edge = rf"(?:(?<!{LETTER})|(?!{LETTER}))"  # anywhere but inside a word
        found += [m.span() for m in regex.finditer(edge + words + edge, text, regex.IGNORECASE)]
    return found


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

    def is_whole_in(self, candidate: str) -> bool:
        """Whether `candidate` has each placeholder once, and no other."""
        return sorted(map(str.upper, PLACEHOLDER.findall(candidate))) == sorted(self.spans)

    def restore(self, candidate: str) -> str:
        return PLACEHOLDER.sub(lambda found: self.spans.get(found[0].upper(), found[0]), candidate)


def mask(text: str, keep: Sequence[str] = ()) -> Masked:
    return masked_at(text, protected_spans(text, keep))


def masked_at(text: str, places: list[Span]) -> Masked:
    pieces, spans, done = [], {}, 0
    for number, (start, end) in enumerate(places, 1):
        spans[placeholder(number)] = text[start:end]
        pieces += [text[done:start], placeholder(number)]
        done = end
    return Masked("".join([*pieces, text[done:]]), spans)
