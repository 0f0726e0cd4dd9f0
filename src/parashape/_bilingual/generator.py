"""A trained network, from text to text."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TypeVar

import numpy as np

from parashape._bilingual.inference import Floats, Inference
from parashape._bilingual.search import beam_search
from parashape._bilingual.vocabulary import Vocabulary
from parashape._generation import Candidate, Job, Text

BATCH_SENTENCES = 48
Item = TypeVar("Item", bound=Hashable)


class BilingualGenerator:
    def __init__(self, network: Inference, vocabularies: dict[str, Vocabulary]) -> None:
        self._network, self._vocabularies = network, vocabularies
        self._numbers = {language: number for number, language in enumerate(vocabularies)}

    def generate(self, jobs: Sequence[Job]) -> list[list[Candidate]]:
        found: dict[Job, list[Candidate]] = {}
        for batch in _batches(
            jobs, lambda x: (x.source.language, x.language, x.beams), lambda x: x.source
        ):
            source_language, language = batch[0].source.language, batch[0].language
            sources = [self._units(job.source) for job in batch]
            latent = self._styles([job.exemplar for job in batch])
            strength = np.array([[job.strength] for job in batch], np.float32)
            if (strength < 1).any():
                latent = strength * latent + (1 - strength) * self._styles(
                    [x.source for x in batch]
                )
            start = self._network.start(
                sources, self._numbers[source_language], latent, self._numbers[language]
            )
            searched = beam_search(self._network, sources, *start, batch[0].beams)
            decode = self._vocabularies[language].decode
            for job, hypotheses in zip(batch, searched, strict=True):
                found[job] = [
                    Candidate(decode(x, job.source.text), score) for score, x in hypotheses
                ]
        return [found[job] for job in jobs]

    def likelihoods(self, pairs: Sequence[tuple[Text, Text]]) -> list[float]:
        """The log-probability of each target given its source, with the target as exemplar."""
        found: dict[tuple[Text, Text], float] = {}
        for batch in _batches(pairs, lambda x: (x[0].language, x[1].language), lambda x: x[1]):
            sources, targets = ([self._units(pair[side]) for pair in batch] for side in (0, 1))
            first, second = (self._numbers[text.language] for text in batch[0])
            start = self._network.start(
                sources, first, self._network.style_of(targets, second), second
            )
            found.update(
                zip(batch, self._network.likelihood(targets, *start).tolist(), strict=True)
            )
        return [found[pair] for pair in pairs]

    def class_row(self, text: Text) -> tuple[str, ...]:
        """What the style encoder sees of a sentence. It stands in for a shape."""
        return tuple(
            map(str, self._network.classes[self._numbers[text.language]][self._units(text)])
        )

    def _units(self, text: Text) -> list[int]:
        return self._vocabularies[text.language].encode(text.text)

    def _styles(self, exemplars: Sequence[Text | None]) -> Floats:
        """With no exemplar, the latent is zero: the middle of its range."""
        styles = np.zeros((len(exemplars), self._network.latent_size), np.float32)
        for language, number in self._numbers.items():
            own = {
                row: self._units(x)
                for row, x in enumerate(exemplars)
                if x and x.language == language
            }
            if own:
                styles[list(own)] = self._network.style_of(list(own.values()), number)
        return styles


def _batches(
    items: Sequence[Item], kind: Callable[[Item], Hashable], text: Callable[[Item], Text]
) -> Iterator[list[Item]]:
    """Each distinct item once, among others of its kind and about its length."""
    groups = defaultdict(list)
    for item in sorted(dict.fromkeys(items), key=lambda item: len(text(item).text)):
        groups[kind(item)].append(item)
    for group in groups.values():
        yield from (
            group[at : at + BATCH_SENTENCES] for at in range(0, len(group), BATCH_SENTENCES)
        )
