"""The searches for a task: each names constructions to gain and lose, and may add a skeleton."""

from dataclasses import dataclass, replace

from parashape._checks.protocol import Task
from parashape._generators.pretrained.bart import Job
from parashape._generators.pretrained.frontiers import shape_jobs
from parashape._generators.pretrained.prompt import SKELETON
from parashape._generators.protocol import beams_for
from parashape._lang.en.changes import changes_asked
from parashape._lang.en.forms.definitions import DEFINITIONS, changes_for, fits
from parashape._lang.en.forms.names import FORMS
from parashape._lang.en.forms.phrases import lower
from parashape._lang.en.forms.rules import Parse, for_change, in_form, proposed
from parashape._lang.en.skeleton import signature, skeleton
from parashape._lang.en.wording import CLOSE, FREE, SAME
from parashape._lang.proposals import ChangeBank
from parashape._syntax.shape import Shape
from parashape._syntax.tree import Tree

OPEN_BEAMS = 3
FEW_BEAMS = 2  # for a proposal: variety comes from their number


@dataclass(frozen=True)
class ConstructionSearch:
    bank: ChangeBank
    parse: Parse

    def jobs(self, task: Task, round_number: int) -> list[Job]:
        """The first round keeps the source's words; the second may change a few."""
        wording = CLOSE if round_number and not task.keep_words else SAME
        control = task.control
        if control.kind == "auto":
            return self._proposed(task, round_number)
        if control.kind == "form":
            return self._in_form(task, round_number, wording)
        if control.tree:
            return self._like(task, control.tree, round_number, wording)
        # A typed shape says how many words there are, which the source's own may not fill.
        wordings = [SAME] if task.keep_words else [SAME, CLOSE, FREE]
        beams = max(FEW_BEAMS, beams_for(task.n) // len(wordings) + 1)
        jobs = shape_jobs(task.source.text, control.shape, beams)[round_number]
        return [replace(job, prompt=(x, *job.prompt)) for job in jobs for x in wordings]

    def _like(self, task: Task, exemplar: Tree, round_number: int, wording: str) -> list[Job]:
        text, tree, beams = task.source.text, task.source.tree, beams_for(task.n) - 2
        asked, goal = changes_asked(tree, exemplar), _skeleton(exemplar, task)
        jobs = [Job(text, (wording, *asked, SKELETON, *goal), goal, beams)]
        jobs += [Job(text, (wording, *asked[:1]), goal, beams - 1)] * bool(asked)
        if round_number:
            return jobs + [Job(text, (wording, SKELETON, *goal), goal, beams)] * bool(asked)
        drafts = for_change(asked[0], text, tree) if asked else []
        return jobs + [Job(text, (SAME, *asked[:1]), goal, 1, draft) for draft in drafts]

    def _in_form(self, task: Task, round_number: int, wording: str) -> list[Job]:
        form, text, tree = task.control.name, task.source.text, task.source.tree
        drafts = in_form(form, text, tree, self.parse)
        if not (drafts or fits(form, tree)):
            return []
        asked, beams = changes_for(form, tree), beams_for(task.n) - 2
        exemplars = self.parse([*drafts[:1], FORMS[form].example, *DEFINITIONS[form].exemplars])
        goals = [_skeleton(exemplar, task) for exemplar in exemplars]
        jobs = [Job(text, (wording, *changes), goals[0], beams) for changes in asked]
        guided = [Job(text, (wording, *asked[0], SKELETON, *x), x, beams) for x in goals]
        if round_number or not drafts:
            return jobs + guided[: None if round_number else 1]
        return jobs + [Job(text, (SAME, *asked[0]), goals[0], 1, draft) for draft in drafts]

    def _proposed(self, task: Task, round_number: int) -> list[Job]:
        text, tree, count = task.source.text, task.source.tree, task.n + 3
        # With no change named, the generator makes those that it has learned suit such a sentence.
        wordings = [FREE] if round_number else [SAME, CLOSE]
        wordings = [SAME] * (not round_number) if task.keep_words else wordings
        jobs = [Job(text, (x,), (), OPEN_BEAMS + task.n) for x in wordings]
        # Those mostly give one paraphrase, so proposals then wait a round. A seed asks for them.
        turn = round_number - (task.n == 1 and not task.seed)
        proposals = self.bank.propose(signature(tree), task.seed) if turn >= 0 else []
        for place, (changes, shape) in enumerate(proposals[: count * (1 + turn)]):
            # Further paraphrases are mostly for augmenting data, which gains from new words.
            is_loose = (turn or place >= count - task.n // 2) and not task.keep_words
            guide = (SKELETON, *shape) if not changes or (turn and place < count) else ()
            prompt = (CLOSE if is_loose else SAME, *changes[:2], *guide)
            jobs.append(Job(text, prompt, shape, FEW_BEAMS))
        drafts = [] if round_number else proposed(text, tree)
        for draft, made in zip(drafts, self.parse(drafts), strict=True):
            goal = _skeleton(made, task)
            jobs.append(Job(text, (SAME, *changes_asked(tree, made)[:1]), goal, 1, draft))
        return jobs


def _skeleton(exemplar: Tree, task: Task) -> Shape:
    return skeleton(exemplar, lower(task.source.tree))
