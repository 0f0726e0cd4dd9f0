"""What a check is, and the values that it reads: a task, and a candidate written for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from parashape._syntax.shape import Shape
from parashape._syntax.tree import Tree
from parashape._text.markup import readable
from parashape._text.placeholders import Masked

NO_PARSE = Tree("ROOT")


@dataclass(frozen=True)
class Sentence:
    masked: Masked
    language: str
    tree: Tree = NO_PARSE

    @property
    def text(self) -> str:
        """With placeholders for its protected spans."""
        return self.masked.text


@dataclass(frozen=True)
class Control:
    """What the user asked for. With "auto" nothing was, and the generator proposes shapes."""

    kind: Literal["auto", "like", "shape", "form"] = "auto"
    name: str = "auto"
    exemplar: Sentence | None = None
    shape: Shape | Tree = ()

    @property
    def tree(self) -> Tree | None:
        """The exemplar's parse. A parse that is given with its words counts as an exemplar."""
        if isinstance(self.shape, Tree) and self.shape.words():
            return self.shape
        return self.exemplar.tree if self.exemplar else None


@dataclass(frozen=True, eq=False)
class Task:
    """One sentence to rewrite under one control."""

    source: Sentence
    control: Control
    language: str  # to write in
    n: int = 1
    seed: int = 0
    strict: bool = True
    keep_words: bool = False


@dataclass(frozen=True)
class Candidate:
    text: str  # with placeholders
    likelihood: float = 0.0  # mean log-probability of its tokens
    goal: Shape = ()  # the shape that it was to follow
    is_rule_made: bool = False
    is_unguided: bool = False  # the generator chose its structure
    # The pipeline fills in the rest.
    tree: Tree = NO_PARSE
    match: float | None = None
    meaning: float | None = None
    score: float | None = None  # the judge's, for ranking
    failed: str | None = None  # the name of the first check that it failed
    reason: str | None = None


@dataclass(frozen=True)
class Verdict:
    reason: str | None = None  # why it failed, as it would follow "it": "changed a number"
    match: float | None = None
    meaning: float | None = None
    score: float | None = None
    goal: Shape | None = None  # for a candidate that was written with none


Trial = tuple[Task, Candidate]


class Check(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def reads_parse(self) -> bool:
        """Candidates are parsed just before the first such check."""

    def __call__(self, trials: Sequence[Trial]) -> list[Verdict]: ...


@dataclass(frozen=True)
class Rule:
    """A check that needs no model, and so takes one candidate at a time."""

    name: str
    test: Callable[[Task, Candidate], Verdict | str | None]  # a string is the reason
    reads_parse: bool = False

    def __call__(self, trials: Sequence[Trial]) -> list[Verdict]:
        found = (self.test(*trial) for trial in trials)
        return [x if isinstance(x, Verdict) else Verdict(x) for x in found]


def on_words(name: str, test: Callable[[str, str], str | None]) -> Rule:
    return Rule(name, lambda task, candidate: test(task.source.text, candidate.text))


def as_read(task: Task, candidate: Candidate) -> tuple[str, str]:
    """The source and the candidate as a reader would see them."""
    first, second = (task.source.masked.filled(x) for x in (task.source.text, candidate.text))
    return readable(first), readable(second)
