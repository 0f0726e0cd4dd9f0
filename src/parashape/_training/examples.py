"""From parsed pairs to the adapter's examples, each under a control such as users give."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rapidfuzz.distance import Levenshtein

from parashape._generators.pretrained.prompt import SKELETON
from parashape._lang.en.changes import changes_asked, changes_made
from parashape._lang.en.forms.phrases import lower
from parashape._lang.en.skeleton import skeleton
from parashape._lang.en.wording import is_trivial, wording
from parashape._lang.proposals import EMPHATIC
from parashape._syntax.labels import FAMILY
from parashape._syntax.shape import Shape, frontier
from parashape._syntax.tree import Tree
from parashape._text.placeholders import placeholder
from parashape._text.words import capitalised, join_words

# Shares in per cent. The control is the target's skeleton, another sentence as the exemplar,
# the names of the changes alone, the target's frontier as a typed shape or a parse gives it, or
# none, so that the model learns which change suits a sentence.
KINDS = {"own": 16, "borrowed": 20, "named": 24, "frontier": 12, "open": 28}
DEPTHS = {3: 7, 4: 20, 5: 43, 6: 10, 99: 20}
DONORS = 12  # tried for each borrowed exemplar
PLACEHOLDER_SHARE = 0.12
_FUNCTION_TAGS = {"IN", "TO", "CC", "EX", "MD", "DT", "WDT", "WP", "WRB", "PRP"}
_FUNCTION_VERBS = {"is", "are", "was", "were", "be", "do", "does", "did", "has", "have", "had"}
_FILLERS = ("RB", "JJ", "NN", "DT", "PP", "ADVP", "NP", "SBAR", ",")


@dataclass(frozen=True)
class Pair:
    source: str
    target: str
    source_tree: Tree
    tree: Tree  # of the target


@dataclass(frozen=True)
class Example:
    source: str
    shape: Shape
    target: str


def make_examples(pairs: Sequence[Pair], rng: random.Random) -> Iterator[Example]:
    """One example a pair. Exemplars are borrowed from the targets of pairs with a like change."""
    changes = [changes_made(pair.source_tree, pair.tree) for pair in pairs]
    donors = defaultdict(list)
    for pair, made in zip(pairs, changes, strict=True):
        donors[made[:1]].append(pair.tree)
    for pair, made in zip(pairs, changes, strict=True):
        [kind] = rng.choices(list(KINDS), list(KINDS.values()))
        if kind == "frontier":
            control = _frontier(pair.tree, rng)
        elif kind == "open" and is_worth_proposing(pair.source, pair.target, made):
            control = ()
        else:
            control = _borrowed(pair, made, donors[made[:1]], rng) if kind == "borrowed" else ()
            control = control or _own(pair, made, kind == "named", rng)
        example = Example(pair.source, (wording(pair.source, pair.target), *control), pair.target)
        example = _recased(example, rng)
        if rng.random() < PLACEHOLDER_SHARE and kind != "frontier":
            example = with_placeholders(example, pair.tree, rng)
        yield example


def is_worth_proposing(source: str, target: str, made: Shape) -> bool:
    is_stock = "+indirect question" in made or not EMPHATIC.isdisjoint(made)
    return not is_stock and not is_trivial(source, target)


def frontier_examples(pairs: Sequence[Pair], rng: random.Random) -> Iterator[Example]:
    """For an adapter of format 1, which knows no other control."""
    for pair in pairs:
        yield _recased(Example(pair.source, _frontier(pair.tree, rng), pair.target), rng)


def _own(pair: Pair, made: Shape, is_named: bool, rng: random.Random) -> Shape:
    if made and is_named:
        return made[: rng.choice([1, 1, 2, len(made)])]
    kept = [x for place, x in enumerate(made) if rng.random() > (0.25 if place else 0.05)]
    items: list[str] = []
    # An offhand exemplar has other modifiers than the sentence that is wanted, and may be shorter.
    for item in skeleton(pair.tree, lower(pair.source_tree)):
        items += [item] * (item not in ("PP", "ADVP") or rng.random() > 0.3)
        items += ["PP"] * (item in ("NP", "VB") and rng.random() < 0.04)
    return (*kept, SKELETON, *items[: rng.choice([8, 12, len(items), len(items)])])


def _borrowed(pair: Pair, made: Shape, donors: list[Tree], rng: random.Random) -> Shape:
    """The control that another sentence gives, if what it mainly asks for is what the pair does."""
    words = lower(pair.source_tree)
    own = skeleton(pair.tree, words)
    controls = [
        (Levenshtein.distance(own, shape := skeleton(donor, words)), (*asked, SKELETON, *shape))
        for donor in rng.sample(donors, min(DONORS, len(donors)))
        if donor is not pair.tree
        and (asked := changes_asked(pair.source_tree, donor))
        and asked[0] in made
        and len(set(asked) - set(made)) <= 1
    ]
    return min(controls)[1] if controls else ()


def _frontier(tree: Tree, rng: random.Random) -> Shape:
    [depth] = rng.choices(list(DEPTHS), list(DEPTHS.values()))
    if (chance := rng.random()) < 0.25:
        return frontier(tree, depth, lambda leaf: rng.random() < _literal_rate(leaf))
    return noised(frontier(tree, depth), rng) if chance < 0.7 else frontier(tree, depth)


def noised(shape: Shape, rng: random.Random) -> Shape:
    labels: list[str] = []
    for label in shape:
        chance = rng.random()
        if chance < 0.04:
            labels += [rng.choice(_FILLERS), label]
        elif chance < 0.35 and label in FAMILY:
            labels.append(rng.choice(FAMILY[label]))
        elif chance < 0.96:
            labels.append(label)
    return tuple(labels)


def with_placeholders(example: Example, tree: Tree, rng: random.Random) -> Example:
    """Replace a few noun phrases, names or numbers that both sides share."""
    spans = [
        join_words(node.words())
        for node in tree.nodes()
        if node.label in ("NNP", "CD", "NN")
        or (node.label == "NP" and node.height() == 2 and node.labels()[0] not in ("PRP", "EX"))
    ]
    rng.shuffle(spans)
    source, target = example.source, example.target
    free, wanted = [1, 2, 3, 4][: rng.choice([1, 2, 2, 3, 4])], []
    for span in spans:
        pattern = re.compile(rf"(?<![\w'’-]){re.escape(span)}(?![\w-])", re.IGNORECASE)
        if free and len(pattern.findall(source)) == 1 == len(pattern.findall(target)):
            mark = chr(0xE000 + free.pop())
            source, target = pattern.sub(mark, source), pattern.sub(mark, target)
            wanted.append(mark)
    for number, mark in enumerate(sorted(wanted, key=source.index), 1):
        source, target = (text.replace(mark, placeholder(number)) for text in (source, target))
    return replace(example, source=source, target=target)


def _literal_rate(leaf: Tree) -> float:
    word = (leaf.word or "").lower()
    if not word.isalpha():
        return 0.0
    return 0.6 if leaf.label in _FUNCTION_TAGS or word in _FUNCTION_VERBS else 0.1


def _recased(example: Example, rng: random.Random) -> Example:
    """Show text in each case, so that case says nothing about how to paraphrase."""
    sides = [example.source, example.target]
    if example.source.islower() and rng.random() < 0.2:
        sides = [capitalised(re.sub(r"\bi\b", "I", side)) for side in sides]
    elif rng.random() < 0.1:
        sides = [side.lower() for side in sides]
    if rng.random() < 0.04:
        sides = [side.rstrip(".?") for side in sides]
    return replace(example, source=sides[0], target=sides[1])
