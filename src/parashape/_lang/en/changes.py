"""A change is a construction gained ("+passive") or lost ("-passive") by a rewrite."""

import re

from parashape._lang.en.constructions import CONSTRUCTIONS, constructions
from parashape._syntax.tree import Tree

NOMINAL = (
    "nominal"  # a verb or an adjective turned into a noun, which only a pair of sentences shows
)
CHANGES = [sign + name for name in [*CONSTRUCTIONS, NOMINAL] for sign in "+-"]
# An exemplar often has these by chance. It asks for one only if the source has its alternative.
_ALTERNATIVES = [
    {"command", "request"},
    {"two objects", "recipient phrase"},
    {"despite", "although", "but"},
    {"because of", "because", "so"},
    {"unless", "if"},
    {"relative clause", "reduced clause", "apposition"},
    {"late clause", "coordination"},
    {"possessive", "of-phrase"},
    {"late particle", "early particle"},
]
INCIDENTAL = set().union(*_ALTERNATIVES) - {"request"}
_ACTION_NOUN = re.compile(r"\w{3,}(?:ion|ment|[vsw]al|[ae]nce|ure|ery)s?")
_STEM_LETTERS = 4


def changes_made(source: Tree, target: Tree) -> tuple[str, ...]:
    """Gains, then losses, each in order of weight."""
    old, new = constructions(source), constructions(target)
    gains = [f"+{name}" for name in new - old] + [f"+{NOMINAL}"] * _nominalises(source, target)
    losses = [f"-{name}" for name in old - new] + [f"-{NOMINAL}"] * _nominalises(target, source)
    return (*gains, *losses)


def changes_asked(source: Tree, exemplar: Tree) -> tuple[str, ...]:
    """What a person means by giving this exemplar for this source, the main change first."""
    old, new = constructions(source).keys(), constructions(exemplar).keys()
    meant = (old ^ new) - INCIDENTAL
    for group in _ALTERNATIVES:
        if group & (old - new) and group & (new - old):
            meant |= group & (old ^ new)
    gains = [f"+{name}" for name in CONSTRUCTIONS if name in meant and name in new]
    losses = [f"-{name}" for name in CONSTRUCTIONS if name in meant and name in old]
    asked = [*gains, *losses]
    if _has_action_noun(exemplar) and not _has_action_noun(source):
        asked.append(f"+{NOMINAL}")
    return tuple(asked)


def follows(source: Tree, candidate: Tree, exemplar: Tree, is_as_near: bool) -> bool:
    """Whether `candidate` took the exemplar's construction. `is_as_near` is by skeleton."""
    asked, made = changes_asked(source, exemplar), changes_made(source, candidate)
    if not asked:
        return is_as_near
    if asked[0][0] == "+" and asked[0][1:] not in {*INCIDENTAL, NOMINAL}:
        return asked[0] in made
    return not set(asked).isdisjoint(made)


def _nominalises(source: Tree, target: Tree) -> bool:
    lost = _stems(source, "VB", "JJ") - _stems(target, "VB", "JJ")
    return bool(lost & (_stems(target, "NN") - _stems(source, "NN")))


def _stems(tree: Tree, *tags: str) -> set[str]:
    words = (leaf.word or "" for leaf in tree.leaves() if leaf.label.startswith(tags))
    return {word.lower()[:_STEM_LETTERS] for word in words}


def _has_action_noun(tree: Tree) -> bool:
    """As in "her refusal" or "the closure of"."""
    leaves = tree.leaves()
    return any(
        noun.label == "NN"
        and _ACTION_NOUN.fullmatch(noun.word or "")
        and (before.label in ("POS", "PRP$") or after.word == "of")
        for before, noun, after in zip(leaves, leaves[1:], leaves[2:], strict=False)
    )
