"""The English model: BART writes what the searches ask for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Levenshtein

from parashape._checks.entailment import EntailmentCheck
from parashape._checks.exact import ESSENTIAL
from parashape._checks.judge import JudgeCheck
from parashape._checks.protocol import Candidate, Sentence, Task
from parashape._generators.pretrained.bart import Bart
from parashape._generators.pretrained.folder import ModelFolder
from parashape._generators.pretrained.frontiers import FrontierSearch
from parashape._generators.pretrained.searches import ConstructionSearch
from parashape._generators.pretrained.shape_bank import ShapeBank
from parashape._generators.protocol import Generator, Model, Ranking
from parashape._lang import checks_for
from parashape._lang.en.forms.definitions import why_unfit
from parashape._lang.en.forms.phrases import lower
from parashape._lang.en.forms.questions import equally_polite
from parashape._lang.en.skeleton import skeleton
from parashape._lang.en.wording import FUNCTION_WORDS, content_words, is_trivial, missing_words
from parashape._lang.identify import other_language
from parashape._lang.proposals import ChangeBank
from parashape._runtime.engine import Engine
from parashape._syntax.parser import Parser
from parashape._syntax.shape import Shape
from parashape._syntax.tree import Tree
from parashape._text.words import split_words

# For ranking; they were chosen on the dev requests of the reading.
JUDGE_WEIGHT, EXEMPLAR_WEIGHT = 3.5, 0.7
FAILURE_COST, COPYING_COST, TRIVIAL_COST = 0.0, 1.0, 2.0
LOST_WORD_COST, ADDED_WORD_COST, SWAP_COST, RULE_BONUS = 0.35, 0.2, 0.15, 1.2
ORDER_BONUS, HOPE = 0.6, 0.85
STEM_LETTERS = 4


class PretrainedGenerator(Generator):
    def __init__(self, folder: ModelFolder, manifest: dict[str, Any], engine: Engine) -> None:
        self.languages, self.controls = list(manifest["languages"]), list(manifest["controls"])
        self._folder, self._engine, self._format = folder, engine, manifest["format"]

    def generate(self, tasks: Sequence[Task], round_number: int) -> list[list[Candidate]]:
        jobs = [
            [] if other_language(x.source.text) else self._search.jobs(x, round_number)
            for x in tasks
        ]
        # Of two equal candidates the first stays, and a rule-made one should stay known as such.
        jobs = [sorted(own, key=lambda job: job.draft is None) for own in jobs]
        widened = [replace(x, beams=self._engine.widened(x.beams)) for own in jobs for x in own]
        written = iter(self._bart.generate(widened))
        return [[x for found in islice(written, len(own)) for x in found] for own in jobs]

    def fingerprint(self) -> str:
        return self._folder.fingerprint()

    def obstacle(self, task: Task) -> str | None:
        if code := other_language(task.source.text):
            return f'it reads as another language, "{code}", which this model does not write'
        is_form = task.control.kind == "form"
        return why_unfit(task.control.name, task.source.tree) if is_form else None

    def goal(self, task: Task, written: Tree) -> Shape:
        if self._format == 1 or (task.control.kind == "shape" and not task.control.tree):
            return super().goal(task, written)
        return skeleton(task.control.tree or written, lower(task.source.tree))

    def parse(self, sentences: Sequence[Sentence]) -> list[Tree]:
        return self._parser.parse([sentence.text for sentence in sentences])

    @cached_property
    def _bart(self) -> Bart:
        return self._folder.generator()

    @cached_property
    def _parser(self) -> Parser:
        return self._folder.parser()

    @cached_property
    def _search(self) -> ConstructionSearch | FrontierSearch:
        if self._format == 1:
            return FrontierSearch(self._folder.bank(ShapeBank), self._parser.parse)
        return ConstructionSearch(self._folder.bank(ChangeBank), self._parser.parse)


def load(path: Path, manifest: dict[str, Any], engine: Engine) -> Model:
    folder = ModelFolder(path, engine)
    generator = PretrainedGenerator(folder, manifest, engine)
    *groups, judge_name = manifest["checks"]
    checks = [*ESSENTIAL, *(x for name in groups for x in checks_for(generator.languages[0], name))]
    if judge_name == "entailment":
        entailment = EntailmentCheck(folder.entailment, equally_polite)
        return Model(generator, generator.parse, checks, entailment, Ranking(0.3))
    judge = JudgeCheck(cache(folder.judge), **manifest["judge"])
    ranking = Ranking(JUDGE_WEIGHT, 0, FAILURE_COST, COPYING_COST, _bonus, _is_enough, HOPE)
    return Model(generator, generator.parse, checks, judge, ranking)


def _bonus(task: Task, candidate: Candidate) -> float:
    control, pair = task.control, (task.source.text, candidate.text)
    if control.kind == "shape" and not control.tree:
        return (candidate.match or 0) - SWAP_COST * _lost_small_words(*pair)
    # "Rapid growth" has the words of "grew rapidly" in another class, and has lost neither.
    lost, added = ({x[:STEM_LETTERS] for x in missing_words(*y)} for y in (pair, pair[::-1]))
    bonus = -LOST_WORD_COST * len(lost - added) - ADDED_WORD_COST * len(added - lost)
    if control.kind == "auto":
        return bonus - TRIVIAL_COST * is_trivial(*pair)
    bonus += RULE_BONUS * candidate.is_rule_made  # it has the source's own phrases
    bonus -= SWAP_COST * _lost_small_words(*pair)
    if control.kind == "form":  # it asks for one change, and the rest should stay as it is
        bonus -= LOST_WORD_COST * _lost_small_words(*pair[::-1]) * (not candidate.is_rule_made)
        bonus += ORDER_BONUS * Levenshtein.normalized_similarity(*map(content_words, pair))
    return bonus + EXEMPLAR_WEIGHT * (candidate.match or 0) * bool(control.tree)


@lru_cache(maxsize=4096)
def _lost_small_words(source: str, candidate: str) -> int:
    old, new = (set(split_words(x.lower())) for x in (source, candidate))
    return len((old - new) & FUNCTION_WORDS)


def _is_enough(task: Task, candidate: Candidate) -> bool:
    return task.control.kind != "auto" or not is_trivial(task.source.text, candidate.text)
