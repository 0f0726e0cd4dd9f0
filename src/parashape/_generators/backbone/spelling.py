"""Words with letters that a backbone's tokenizer lacks: it reads them respelled, or not at all."""

import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from parashape._text.placeholders import Masked, in_view, spans_in_any_language

_DIGRAPHS = {"Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "œ": "oe", "Œ": "Oe", "æ": "ae", "ß": "ss"}
_WORD = re.compile(r"\w+(?:-\w+)*|\S")


@dataclass(frozen=True)
class Typeset(Masked):
    typeset: Callable[[str, str], str] = lambda source, text: text

    def restore(self, candidate: str) -> str:
        return super().restore(self.typeset(self.written, candidate))


def respelled(text: str, alphabet: Collection[str]) -> str:
    """With the nearest letters that there are. A character that has none stays."""
    return "".join(x if x.isspace() else _nearest(x, alphabet) for x in text)


def spelled_back(text: str, source: str, alphabet: Collection[str]) -> str:
    """With the source's own spelling of each word, which may have gained or lost a capital."""
    words = _WORD.findall(source)
    recased = (x[0].swapcase() + x[1:] for x in words)
    forms = [*(x for x in recased if respelled(x, alphabet) != x), *words]
    originals = {respelled(word, alphabet): word for word in forms}
    return _WORD.sub(lambda found: originals.get(found[0], found[0]), text)


def masked_for(
    text: str, keep: Sequence[str], alphabet: Collection[str], typeset: Callable[[str, str], str]
) -> Masked:
    """A word is hidden if it has no respelling, or one that could not be told from another word."""
    words, letters = set(_WORD.findall(text)), {*alphabet}

    def is_lost(word: str) -> bool:
        new = respelled(word, alphabet)
        rivals = (x for x in words if x != word and respelled(x, alphabet) == new)
        return not letters.issuperset(new) or (new != word and any(rivals))

    def spans(own: str, phrases: Sequence[str]) -> list[tuple[int, int]]:
        lost = [x.span() for x in _WORD.finditer(own) if is_lost(x[0])]
        return spans_in_any_language(own, phrases) + lost

    return Typeset(**vars(in_view(text, keep, spans)), typeset=typeset)


def _nearest(character: str, alphabet: Collection[str]) -> str:
    if character in alphabet:
        return character
    parts = unicodedata.normalize("NFKD", _DIGRAPHS.get(character, character))
    plain = "".join(x for x in parts if not unicodedata.combining(x))
    is_spelled = plain and character.isalpha() and all(x in alphabet for x in plain)
    return plain if is_spelled else character
