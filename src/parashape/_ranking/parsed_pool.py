"""A pool for the English model, whose parser adds checks on grammar and a score for shape."""

from dataclasses import dataclass, replace

from parashape._ranking.facts import changed_detail, changed_fact
from parashape._ranking.grammar import changed_grammar
from parashape._ranking.match import shape_match
from parashape._ranking.pool import Draft, Pool
from parashape._ranking.unasked import unasked_change
from parashape._records import Paraphrase
from parashape._syntax.controls import AUTO
from parashape._syntax.tree import Tree

MIN_SHAPE_MATCH = 0.3
MIN_PROPOSAL_MATCH = 0.6  # a proposal that can't be followed did not suit, and garbles the text
NOUN_COST = 0.6  # replacing a noun is the cheapest way to differ, and the likeliest to mislead
OFF_SHAPE = "missed the shape"


@dataclass
class ParsedPool(Pool):
    tree: Tree

    def read_parse(self, draft: Draft, tree: Tree) -> None:
        draft.match = shape_match(tree, draft.goal)
        draft.fault = draft.fault or changed_grammar(self.tree, tree)
        is_proposed = self.control.name == AUTO
        if is_proposed:
            draft.fault = draft.fault or unasked_change(self.tree, tree)
        if draft.match < (MIN_PROPOSAL_MATCH if is_proposed else MIN_SHAPE_MATCH):
            draft.fault = draft.fault or OFF_SHAPE

    def changed(self, text: str) -> str | None:
        return changed_fact(self.source.text, text) or changed_detail(self.source.text, text)

    def risk(self, draft: Draft) -> float:
        nouns = (leaf.words()[0] for leaf in self.tree.leaves() if leaf.label in ("NN", "NNS"))
        return NOUN_COST * sum(noun.lower() not in draft.text.lower() for noun in nouns)

    def paraphrase(self, draft: Draft) -> Paraphrase:
        match = round(draft.match or 0, 3)
        return replace(super().paraphrase(draft), shape=" ".join(draft.goal), shape_match=match)
