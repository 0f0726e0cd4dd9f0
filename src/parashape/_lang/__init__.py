"""What is known about each language: a folder, with its `checks.py` or its `grammar.py`."""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from parashape._checks.protocol import Check
from parashape._lang.en.sentence_ends import MISREAD
from parashape._lang.grammar import Grammar
from parashape._text.markup import Span
from parashape._text.sentences import INITIALS, sentence_spans


def checks_for(language: str, group: str) -> list[Check]:
    module = _own(language, "checks")
    return module.GROUPS[group] if module else []


def grammar_of(language: str, common_words: Sequence[str] = ()) -> Grammar:
    """In a language with no grammar of its own, the commonest words count as function words."""
    module = _own(language, "grammar")
    return (
        module.GRAMMAR if module else Grammar(language, language, dict.fromkeys(common_words, "K"))
    )


def _own(language: str, name: str) -> ModuleType | None:
    is_known = language.isalpha() and len(language) <= 3 and find_spec(f"{__name__}.{language}")
    module = f"{__name__}.{language}.{name}"
    return import_module(module) if is_known and find_spec(module) else None


def sentences_of(text: str, keep: Sequence[str] = (), language: str = "en") -> list[Span]:
    return sentence_spans(text, keep, language, MISREAD if language == "en" else INITIALS)
