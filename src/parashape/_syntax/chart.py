"""Between trees and labelled spans: what the parser learns, and how its scores become a tree."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from parashape._syntax.tree import Tree
from parashape._text.words import PLAIN_MARKS

Span = tuple[int, int]  # first and last word
MAX_PIECES_PER_WORD = 3  # the rest of a long word says nothing more about its syntax
_UNKNOWN, _START, _END = 100, 101, 102  # in BERT's vocabulary


def word_pieces(tokenizer: Tokenizer, words: Sequence[str]) -> tuple[list[int], list[int]]:
    """The encoder's input ids, and the position of each word's last piece, ends included."""
    ids, positions = [_START], [0]
    for word in words:
        plain = '"' if word in ("``", "''") else word.translate(PLAIN_MARKS)
        pieces = tokenizer.encode(plain, add_special_tokens=False).ids
        if len(pieces) > MAX_PIECES_PER_WORD:
            pieces = [*pieces[: MAX_PIECES_PER_WORD - 1], pieces[-1]]
        ids += pieces or [_UNKNOWN]
        positions.append(len(ids) - 1)
    return [*ids, _END], [*positions, len(ids)]


def labelled_spans(root: Tree) -> dict[Span, str]:
    """Each phrase's span and label. Phrases over one span join their labels, as in `S+VP`."""
    spans: dict[Span, str] = {}

    def visit(node: Tree, first: int) -> int:
        if not node.children:
            return first + 1
        end = first
        for child in node.children:
            end = visit(child, end)
        if node is not root:
            below = spans.get((first, end - 1))
            spans[first, end - 1] = f"{node.label}+{below}" if below else node.label
        return end

    visit(root, 0)
    return spans


def best_tree(scores: NDArray[np.float32], labels: Sequence[str], leaves: Sequence[Tree]) -> Tree:
    """CKY over `scores[first, last, label]`, where label 0 means "not a phrase"."""
    count = len(leaves)
    label = scores[..., 1:].argmax(-1) + 1
    gain = scores[..., 1:].max(-1) - scores[..., 0]
    is_phrase = gain > 0
    is_phrase[0, -1] = True
    total = np.maximum(gain, 0)
    split = np.zeros((count, count), dtype=int)
    for width in range(1, count):
        first = np.arange(count - width)
        middle = first[:, None] + np.arange(width)  # last word of the left part
        options = total[first[:, None], middle] + total[middle + 1, (first + width)[:, None]]
        total[first, first + width] += options.max(1)
        split[first, first + width] = first + options.argmax(1)

    def build(first: int, last: int) -> tuple[Tree, ...]:
        if first == last:
            nodes: tuple[Tree, ...] = (leaves[first],)
        else:
            nodes = build(first, split[first, last]) + build(split[first, last] + 1, last)
        if is_phrase[first, last]:
            for name in reversed(labels[label[first, last]].split("+")):
                nodes = (Tree(name, nodes),)
        return nodes

    return Tree("ROOT", build(0, count - 1))
