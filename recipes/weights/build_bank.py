"""Rebuild shapes.json: the changes that the written sets made to sentences of each kind."""

import gc
import json
from collections import defaultdict

from parashape._generators.pretrained.folder import BANK, ModelFolder
from parashape._lang.en.changes import changes_made
from parashape._lang.en.skeleton import signature, skeleton
from parashape._lang.en.wording import FREE, is_trivial, wording
from recipes.common.options import recipe_options
from recipes.common.written import parsed, written_sets

MAX_MOVES = 8


def main() -> None:
    args = recipe_options(__doc__).parse_args()
    gc.disable()  # millions of tree nodes would slow every collection
    pairs = [
        (source, target)
        for rows in written_sets().values()
        for source, *targets in rows
        for target in targets
        if wording(source, target) != FREE and not is_trivial(source, target)
    ]
    trees = parsed((x for pair in pairs for x in pair), ModelFolder(args.model).parser(), args.work)
    moves = defaultdict(list)
    for source, target in ((trees[a], trees[b]) for a, b in pairs):
        # With no source words, a skeleton holds no linking word, and so suits any source.
        move = ["|".join(changes_made(source, target)), " ".join(skeleton(target, ()))]
        moves[signature(source)].append(move)
    rows = (f"{json.dumps(key)}:{json.dumps(moves[key][:MAX_MOVES])}" for key in sorted(moves))
    (args.model / BANK).write_text("{" + ",\n".join(rows) + "}\n", encoding="utf-8")
    print(f"{len(moves):,} kinds of sentence")


if __name__ == "__main__":
    main()
