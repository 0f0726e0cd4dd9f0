"""Proposing changes for a sentence, from those that training pairs made to sentences like it."""

import math
import random
from collections import defaultdict
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extract

from parashape._syntax.shape import Shape

NEIGHBOURS = 30
# These add an emphasis that nobody asked for.
EMPHATIC = {"+cleft", "+pseudo-cleft", "+reverse cleft", "+inversion", "+verb first"}
EMPHATIC |= {"+dislocated", "+exists", "+object first"}  # in French and German
EMPHASIS_WEIGHT = 0.2


class Proposal(NamedTuple):
    changes: tuple[str, ...]
    skeleton: Shape


class ChangeBank:
    def __init__(self, moves: dict[str, list[list[str]]]) -> None:
        """For each signature, its rewrites: their changes, joined by "|", and their skeletons."""
        self._moves = list(moves.values())
        self._signatures = [key.split("|") for key in moves]

    def propose(self, signature: str, seed: int) -> list[Proposal]:
        """One for each main change, as its nearest neighbour made it; the commoner tend to lead."""
        present = signature.split("|")
        weights: dict[Shape, float] = defaultdict(float)
        nearest: dict[Shape, Proposal] = {}
        for _, distance, index in extract(
            present, self._signatures, scorer=Levenshtein.distance, limit=NEIGHBOURS
        ):
            for made, shape in self._moves[index]:
                changes = tuple(x for x in made.split("|") if x[:1] == "+" or x[1:] in present)
                proposal = Proposal(changes, tuple(shape.split()))
                key = changes[:1] or proposal.skeleton
                weights[key] += 0.7**distance * (EMPHASIS_WEIGHT if EMPHATIC & {*changes} else 1)
                nearest.setdefault(key, proposal)
        # Gumbel noise turns sorting by weight into drawing without replacement.
        rng = random.Random(f"{seed} {signature}")
        costs = {x: math.log(rng.expovariate(1)) / 3 - math.log(weights[x]) for x in weights}
        return [nearest[key] for key in sorted(costs, key=costs.__getitem__)]
