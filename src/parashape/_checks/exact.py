"""The checks that hold in every language, and are never in doubt."""

import re

from parashape._checks.protocol import Candidate, Rule, Task
from parashape._text.words import bare


def _copied(task: Task, candidate: Candidate) -> str | None:
    return "copied the source" if bare(candidate.text) == bare(task.source.text) else None


def _lost_span(task: Task, candidate: Candidate) -> str | None:
    return None if task.source.masked.is_whole_in(candidate.text) else "lost a protected span"


def changed_digits(source: str, candidate: str) -> str | None:
    old, new = (sorted(re.findall(r"\d+", text)) for text in (source, candidate))
    return None if old == new else "changed a number"


ESSENTIAL = (Rule("copy", _copied), Rule("protected spans", _lost_span))
