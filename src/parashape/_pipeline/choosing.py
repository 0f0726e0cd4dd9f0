"""Choosing the best few of a task's candidates."""

from parashape._checks.exact import ESSENTIAL
from parashape._checks.protocol import Candidate, Task
from parashape._generators.protocol import Model, Ranking
from parashape._syntax.shape import outline
from parashape._text.words import copied_share, new_words, word_distance

VARIETY_WEIGHT, NEW_WORD_WEIGHT = 2.0, 0.5
ENOUGH_CHANGE = 0.4  # of the words; more earns nothing
FEW_COPIED = 0.3


def is_eligible(task: Task, candidate: Candidate) -> bool:
    return not (task.strict and candidate.failed)


def leaders(task: Task, pool: list[Candidate], ranking: Ranking) -> list[Candidate]:
    """Those whose meaning must be known before any can be chosen."""
    count = task.n + max(ranking.spare, not task.strict)
    weight = ranking.judge_weight if ranking.hope else 0
    return _varied(task, [x for x in pool if is_eligible(task, x)], count, ranking, weight)


def chosen(task: Task, pool: list[Candidate], model: Model) -> list[Candidate]:
    ready = [x for x in pool if is_eligible(task, x) and (x.meaning is not None or not model.judge)]
    return _varied(task, ready, task.n, model.ranking, model.ranking.judge_weight)


def is_short(task: Task, pool: list[Candidate], model: Model) -> bool:
    best = chosen(task, pool, model)
    return sum(_is_a_rewrite(x) and model.ranking.is_enough(task, x) for x in best) < task.n


def _is_a_rewrite(candidate: Candidate) -> bool:
    return all(candidate.failed != check.name for check in ESSENTIAL)


def _varied(
    task: Task, pool: list[Candidate], count: int, ranking: Ranking, judge_weight: float
) -> list[Candidate]:
    """Under proposed shapes, they differ from the source and from each other."""
    source, is_proposed = task.source.text, task.control.kind == "auto"
    taken: list[Candidate] = []
    bonuses = {x.text: ranking.bonus(task, x) for x in pool}

    def merit(candidate: Candidate) -> tuple[bool, float]:
        text, others = candidate.text, [x.text for x in taken]
        score = candidate.likelihood + bonuses[text]
        score += judge_weight * (ranking.hope if candidate.score is None else candidate.score)
        score -= ranking.failure_cost * bool(candidate.failed)
        if is_proposed:
            score -= ranking.copying_cost * max(FEW_COPIED, copied_share(source, text))
            score += VARIETY_WEIGHT * min(
                [ENOUGH_CHANGE, *(word_distance(text, x) for x in others)]
            )
            score += NEW_WORD_WEIGHT * min(2, len(new_words(text, [source, *others]))) * bool(taken)
        return _is_a_rewrite(candidate), score

    while pool and len(taken) < count:
        taken.append(best := max(pool, key=merit))
        pool = [x for x in pool if x is not best]
        if is_proposed and task.strict and len(taken) < count and (structure := outline(best.tree)):
            pool = [x for x in pool if outline(x.tree) != structure]
    return taken
