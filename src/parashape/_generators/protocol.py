"""What the pipeline asks of a generator, and the model that one is part of."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from parashape._checks.protocol import Candidate, Check, Sentence, Task
from parashape._syntax.shape import EXEMPLAR_DEPTH, Shape, frontier
from parashape._syntax.tree import Tree
from parashape._text.placeholders import Masked, mask

ROUNDS = 2
BEAMS = 6  # for one paraphrase under a user's control


def beams_for(n: int) -> int:
    return BEAMS + 2 * (n - 1)


class Generator(ABC):
    """Its weights load on first use."""

    languages: list[str]
    controls: list[str]  # those of "like", "shape" and "form" that it follows
    numpy_threads = 1  # more would spin beside CTranslate2's, on the same cores

    @abstractmethod
    def generate(self, tasks: Sequence[Task], round_number: int) -> list[list[Candidate]]:
        """Candidates for each task. A later round gets only the tasks that are still short."""

    @abstractmethod
    def fingerprint(self) -> str:
        """A short hash of the trained weights."""

    def obstacle(self, task: Task) -> str | None:
        """Why a task got no candidate at all."""
        return None

    def language_of(self, text: str, expected: str | None) -> str:
        """Which of its languages `text` is in."""
        return self.languages[0]

    def masked(self, text: str, language: str, keep: Sequence[str]) -> Masked:
        """With placeholders for what must come through, and for what it can't spell."""
        return mask(text, keep)

    def keeps_words_in(self, language: str) -> bool:
        return language == "en"

    def known_language(self, code: str | None) -> str | None:
        return next((x for x in self.languages if x == str(code).lower()), None)

    def goal(self, task: Task, written: Tree) -> Shape:
        """For a candidate that another generator wrote. With no shape asked for, its own."""
        shape = task.control.shape
        if isinstance(shape, Tree) and not task.control.tree:
            return frontier(shape, shape.height())
        if isinstance(shape, tuple) and shape:
            return shape
        return frontier(task.control.tree or written, EXEMPLAR_DEPTH)

    def keep_replies(self, path: Path, resume: bool) -> None:
        """If writing costs money, journal each reply here, so that a resumed run pays no more."""
        return None

    def cost(self) -> str:
        """Of all that it has written, for a summary."""
        return ""


@dataclass(frozen=True)
class Ranking:
    """What counts in choosing among candidates, beside a log-probability, which weighs 1."""

    judge_weight: float
    spare: int = 0  # the judge is slow, so it reads only this many more than are wanted
    failure_cost: float = 0.0  # without strictness, where a failed check drops nothing
    copying_cost: float = 7.0  # with no control, for repeating the source's runs of words
    bonus: Callable[[Task, Candidate], float] = lambda task, candidate: candidate.match or 0.0
    # If a chosen candidate is not, a further round looks for a better one.
    is_enough: Callable[[Task, Candidate], bool] = lambda task, candidate: True
    # If set, an unread candidate counts as having this score. So once the leaders score higher,
    # the judge reads no further.
    hope: float = 0.0


@dataclass(frozen=True)
class Model:
    generator: Generator
    parse: Callable[[Sequence[Sentence]], list[Tree]]
    checks: Sequence[Check]  # every candidate takes these, in order
    judge: Check | None  # only the leading candidates take this; it gives `meaning`
    ranking: Ranking
    # For a language, the model that rewrites it in this one's place.
    stand_in: "Callable[[str], Model | None]" = lambda language: None
