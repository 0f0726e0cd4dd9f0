"""The default model: English, with each other shipped language's model behind it."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace

from parashape._checks.protocol import Candidate, Task
from parashape._generators.protocol import Generator, Model
from parashape._lang.identify import other_language
from parashape._text.placeholders import Masked


class ShippedGenerator(Generator):
    def __init__(self, generators: Mapping[str, Generator]) -> None:
        self.languages, self.controls = list(generators), generators["en"].controls
        self._own = generators

    def language_of(self, text: str, expected: str | None) -> str:
        found = expected or other_language(text) or "en"
        return found if found in self._own else "en"

    def masked(self, text: str, language: str, keep: Sequence[str]) -> Masked:
        return self._own[language].masked(text, language, keep)

    def keeps_words_in(self, language: str) -> bool:
        return self._own[language].keeps_words_in(language)

    def generate(self, tasks: Sequence[Task], round_number: int) -> list[list[Candidate]]:
        return self._own["en"].generate(tasks, round_number)

    def obstacle(self, task: Task) -> str | None:
        return self._own["en"].obstacle(task)

    def fingerprint(self) -> str:
        each = " ".join(generator.fingerprint() for generator in self._own.values())
        return hashlib.sha256(each.encode()).hexdigest()[:8]


def together(models: Mapping[str, Model]) -> Model:
    generator = ShippedGenerator({code: model.generator for code, model in models.items()})
    others = {code: model for code, model in models.items() if code != "en"}
    return replace(models["en"], generator=generator, stand_in=others.get)
