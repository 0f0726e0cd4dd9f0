"""A sentence's skeleton: its clauses and function words, with no content word, tense or modifier.

"Had I known, I would have called" is `had NP VB , NP VB`.
"""

import re
from collections.abc import Collection, Iterator
from itertools import groupby

from parashape._lang.en.constructions import BE, constructions
from parashape._lang.en.forms.phrases import lower
from parashape._syntax.shape import Shape, frontier
from parashape._syntax.tree import Tree
from parashape._text.words import split_words

MAX_ITEMS = 24
_STRUCTURAL = set(
    "that to by for it there what who which whether and with please how ? ; : ,".split()
)
# A linking word carries meaning, so it is passed on only if the source has one of its family.
_LINKS = [
    set(family.split())
    for family in (
        "although though but yet however despite while whereas spite",
        "because since as so therefore due owing",
        "if unless provided or otherwise without should had were",
        "after before when while until once during then",
    )
]
_CLAUSES = {"S", "SBAR", "VP", "SQ", "SINV", "SBARQ"}
_HELPERS = set("have has had 've 'd do does did having".split())


def skeleton(tree: Tree, source_words: Collection[str]) -> Shape:
    """Of `tree`, as a guide for rewriting a source with these lower-case words."""
    literal = _STRUCTURAL.union(*(x for x in _LINKS if not x.isdisjoint(source_words)))
    items = [item for child in tree.children for item in _items(child, tree, literal)]
    if items[-1:] == ["."]:
        items.pop()
    return tuple(item for item, _ in groupby(items))[:MAX_ITEMS]


def signature(tree: Tree) -> str:
    """Sentences that are alike in this take the same changes."""
    return "|".join([*constructions(tree), *skeleton(tree, lower(tree))])


def literal_frontier(tree: Tree, depth: int, source: str) -> Shape:
    """With the words that carry a construction, and no meaning of their own, in place of tags."""
    source_words, first = set(split_words(source.lower())), tree.leaves()[0]
    opens_with_it = lower(tree)[:2] in (["it", "is"], ["it", "was"], ["it", "'s"])

    def is_literal(leaf: Tree) -> bool:
        word = (leaf.word or "").lower()
        is_link = leaf.label in ("IN", "CC", "WRB", "WP", "WDT") and word in source_words
        return is_link or word in ("there", "by") or (opens_with_it and leaf == first)

    return frontier(tree, depth, is_literal)


def _items(node: Tree, parent: Tree, literal: set[str]) -> Iterator[str]:
    words = lower(node)
    opens = parent.label in _CLAUSES and parent.label != "VP" and node is parent.children[0]
    if not node.children:
        yield from _word(node, parent, literal)
    elif node.label in _CLAUSES or any(x.label in _CLAUSES for x in node.nodes()):
        for child in node.children:
            yield from _items(child, node, literal)
    elif len(words) == 1 and words[0] in literal and (words[0] != "it" or parent.label != "VP"):
        yield words[0]
    elif node.label == "PP" and words[0] in literal:
        yield from (words[0], "NP")
    elif node.label == "NP" and parent.label == "VP" and parent.labels()[1:3] == ["NP", "NP"]:
        yield "NP" if node is parent.children[1] else "NN"  # or the two objects would merge
    elif node.label in ("NP", "PP", "ADJP", "WHNP", "WHADVP", "WHPP") or opens:
        yield node.label


def _word(leaf: Tree, parent: Tree, literal: set[str]) -> Iterator[str]:
    word = " ".join(lower(leaf))
    if leaf.label.startswith(("VB", "MD")):
        yield from _verb(leaf, word, parent)
    elif word in literal:
        yield word
    elif leaf.label in ("IN", "CC", "."):
        yield leaf.label
    elif leaf.label in ("``", "''"):
        yield "''"
    elif leaf.label.startswith(("NN", "PRP")):
        yield "NP"


def _verb(leaf: Tree, word: str, parent: Tree) -> Iterator[str]:
    following = next((x.leaves()[0].label for x in parent.children if x.label == "VP"), None)
    if parent.label not in ("VP", "SQ") and word in ("had", "should", "were"):
        yield word
    elif parent.label in ("SQ", "SINV") and following:
        yield "MD"
    elif re.fullmatch(BE, word):
        yield from ["is"] * (following != "VBG")
    elif not (following and (leaf.label == "MD" or word in _HELPERS)):
        is_passive = leaf.label == "VBN" and "NP" not in parent.labels()
        yield leaf.label if is_passive or leaf.label == "VBG" else "VB"
