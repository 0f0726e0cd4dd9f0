"""The trained network in NumPy, so that rewriting needs no PyTorch. It mirrors network.py."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from parashape._bilingual.settings import LAYERS
from parashape._bilingual.vocabulary import PAD, START

Floats = NDArray[np.float32]
Units = NDArray[np.int64]


@dataclass(frozen=True)
class Memory:
    """What the decoder reads at every step. All but the language have a row for each sentence."""

    language: int
    inputs: Floats
    states: Floats
    keys: Floats
    present: NDArray[np.bool_]
    latent: Floats

    def rows(self, kept: Units) -> "Memory":
        parts = (self.inputs, self.states, self.keys, self.present, self.latent)
        return Memory(self.language, *(part[kept] for part in parts))  # type: ignore[arg-type]


class Inference:
    def __init__(self, weights: dict[str, NDArray[np.generic]]) -> None:
        self._weights = {name: x.astype(np.float32) for name, x in weights.items()}
        self.classes = [weights[x].astype(np.int64) for x in sorted(weights) if "classes" in x]
        self.latent_size = len(weights.get("exemplar.mean.bias", ()))

    def style_of(self, exemplars: Sequence[list[int]], language: int) -> Floats:
        if not self.latent_size:
            return np.zeros((len(exemplars), 0), np.float32)
        units = _padded(exemplars)
        inputs = self._embedded(self.classes[language][units], language)
        pooled = _pooled(self._encoded("style_encoder", inputs, units != PAD), units != PAD)
        return np.tanh(
            self._linear("exemplar.mean", np.tanh(self._linear("exemplar.hidden", pooled)))
        )

    def start(
        self, sources: Sequence[list[int]], source_language: int, latent: Floats, language: int
    ) -> tuple[Memory, Floats]:
        """The state is (sentences, beams, parts, hidden): each layer's output and cell; context."""
        units = _padded(sources)
        inputs, present = self._embedded(units, source_language), units != PAD
        states = self._encoded("content_encoder", inputs, present)
        keys = self._linear(f"decoders.{language}.bilinear", states)
        pooled = _pooled(states, present)
        first = np.tanh(self._linear(f"decoders.{language}.initial", pooled))
        state = np.stack([first, np.zeros_like(first)] * LAYERS + [pooled], 1)
        return Memory(language, inputs, states, keys, present, latent), state[:, None]

    def step(self, previous: Units, state: Floats, memory: Memory) -> tuple[Floats, Floats]:
        """Log-probabilities of the next unit, (sentences, beams, units), and the new state."""
        decoder = f"decoders.{memory.language}"
        latent = memory.latent[:, None].repeat(previous.shape[1], 1)
        output = np.concatenate(
            [latent, state[:, :, -1], self._embedded(previous, memory.language)], 2
        )
        parts = []
        for layer in range(LAYERS):
            cell = f"{decoder}.cells.{layer}"
            gates = self._linear(cell, output, "_ih") + self._linear(
                cell, state[:, :, 2 * layer], "_hh"
            )
            output, carried = _gated(gates, state[:, :, 2 * layer + 1])
            parts += [output, carried]
        scores = np.where(memory.present[:, None], output @ memory.keys.transpose(0, 2, 1), -np.inf)
        attention = np.exp(_log_softmax(scores))
        context = attention @ memory.states
        read = np.concatenate([output, context], 2)
        prediction = self._linear(f"{decoder}.readout", read)
        if f"{decoder}.gate.weight" in self._weights:
            prediction += (
                2 * _sigmoid(self._linear(f"{decoder}.gate", read)) * (attention @ memory.inputs)
            )
        return _log_softmax(self._linear(f"{decoder}.output", prediction)), np.stack(
            [*parts, context], 2
        )

    def likelihood(self, targets: Sequence[list[int]], memory: Memory, state: Floats) -> Floats:
        """The log-probability of each whole target."""
        total, previous = np.zeros(len(targets), np.float32), np.full(len(targets), START)
        for units in _padded(targets).T:
            scores, state = self.step(previous[:, None], state, memory)
            total += scores[np.arange(len(units)), 0, units] * (units != PAD)
            previous = units
        return total

    def _embedded(self, units: Units, language: int) -> Floats:
        table = self._weights[f"embeddings.tables.{language}.weight"]
        return table[units] * table.shape[1] ** 0.5

    def _encoded(self, encoder: str, states: Floats, present: NDArray[np.bool_]) -> Floats:
        rows, places = np.arange(len(states))[:, None], np.arange(states.shape[1])
        mirrored = np.where(present, present.sum(1, keepdims=True) - 1 - places, places)
        for layer in range(LAYERS):
            behind = self._lstm(f"{encoder}.backwards.{layer}", states[rows, mirrored])
            ahead = self._lstm(f"{encoder}.forwards.{layer}", states)
            states = np.concatenate([ahead, behind[rows, mirrored]], 2)
        return states

    def _lstm(self, name: str, inputs: Floats) -> Floats:
        read = self._linear(name, inputs, "_ih_l0")
        outputs = np.zeros((*read.shape[:2], read.shape[2] // 4), np.float32)
        output = carried = outputs[:, 0].copy()
        for place in range(inputs.shape[1]):
            output, carried = _gated(read[:, place] + self._linear(name, output, "_hh_l0"), carried)
            outputs[:, place] = output
        return outputs

    def _linear(self, name: str, inputs: Floats, suffix: str = "") -> Floats:
        # Flat, or NumPy would multiply each sentence's rows apart.
        outputs = inputs.reshape(-1, inputs.shape[-1]) @ self._weights[f"{name}.weight{suffix}"].T
        outputs += self._weights.get(f"{name}.bias{suffix}", 0)
        return outputs.reshape(*inputs.shape[:-1], -1)


def _padded(rows: Sequence[list[int]]) -> Units:
    width = max(map(len, rows))
    return np.array([row + [PAD] * (width - len(row)) for row in rows])


def _pooled(states: Floats, present: NDArray[np.bool_]) -> Floats:
    return states.mean(1, where=present[:, :, None])


def _gated(gates: Floats, carried: Floats) -> tuple[Floats, Floats]:
    """An LSTM's output and cell. The gates are in PyTorch's order."""
    entering, keeping, new, leaving = np.split(gates, 4, -1)
    carried = _sigmoid(keeping) * carried + _sigmoid(entering) * np.tanh(new)
    return _sigmoid(leaving) * np.tanh(carried), carried


def _sigmoid(values: Floats) -> Floats:
    return (np.tanh(values / 2) + 1) / 2


def _log_softmax(scores: Floats) -> Floats:
    scores = scores - scores.max(-1, keepdims=True)
    return scores - np.log(np.exp(scores).sum(-1, keepdims=True))
