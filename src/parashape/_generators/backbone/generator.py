"""A backbone model's folder, as the pipeline uses it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from parashape._checks.protocol import Candidate, Sentence, Task
from parashape._generators.backbone.checks import LikelihoodCheck, checks_with
from parashape._generators.backbone.folder import BackboneFolder
from parashape._generators.backbone.spelling import masked_for
from parashape._generators.backbone.writer import Prompt
from parashape._generators.protocol import Generator, Model, Ranking, beams_for
from parashape._lang.grammar import Grammar
from parashape._lang.identify import clear_language, likeliest_language
from parashape._runtime.engine import Engine
from parashape._syntax.shape import Shape
from parashape._syntax.tree import Tree
from parashape._text.placeholders import Masked

PROPOSAL_BEAMS = 2
RANKING = Ranking(
    judge_weight=2.0,
    failure_cost=1.0,
    copying_cost=0.5,
    bonus=lambda task, candidate: (candidate.match or 0.0) * (1.5 if task.control.exemplar else 0),
    hope=0.7,
)


class BackboneGenerator(Generator):
    def __init__(self, path: Path, manifest: dict[str, Any], engine: Engine) -> None:
        self.languages, self.controls = list(manifest["languages"]), list(manifest["controls"])
        self.folder, self._engine = BackboneFolder(path, engine), engine
        self.writer = cache(self.folder.generator)

    def fingerprint(self) -> str:
        return self.folder.fingerprint()

    def grammar(self, language: str) -> Grammar:
        return self.folder.grammars[language]

    def keeps_words_in(self, language: str) -> bool:
        return True

    def language_of(self, text: str, expected: str | None) -> str:
        return expected or likeliest_language(text, self.languages)

    def masked(self, text: str, language: str, keep: Sequence[str]) -> Masked:
        return masked_for(text, keep, self.folder.alphabet, self.grammar(language).typeset)

    def parse(self, sentences: Sequence[Sentence]) -> list[Tree]:
        """With no parser, a skeleton stands in for a tree."""
        rows = (self.grammar(x.language).skeleton(x.text) for x in sentences)
        return [Tree("ROOT", tuple(Tree(item, word=item) for item in row)) for row in rows]

    def obstacle(self, task: Task) -> str | None:
        if task.control.kind in ("shape", "form"):
            return f'text in "{task.language}" takes no {task.control.kind}: give an exemplar'
        for name, sentence in (("it", task.source), ("the exemplar", task.control.exemplar)):
            if sentence and (code := clear_language(sentence.text, task.language)):
                return f'{name} reads as "{code}", and the language to write is "{task.language}"'
        return None

    def generate(self, tasks: Sequence[Task], round_number: int) -> list[list[Candidate]]:
        alike: dict[int, list[tuple[Task, Prompt, Shape]]] = defaultdict(list)
        for task in tasks:
            if not self.obstacle(task):
                search = self._like if task.control.exemplar else self._proposed
                beams, prompts = search(task, round_number)
                alike[self._engine.widened(beams)] += [(task, *prompt) for prompt in prompts]
        found: dict[Task, list[Candidate]] = {task: [] for task in tasks}
        for beams, group in alike.items():
            written = self.writer().write([prompt for _, prompt, _ in group], beams)
            for (task, _, goal), own in zip(group, written, strict=True):
                found[task] += [Candidate(_stopped(x, task.source.text), p, goal) for x, p in own]
        return [found[task] for task in tasks]

    def _like(self, task: Task, round_number: int) -> tuple[int, list[tuple[Prompt, Shape]]]:
        """The second round asks for the main change alone, and for the skeleton alone."""
        assert task.control.exemplar
        grammar, text, exemplar = (
            self.grammar(task.language),
            task.source.text,
            task.control.exemplar,
        )
        asked, goal = grammar.changes_asked(text, exemplar.text), grammar.skeleton(exemplar.text)
        guides: list[tuple[Shape, Shape]] = [(asked, goal)]
        if round_number:
            guides = [(asked[:1], ()), (asked, ()), ((), goal)] if asked else [((), goal[:4])]
        beams = beams_for(task.n) - 2 + 2 * round_number
        return beams, [(Prompt(grammar, text, *guide), goal) for guide in guides]

    def _proposed(self, task: Task, round_number: int) -> tuple[int, list[tuple[Prompt, Shape]]]:
        grammar, text, count = self.grammar(task.language), task.source.text, task.n + 2
        proposals = self.folder.banks[task.language].propose(grammar.signature(text), task.seed)
        return PROPOSAL_BEAMS, [
            (Prompt(grammar, text, changes, () if changes else shape), shape)
            for changes, shape in proposals[count * round_number : count * (1 + 2 * round_number)]
        ]


def _stopped(text: str, source: str) -> str:
    return text + "." * (source.endswith(".") and text[-1:].isalnum())


def load(path: Path, manifest: dict[str, Any], engine: Engine) -> Model:
    generator = BackboneGenerator(path, manifest, engine)
    judge = LikelihoodCheck(generator.writer, generator.grammar, **manifest["judge"])
    return Model(generator, generator.parse, checks_with(generator.grammar), judge, RANKING)
