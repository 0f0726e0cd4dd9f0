"""What goes into a Paraphraser, and what comes out."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, asdict, dataclass, field
from typing import Any

OneOrSeveral = str | Sequence[str] | None


@dataclass(frozen=True)
class Request:
    """A text and how to rewrite it. The fields are those of `Paraphraser.rewrite`."""

    text: str
    _: KW_ONLY
    like: OneOrSeveral = None
    shape: OneOrSeveral = None
    form: OneOrSeveral = None
    keep: OneOrSeveral = None
    n: int = 1
    seed: int = 0
    strict: bool = True
    language: str | None = None


@dataclass(frozen=True)
class Paraphrase:
    """One rewrite.

    Attributes:
        text: The rewritten text.
        control: The exemplar, shape or form that asked for it; "auto" for a proposed shape.
        shape: The shape that it was to follow, such as `DT NN VBD VBN PP .`.
        shape_match: How closely its parse follows that shape, from 0 to 1.
        meaning: The probability of entailment with the source, in the weaker direction.

    A bilingual model has no parser, so its `shape` and `shape_match` are None. Its `meaning`, also
    from 0 to 1, comes from its own translation probabilities.
    """

    text: str
    control: str
    shape: str | None
    shape_match: float | None
    meaning: float | None


@dataclass(frozen=True)
class Result:
    """The answer to one request.

    Attributes:
        source: The text as it was given.
        paraphrases: Best first. With several controls, each one's follow in the order given.
        reason: Why some are missing, naming each control that fell short; else None.
    """

    source: str
    paraphrases: list[Paraphrase] = field(default_factory=list)
    reason: str | None = None

    @property
    def best(self) -> str:
        """The first paraphrase's text, or the source if there is none."""
        return self.paraphrases[0].text if self.paraphrases else self.source


def result_record(result: Result) -> dict[str, Any]:
    """As `--json` and the service give it."""
    record = asdict(result)
    reason = record.pop("reason")
    return record | {"best": result.best, "reason": reason}
