"""The checks on English, in the groups that a manifest names."""

import re
from dataclasses import replace

from rapidfuzz.distance import Levenshtein

from parashape._checks.protocol import Candidate, Check, Rule, Task, Verdict, on_words
from parashape._lang.en.changes import follows
from parashape._lang.en.constructions import constructions
from parashape._lang.en.forms.definitions import is_taken
from parashape._lang.en.forms.phrases import lower
from parashape._lang.en.rules.anchors import changed_anchor
from parashape._lang.en.rules.facts import changed_detail, changed_fact
from parashape._lang.en.rules.opposites import reversed_direction
from parashape._lang.en.skeleton import skeleton
from parashape._lang.en.wording import made_up_words, missing_words
from parashape._syntax.match import shape_match
from parashape._syntax.shape import outline
from parashape._syntax.tree import Tree
from parashape._text.words import bare

MIN_SHAPE_MATCH = 0.3
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')


def _made_up(source: str, candidate: str) -> str | None:
    return "made up a word" if made_up_words(source, candidate) else None


def _swollen(source: str, candidate: str) -> str | None:
    """The judge has seen few very short sources, and lets a whole added clause pass there."""
    return "added a part" if len(candidate.split()) > 2 * len(source.split()) + 4 else None


def _other_words(task: Task, candidate: Candidate) -> str | None:
    pair = task.source.text, candidate.text
    differs = task.keep_words and (missing_words(*pair) or missing_words(*pair[::-1]))
    return "changed a content word" if differs else None


def _is_reported(task: Task, candidate: Candidate) -> bool:
    """Quoted words may lose their marks and be reported, but only if the user asks for that."""
    control = task.control
    is_asked = control.name == "reported" or (
        control.tree is not None and "quotation" not in constructions(control.tree)
    )
    return is_asked and not _QUOTED.search(candidate.text)


def _changed_anchor(task: Task, candidate: Candidate) -> str | None:
    source = task.source.masked
    is_speech = task.control.name == "reported" and _is_reported(task, candidate)
    if is_speech:  # a short quotation is then no title to keep
        source = replace(source, text=re.sub(r'["“](\w)', lambda x: x[1].lower(), source.text))
    return changed_anchor(source, candidate.text)


def _reworded_quotation(task: Task, candidate: Candidate) -> str | None:
    if _is_reported(task, candidate):
        return None
    quoted = bare("".join(_QUOTED.findall(candidate.text)))
    is_kept = all(bare(x) in quoted for x in _QUOTED.findall(task.source.text))
    return None if is_kept else "reworded a quotation"


def _off_control(task: Task, candidate: Candidate) -> str | None:
    source, control = task.source.tree, task.control
    if control.kind == "form":
        return None if is_taken(control.name, source, candidate.tree) else "missed the form"
    is_alike = control.kind == "auto" and outline(candidate.tree) == outline(source)
    return "kept the source's structure" if is_alike else None


def _frontier(task: Task, candidate: Candidate) -> Verdict:
    match = shape_match(candidate.tree, candidate.goal)
    is_far = match < MIN_SHAPE_MATCH and task.control.kind != "form"
    return Verdict(_off_control(task, candidate) or ("missed the shape" if is_far else None), match)


def _construction(task: Task, candidate: Candidate) -> Verdict:
    source, exemplar = task.source.tree, task.control.tree
    if task.control.kind == "shape" and not exemplar:
        return _frontier(task, candidate)
    words = lower(source)

    goal = candidate.goal or skeleton(candidate.tree, words)

    def nearness(tree: Tree) -> float:
        return Levenshtein.normalized_similarity(skeleton(tree, words), goal)

    match, reason = nearness(candidate.tree), _off_control(task, candidate)
    if exemplar and not follows(source, candidate.tree, exemplar, match >= nearness(source)):
        reason = "missed the exemplar's construction"
    return Verdict(reason, match, goal=goal)


_FACTS: list[Check] = [on_words("facts", changed_fact), on_words("details", changed_detail)]
_KEEP_WORDS = Rule("keep words", _other_words)
_EXACT: list[Check] = [
    Rule("names and numbers", _changed_anchor),
    Rule("quotations", _reworded_quotation),
    on_words("made-up words", _made_up),
    on_words("opposites", reversed_direction),
    on_words("length", _swollen),
    _KEEP_WORDS,
]
GROUPS: dict[str, list[Check]] = {
    "exact": _EXACT,
    "construction": [Rule("shape", _construction, reads_parse=True)],
    # For models with no judge: the bilingual ones, and English ones of format 1.
    "words": [*_FACTS, _KEEP_WORDS],
    "facts": [*_FACTS, *_EXACT, Rule("shape", _frontier, reads_parse=True)],
}
