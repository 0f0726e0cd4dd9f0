"""Constituency trees, and the bracketed notation for them."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from parashape._records import ParashapeError

MAX_NESTING = 100
_ESCAPES = {"(": "-LRB-", ")": "-RRB-"}
_UNESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


@dataclass(frozen=True, slots=True)
class Tree:
    """A phrase with children, a tag with its word, or a bare label in a wordless parse."""

    label: str
    children: tuple["Tree", ...] = ()
    word: str | None = None

    def __str__(self) -> str:
        if self.word is not None:
            return f"({self.label} {''.join(_ESCAPES.get(c, c) for c in self.word)})"
        return f"({' '.join([self.label, *map(str, self.children)])})"

    def nodes(self) -> Iterator["Tree"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += node.children[::-1]

    def leaves(self) -> list["Tree"]:
        return [node for node in self.nodes() if not node.children]

    def words(self) -> list[str]:
        return [leaf.word for leaf in self.leaves() if leaf.word is not None]

    def labels(self) -> list[str]:
        """The labels of the children."""
        return [child.label for child in self.children]

    def height(self) -> int:
        return 1 + max((child.height() for child in self.children), default=0)

    def without(self, labels: Collection[str]) -> "Tree":
        """This tree with every inner phrase that has one of `labels` replaced by its children."""
        children: list[Tree] = []
        for child in self.children:
            kept = child.without(labels)
            children.extend(kept.children if kept.children and kept.label in labels else [kept])
        return Tree(self.label, tuple(children), self.word)

    def pretty(self, indent: int = 0) -> str:
        if self.height() <= 2:
            return " " * indent + str(self)
        rows = [child.pretty(indent + 2) for child in self.children]
        return "\n".join([" " * indent + "(" + self.label, *rows]) + ")"


def read_tree(text: str) -> Tree:
    """Read Penn-style brackets, with or without words. The result is rooted in ROOT."""
    open_phrases: list[tuple[list[str], list[Tree]]] = [([], [])]
    for token in re.findall(r"[()]|[^\s()]+", text):
        if token == "(":
            open_phrases.append(([], []))
            if len(open_phrases) > MAX_NESTING:
                raise ParashapeError(f"the parse nests more than {MAX_NESTING} brackets deep.")
        elif token != ")":
            open_phrases[-1][0].append(token)
        elif len(open_phrases) == 1:
            raise ParashapeError('the parse has a ")" that closes nothing.')
        else:
            closed = _phrase(*open_phrases.pop())
            open_phrases[-1][1].append(closed)
    if len(open_phrases) > 1:
        raise ParashapeError(f'the parse lacks {len(open_phrases) - 1} closing ")".')
    strays, trees = open_phrases[0]
    if strays or len(trees) != 1:
        raise ParashapeError("a parse is one bracketed tree, such as (S (NP) (VP (VBD) (NP)) (.)).")
    top = trees[0]
    return Tree("ROOT", top.children if top.label in ("ROOT", "TOP", "S1") else (top,))


def _phrase(atoms: list[str], children: list[Tree]) -> Tree:
    if len(atoms) > (1 if children else 2) or not (atoms or children):
        raise ParashapeError(
            f'the parse has "({" ".join(atoms)})"; a bracket holds a label, '
            "then one word or more brackets."
        )
    if len(atoms) == 2:
        return Tree(atoms[0], word=_UNESCAPES.get(atoms[1], atoms[1]))
    return Tree(atoms[0] if atoms else "ROOT", tuple(children))
