"""Same-language pairs from translations alone: pivots, and the model's own. Section 4."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations

from parashape._generators.backbone.checks import changed_words
from parashape._generators.backbone.writer import Prompt, Writer
from parashape._io.corpus import Pair
from parashape._lang.grammar import Grammar
from parashape._text.words import bare

MAX_PIVOTS = 4  # of one sentence
EXEMPLARS = 300


def is_sound(grammar: Grammar, source: str, target: str) -> bool:
    """The check of meaning: the same content words, in another structure."""
    differs = bare(source) != bare(target) and grammar.signature(source) != grammar.signature(
        target
    )
    return differs and changed_words(grammar, source, target) is None


def pivots(grammar: Grammar, translations: Iterable[Pair]) -> Iterator[Pair]:
    """Two translations of one sentence paraphrase each other."""
    groups = defaultdict(list)
    for foreign, own in translations:
        groups[foreign].append(own)
    for group in groups.values():
        yield from (x for x in permutations(group[:MAX_PIVOTS], 2) if is_sound(grammar, *x))


def own_pairs(
    writer: Writer, grammar: Grammar, translations: Sequence[Pair], rng: random.Random
) -> Iterator[Pair]:
    """Each real sentence, and the model's translation of its twin under another exemplar."""
    by_construction = defaultdict(list)
    for _, text in translations:
        by_construction[grammar.constructions(text)].append(text)
    # As many of each construction, for the rare ones are those that users ask for.
    exemplars = [text for group in by_construction.values() for text in group[:10]]
    exemplars = exemplars if by_construction.keys() - {()} else by_construction[()][:EXEMPLARS]
    prompts = []
    for foreign, text in translations:
        # A question can't turn into a statement.
        alike = [x for x in exemplars if x[-1] == text[-1] and len(x) < 2 * len(text)] or [text]
        exemplar = rng.choice(alike)
        changes = grammar.changes_asked("", exemplar)
        prompts.append(Prompt(grammar, foreign, changes, grammar.skeleton(exemplar)))
    for (_, text), written in zip(translations, writer.write(prompts, 1), strict=True):
        yield from ((x, text) for x, _ in written if is_sound(grammar, x, text))
