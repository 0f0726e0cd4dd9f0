"""What a backbone model's candidates must pass."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from rapidfuzz.distance import Levenshtein

from parashape._checks.exact import ESSENTIAL, changed_digits
from parashape._checks.judge import logistic
from parashape._checks.protocol import Candidate, Check, Rule, Task, Trial, Verdict
from parashape._generators.backbone.writer import Writer, own_prompt
from parashape._lang.grammar import Grammar
from parashape._lang.lemmas import lemma, made_up_words, missing_words

GrammarOf = Callable[[str], Grammar]
_QUOTED = re.compile(r'["„«“]\s*([^"„«»“”]+?)[.,\s]*["»“”]')


def changed_words(grammar: Grammar, source: str, text: str, exactly: bool = False) -> str | None:
    if reason := changed_digits(source, text):
        return reason
    names = (x for x in grammar.content_words(source) if lemma(x, grammar.code) is None)
    if any(name.lower().removesuffix("s") not in text.lower() for name in names):
        return "changed a name or a rare word"
    if made_up_words(grammar, source, text):
        return "made up a word"
    if missing_words(grammar, source, text, exactly=exactly):
        return "lost a word"
    return "added a word" if missing_words(grammar, text, source, exactly=exactly) else None


def checks_with(grammar_of: GrammarOf) -> list[Check]:
    def words(task: Task, candidate: Candidate) -> str | None:
        pair = task.source.text, candidate.text
        return changed_words(grammar_of(task.language), *pair, task.keep_words)

    def shape(task: Task, candidate: Candidate) -> Verdict:
        return _shape(grammar_of(task.language), task, candidate)

    own = [Rule("words", words), Rule("quotations", _quotation), Rule("shape", shape, True)]
    return [*ESSENTIAL, *own]


def _quotation(task: Task, candidate: Candidate) -> str | None:
    """Quoted words may lose their marks and be reported, but only if an exemplar asks for that."""
    exemplar, text = task.control.exemplar, candidate.text
    if exemplar and not _QUOTED.search(exemplar.text) and not _QUOTED.search(text):
        return None
    kept = " ".join(_QUOTED.findall(text)).lower()
    is_kept = all(x.lower() in kept for x in _QUOTED.findall(task.source.text))
    return None if is_kept else "reworded a quotation"


def _shape(grammar: Grammar, task: Task, candidate: Candidate) -> Verdict:
    source, exemplar = task.source.text, task.control.exemplar
    before, after = (grammar.skeleton(x) for x in (source, candidate.text))
    was, match = (Levenshtein.normalized_similarity(x, candidate.goal) for x in (before, after))
    made = grammar.changes_made(source, candidate.text)
    if not exemplar:
        return Verdict(None if made or before != after else "kept the source's structure", match)
    asked = grammar.changes_asked(source, exemplar.text)
    strays = {x for x in made if x[0] == "+" and x[1:] not in grammar.constructions(exemplar.text)}
    shares = len({*asked} & {*made}) / len(asked) if asked else 1
    follows = match >= was
    if asked:
        follows = asked[0] in made if asked[0][0] == "+" else shares > 0
    nearness = (match + shares) / (2 + len(strays))
    return Verdict(None if follows else "missed the exemplar's construction", nearness)


def signals(writer: Writer, pairs: Sequence[tuple[Grammar, str, str]]) -> list[dict[str, float]]:
    """How likely the model finds a candidate given its source, and the source given it."""
    forward = writer.log_probs([(own_prompt(g, old, new), new) for g, old, new in pairs])
    backward = writer.log_probs([(own_prompt(g, new, old), old) for g, old, new in pairs])
    return [
        {
            "forward": fmean(there),
            "least forward": min(there),
            "backward": fmean(back),
            "least backward": min(back),
            "constant": 1.0,
        }
        for there, back in zip(forward, backward, strict=True)
    ]


@dataclass(frozen=True)
class LikelihoodCheck:
    """A logistic model of the signals gives the chance that a candidate is sound."""

    writer: Callable[[], Writer]
    grammar_of: GrammarOf
    weights: Mapping[str, float]
    least: float
    name: str = "meaning"
    reads_parse: bool = False

    def __call__(self, trials: Sequence[Trial]) -> list[Verdict]:
        pairs = [(self.grammar_of(task.language), task.source.text, x.text) for task, x in trials]
        verdicts = []
        for own in signals(self.writer(), pairs):
            sound = logistic(self.weights, own)
            reason = "may have changed the meaning, or read badly" if sound < self.least else None
            verdicts.append(Verdict(reason, meaning=sound, score=sound))
        return verdicts
