"""Finding the sentences of a text, so that what lies between them can be kept as it is."""

import re
from itertools import pairwise

import pysbd
from pysbd.languages import LANGUAGE_CODES

from parashape._text.placeholders import protected_spans, spans_in_any_language

# A line break inside a sentence is followed by a small letter. Any other ends a block.
_BLOCK = re.compile(r"\S(?:[^\n]|\n(?=[ \t]*[a-z]))*")
# A bullet, a checkbox, a footnote's mark, or a label such as "**Note:**".
_LIST_MARK = re.compile(
    r"(?:(?:[-*+•>]|#{1,6}|\d{1,3}[.)]|\[[ xX]\]|\[\^\w+\]:|\*\*[^*\n]{1,60}(?:[.:]\*\*|\*\*:)"
    r"|(?i:note|warning|tip|example|todo|q|a):)\s+)+"
)


def sentence_spans(text: str, keep: list[str], language: str = "en") -> list[tuple[int, int]]:
    """Start and end of each sentence, without white space or a list's bullet."""
    written = text
    protected = protected_spans if language == "en" else spans_in_any_language
    for start, end in protected(text, keep):  # a full stop inside one ends nothing
        text = text[:start] + "X" * (end - start) + text[end:]
    rules = language[:2] if language.partition("-")[0] in LANGUAGE_CODES else "en"
    segmenter = pysbd.Segmenter(rules, char_span=True)  # it holds state: one for each call
    spans = []
    for block in _BLOCK.finditer(text):
        mark = _LIST_MARK.match(written, *block.span())
        offset = mark.end() if mark else block.start()
        line = re.sub(r"\s", " ", text[offset : block.end()])
        # Only its offsets are used: the segmenter drops text that it can't read.
        starts = {0, *(found.start for found in segmenter.segment(line)), len(line)}
        for start, end in pairwise(sorted(starts)):
            if sentence := re.search(r"\S(?:.*\S)?", line[start:end]):
                spans.append((offset + start + sentence.start(), offset + start + sentence.end()))
    return spans
