"""What can be told of a sentence's structure with no parser, from its function words."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby

from parashape._syntax.shape import Shape
from parashape._text.placeholders import is_placeholder

MASK, NOUN = "_", "N"  # the tags of a content word of unknown class, and of a noun
MAX_ITEMS = 14
IMPERSONAL = ("+man", "+on")
# For patterns: the sentence ends in a question mark; it does not; any one word but a comma.
ASKS, TELLS, NO_COMMA = r"(?=.*\?/K $)", r"(?!.*\?/K $)", r"(?:[^,\s]\S* )"
_WORD = re.compile(r"[^\W\d_]+'(?=\w)|\w+(?:[.,:]\d+)*|[^\w\s]")


def words_of(text: str) -> list[str]:
    """An elided word keeps its apostrophe, and a hyphen stands alone."""
    return _WORD.findall(text.replace("’", "'"))


def tagged_as(**words: str) -> dict[str, str]:
    return {word: tag for tag, own in words.items() for word in own.split()}


@dataclass(frozen=True, eq=False)
class Grammar:
    """A language that has no folder of its own gets one from its corpus's commonest words."""

    code: str
    name: str
    tags: Mapping[str, str]  # of the words that are no content; a skeleton shows those tagged K
    open_tag: Callable[[str, bool], str] = lambda word, is_first: MASK
    # Patterns over `tagged`, in order of weight.
    patterns: Mapping[str, str] = field(default_factory=dict)
    # An exemplar often has these by chance. It asks for one only if the source has its alternative.
    alternatives: Sequence[set[str]] = ()
    # The dictionary forms that may come or go with a construction: "tell", for indirect questions.
    frames: Mapping[str, str] = field(default_factory=dict)
    phrases: Sequence[tuple[str, str]] = ()  # what joins a skeleton's tags into phrases
    typeset: Callable[[str, str], str] = lambda source, text: text

    def tag(self, word: str, is_first: bool = False) -> str:
        if not word[0].isalnum():
            return "K"
        if word[0].isdigit() or is_placeholder(word):
            return NOUN if self.patterns else MASK
        return self.tags.get(word.lower()) or self.open_tag(word, is_first)

    def tagged(self, text: str) -> list[tuple[str, str]]:
        return _tagged(self, text)

    def constructions(self, text: str) -> tuple[str, ...]:
        return _constructions(self, text)

    def content_words(self, text: str) -> list[str]:
        return [x for x in words_of(text) if x[0].isalnum() and x.lower() not in self.tags]

    def skeleton(self, text: str) -> Shape:
        """The masked exemplar: no content word stays."""
        row = " ".join(word if tag == "K" else tag for word, tag in self.tagged(text)) + " "
        for pattern, phrase in self.phrases:
            row = re.sub(rf"(?<!\S){pattern}", phrase, row)
        return tuple(item for item, _ in groupby(row.removesuffix(". ").split()))[:MAX_ITEMS]

    def signature(self, text: str) -> str:
        """Sentences that are alike in this take the same changes."""
        return "|".join([*self.constructions(text), *self.skeleton(text)])

    def changes_made(self, source: str, target: str) -> tuple[str, ...]:
        """Gains, then losses, each in order of weight."""
        old, new = self.constructions(source), self.constructions(target)
        return (*(f"+{x}" for x in new if x not in old), *(f"-{x}" for x in old if x not in new))

    def changes_asked(self, source: str, exemplar: str) -> tuple[str, ...]:
        """What a person means by giving this exemplar for this source, the main change first."""
        changes = self.changes_made(source, exemplar)
        by_chance = {
            name
            for group in self.alternatives
            if {x[0] for x in changes if x[1:] in group} != {"+", "-"}
            for name in group
        }
        asked = [x for x in changes if x[1:] not in by_chance]
        # Voice is what is meant only if nothing weightier differs. "One" stands in for a passive.
        if "-passive" not in asked:
            asked = [x for x in asked if x not in IMPERSONAL] or asked
        is_voice = bool(asked) and asked[0] in {*IMPERSONAL, "+lassen", "+passive", "-passive"}
        return tuple(x for x in asked if is_voice or x[1:] != "passive")


@lru_cache(maxsize=20_000)
def _tagged(grammar: Grammar, text: str) -> list[tuple[str, str]]:
    words = words_of(text)
    return [
        (word.lower(), grammar.tag(word, before in '.?!:"„«'))
        for before, word in zip([".", *words], words, strict=False)
    ]


@lru_cache(maxsize=20_000)
def _constructions(grammar: Grammar, text: str) -> tuple[str, ...]:
    row = "".join(f"{word}/{tag} " for word, tag in grammar.tagged(text))
    return tuple(name for name, pattern in grammar.patterns.items() if re.search(pattern, row))
