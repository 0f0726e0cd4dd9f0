"""From pairs to an adapter's examples, each under a masked exemplar: its target, or another."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rapidfuzz.distance import Levenshtein

from parashape._generators.backbone.writer import Prompt
from parashape._io.corpus import Pair
from parashape._lang.grammar import Grammar
from parashape._text.placeholders import placeholder

Example = tuple[Prompt, str]
# Shares in per cent. The exemplar is the target, or another sentence; or only changes are named.
KINDS = {"own": 30, "borrowed": 45, "named": 25}
DONORS = 12  # tried for each borrowed exemplar
PLACEHOLDER_SHARE = 0.08
MAX_MOVES, MAX_KINDS = 40, 3000  # of a bank of changes


def make_examples(
    grammar: Grammar, pairs: Sequence[Pair], rng: random.Random, translated: bool = False
) -> Iterator[Example]:
    """If `translated`, the sources are in another language, and show no construction."""
    sources = ["" if translated else source for source, _ in pairs]
    changes = [grammar.changes_made(x, pair[1]) for x, pair in zip(sources, pairs, strict=True)]
    donors = defaultdict(list)
    for (_, target), made in zip(pairs, changes, strict=True):
        donors[made[:1]].append(target)
    for pair, known, made in zip(pairs, sources, changes, strict=True):
        [kind] = rng.choices(list(KINDS), list(KINDS.values()))
        source, target = _with_placeholder(pair, rng) if rng.random() < PLACEHOLDER_SHARE else pair
        own, others = grammar.skeleton(target), donors[made[:1]]
        borrowed = [
            (Levenshtein.distance(own, shape := grammar.skeleton(donor)), asked, shape)
            for donor in rng.sample(others, min(DONORS, len(others)) * (kind == "borrowed"))
            if donor != pair[1]
            and (asked := grammar.changes_asked(known, donor))[:1] == made[:1]
            and len({*asked} - {*made}) <= 1
        ]
        if borrowed:
            _, asked, shape = rng.choice(sorted(borrowed)[:3])
        elif kind == "named" and made:
            asked, shape = made[: rng.choice([1, len(made)])], ()
        else:
            asked, shape = tuple(x for x in made if rng.random() > 0.15), own
        yield Prompt(grammar, source, asked, shape), target


def bank_of(grammar: Grammar, pairs: Iterable[Pair]) -> dict[str, list[list[str]]]:
    """For `ChangeBank`: what these pairs did to sources of each kind."""
    moves = defaultdict(list)
    for source, target in pairs:
        move = ["|".join(grammar.changes_made(source, target)), " ".join(grammar.skeleton(target))]
        moves[grammar.signature(source)].append(move)
    commonest = sorted(moves, key=lambda kind: -len(moves[kind]))[:MAX_KINDS]
    return {kind: moves[kind][:MAX_MOVES] for kind in commonest}


def _with_placeholder(pair: Pair, rng: random.Random) -> Pair:
    """In place of a name or a number that each side has once."""
    first, second = (re.findall(r"\w+", text) for text in pair)
    shared = [x for x in first[1:] if not x[0].islower() and first.count(x) == second.count(x) == 1]
    if not shared:
        return pair
    word = re.compile(rf"\b{rng.choice(shared)}\b")
    name = placeholder(rng.choice([1, 1, 2, 3]))
    return word.sub(name, pair[0]), word.sub(name, pair[1])
