"""Train adapter.safetensors on the written sets: one round, from nothing or from --start."""

import gc
import random
from itertools import permutations
from pathlib import Path

from parashape._generators.pretrained.folder import ADAPTER, ModelFolder
from parashape._lang.en.wording import CLOSE, FREE, SAME, wording
from parashape._training.adapter import AdapterTask
from parashape._training.examples import Pair, make_examples
from parashape._training.loop import Schedule, train
from recipes.common.labelled import labelled
from recipes.common.options import recipe_options
from recipes.common.written import parsed, written_sets

# A small model learns loose rewording from loose pairs, so those are drawn less often.
WORDING_WEIGHTS = {SAME: 1.0, CLOSE: 0.7, FREE: 0.25}
# Users' sources are natural sentences, as a set's first is; and natural outputs are wanted.
FROM_FIRST, TO_FIRST, FROM_BEST = 3.0, 1.8, 12.0
DEV_PAIRS = 400


def drawn_pairs(sets, count, rng):
    """Without replacement, by weight."""
    keys = {}
    for row in sets:
        for source, target in permutations(row, 2):
            weight = WORDING_WEIGHTS[wording(source, target)]
            weight *= FROM_FIRST if source == row[0] else TO_FIRST if target == row[0] else 1
            if len(row) < 5:  # such a set has only the rewrites that suit its source best
                weight *= FROM_BEST if source == row[0] else 1.5
            keys[source, target] = rng.expovariate(weight)
    return sorted(keys, key=keys.get)[:count]


def passed_pairs(count, rng):
    """The cycle: the model's own rewrites that a reader passed, a third of them backwards."""
    good = [row[:2] for row in labelled("train") if row.label == "good" and row.likelihood]
    drawn = rng.sample(good, min(count, len(good)))
    return [pair[::-1] if rng.random() < 1 / 3 else pair for pair in drawn]


def main() -> None:
    options = recipe_options(__doc__)
    options.add_argument("--examples", type=int, default=60_000)
    options.add_argument("--cycle", type=int, default=0, help="of them, its own good rewrites")
    options.add_argument("--start", type=Path, help="an adapter to go on from")
    options.add_argument("--round", type=int, default=1, help="seeds the draw; names the run")
    options.add_argument("--rate", type=float, default=4e-4)
    options.add_argument("--decay", type=float, default=0.6, help="share of the steps")
    args = options.parse_args()
    rng, folder = random.Random(args.round), args.work / f"adapter-{args.round}"

    gc.disable()  # millions of tree nodes would slow every collection
    sets, held_out = ([*written_sets(x).values()] for x in (False, True))
    cycled = passed_pairs(args.cycle, rng)
    drawn = drawn_pairs([row for rows in sets for row in rows], args.examples - len(cycled), rng)
    drawn += cycled
    dev = drawn_pairs([row for rows in held_out for row in rows], DEV_PAIRS, random.Random(0))
    texts = (text for pair in drawn + dev for text in pair)
    trees = parsed(texts, ModelFolder(args.model).parser(), args.work)
    examples, dev = (
        list(make_examples([Pair(a, b, trees[a], trees[b]) for a, b in pairs], random.Random(seed)))
        for pairs, seed in ((drawn, args.round), (dev, 0))
    )
    task = AdapterTask(examples, dev, list(trees.values())[::20])
    del trees
    gc.freeze()
    gc.enable()
    if args.start:
        task.start_from(args.start)
    steps = len(task.batches.epoch())
    print(f"{len(examples):,} examples in {steps:,} steps")
    schedule = Schedule(steps, args.rate, 50, args.decay, score_every=300, seed=args.round)
    train(task, schedule, folder, lambda: task.export(folder / ADAPTER))


if __name__ == "__main__":
    main()
