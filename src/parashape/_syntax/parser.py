"""The chart parser at run time: MiniLM on CTranslate2, its heads in NumPy."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file

from parashape._runtime.encoder import Encoder
from parashape._runtime.engine import Engine
from parashape._runtime.hub import HubModel
from parashape._syntax.chart import best_tree, word_pieces
from parashape._syntax.tree import Tree
from parashape._text.words import split_words


def convert_parser(base: HubModel, trained: Path, folder: Path) -> None:
    from parashape._runtime.convert import convert_encoder  # imports torch where it is installed

    weights, changes = load_file(base.file("model.safetensors")), load_file(trained)
    for name, weight in weights.items():
        key = f"bert.{name}"
        if f"{key}.steps" in changes:
            weights[name] = weight + changes[f"{key}.steps"] * changes[f"{key}.scale"]
        elif key in changes:
            weights[name] = changes[key]
    convert_encoder(base, weights, folder)


class Parser:
    def __init__(self, trained: Path, converted: Path, engine: Engine) -> None:
        self._encoder = Encoder(converted, engine)
        with safe_open(trained, "np") as file:
            self._tags = json.loads(file.metadata()["tags"])
            self._labels = json.loads(file.metadata()["labels"])
            self._heads = {
                head: (file.get_tensor(f"{head}.weight").T, file.get_tensor(f"{head}.bias"))
                for head in ("tag", "opening", "closing", "label")
            }

    def parse(self, sentences: Sequence[str]) -> list[Tree]:
        return self.parse_words([split_words(sentence) for sentence in sentences])

    def parse_words(self, sentences: Sequence[Sequence[str]]) -> list[Tree]:
        pieces = [word_pieces(self._encoder.tokenizer, words) for words in sentences]
        trees = {
            index: self._tree(sentences[index], states[pieces[index][1]])
            for index, states in self._encoder.states([ids for ids, _ in pieces])
        }
        return [trees[index] for index in range(len(sentences))]

    def _tree(self, words: Sequence[str], states: NDArray[np.float32]) -> Tree:
        tags = self._head("tag", states[1:-1]).argmax(-1)
        gaps = np.concatenate([states[:-1], states[1:]], -1)
        opening, closing = self._head("opening", gaps[:-1]), self._head("closing", gaps[1:])
        first, last = np.triu_indices(len(words))
        scores = np.zeros((len(words), len(words), len(self._labels)), np.float32)
        scores[first, last] = self._head("label", np.maximum(opening[first] + closing[last], 0))
        leaves = [Tree(self._tags[tag], word=word) for tag, word in zip(tags, words, strict=True)]
        return best_tree(scores, self._labels, leaves)

    def _head(self, name: str, inputs: NDArray[np.float32]) -> NDArray[np.float32]:
        weight, bias = self._heads[name]
        return inputs @ weight + bias
