"""Putting new candidates through a model's checks, and the leading ones before its judge."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from parashape._checks.protocol import Candidate, Check, Sentence, Task, Trial
from parashape._generators.protocol import Model
from parashape._pipeline.choosing import is_eligible, leaders
from parashape._text.placeholders import Masked
from parashape._text.words import bare, written_like

Pools = dict[Task, list[Candidate]]


def checked(pools: Pools, written: Pools, model: Model) -> Pools:
    """`pools` with the newly written candidates added, each marked with what it failed."""
    trials = [(task, x) for task, new in written.items() for x in _new(task, new, pools[task])]
    first_parsed = next((x for x in model.checks if x.reads_parse), None)
    for check in model.checks:
        if check is first_parsed:  # parsing is slow, so repeats go first
            trials = _with_trees([*_distinct(trials, pools)], model)
        trials = _applied(check, trials)
    added: Pools = {task: [] for task in pools}
    for task, candidate in trials if first_parsed else _distinct(trials, pools):
        added[task].append(candidate)
    return {task: pools[task] + added[task] for task in pools}


def judged(pools: Pools, model: Model) -> Pools:
    """The judge reads the leaders of each pool, and the next ones for as long as it drops any."""
    pools, unsettled = dict(pools), list(pools)
    while model.judge and (
        trials := [
            (task, candidate)
            for task in unsettled
            for candidate in leaders(task, pools[task], model.ranking)
            if candidate.meaning is None
        ]
    ):
        done = {(task, x.text): x for task, x in _applied(model.judge, trials)}
        unsettled = list(dict.fromkeys(task for task, _ in trials))
        pools |= {task: [done.get((task, x.text), x) for x in pools[task]] for task in unsettled}
    return pools


def _new(task: Task, written: list[Candidate], pool: list[Candidate]) -> Iterator[Candidate]:
    seen = {candidate.text for candidate in pool}
    for candidate in written:
        text = written_like(task.source.text, candidate.text)
        if bare(text) and text not in seen:
            seen.add(text)
            yield replace(candidate, text=text)


def _distinct(trials: list[Trial], pools: Pools) -> Iterator[Trial]:
    """Less each that differs from an earlier, sound one only in punctuation or case."""
    seen = {(task, bare(x.text)) for task, pool in pools.items() for x in pool if not x.failed}
    for task, candidate in trials:
        if (key := (task, bare(candidate.text))) not in seen:
            yield task, candidate
            if not candidate.failed:
                seen.add(key)


def _with_trees(trials: list[Trial], model: Model) -> list[Trial]:
    wanted = {(x.text, task.language): None for task, x in trials if is_eligible(task, x)}
    sentences = [Sentence(Masked(text, {}), language) for text, language in wanted]
    trees = dict(zip(wanted, model.parse(sentences), strict=True))
    return [
        (task, replace(x, tree=trees.get((x.text, task.language), x.tree))) for task, x in trials
    ]


def _applied(check: Check, trials: Sequence[Trial]) -> list[Trial]:
    verdicts = iter(check([trial for trial in trials if is_eligible(*trial)]))

    def marked(candidate: Candidate) -> Candidate:
        verdict = next(verdicts)
        if verdict.reason and not candidate.failed:
            candidate = replace(candidate, failed=check.name, reason=verdict.reason)
        scores = {name: getattr(verdict, name) for name in ("match", "meaning", "score", "goal")}
        return replace(candidate, **{name: x for name, x in scores.items() if x is not None})

    return [(task, marked(x) if is_eligible(task, x) else x) for task, x in trials]
