"""Train judge.safetensors on the labelled candidates, the written sets and corruptions of them."""

import json
import random
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from sklearn.linear_model import LogisticRegression

from parashape._generators.pretrained.folder import JUDGE, ModelFolder
from parashape._training.judge import JudgeTask, Labelled
from parashape._training.loop import Schedule, train
from recipes.common.labelled import labelled
from recipes.common.options import recipe_options
from recipes.common.written import written_sets
from recipes.weights.corruptions import corrupted

MAX_WORDS = 30
AGAIN = 0.3  # of the labels that a judge has already seen


def from_written_sets(count, rng):
    """True pairs as free as a large model's, and half as many with one fault put in."""
    sets = [row for rows in written_sets().values() for row in rows]
    sets = rng.sample([row for row in sets if row[0].count(" ") < MAX_WORDS], count)
    for number, (source, *targets) in enumerate(sets):
        target = rng.choice(targets)
        spoilt = corrupted(target, rng) if number % 3 == 0 else None
        yield Labelled(source, *spoilt) if spoilt else Labelled(source, target, "good")


def calibrate(model):
    """Platt's scaling of each output, on the int8 judge and the dev labels."""
    dev = labelled("dev")
    logits = ModelFolder(model).judge().logits([row[:2] for row in dev])
    labels = np.array([row.label for row in dev])
    fits = [
        LogisticRegression().fit(logits[known, column, None], labels[known] == name)
        for column, name, known in (
            (0, "changed", labels != ""),
            (1, "broken", labels != "changed"),
        )
    ]
    calibration = [[x.coef_.item() for x in fits], [x.intercept_.item() for x in fits]]
    save_file(load_file(model / JUDGE), model / JUDGE, {"calibration": json.dumps(calibration)})


def main() -> None:
    options = recipe_options(__doc__)
    options.add_argument("--written", type=int, default=2500, help="examples from the written sets")
    options.add_argument("--passes", type=float, default=2.6)
    options.add_argument("--start", type=Path, help="a judge to go on from")
    options.add_argument("--seen", nargs="*", default=[], help="checkpoints that it learned from")
    args = options.parse_args()
    rng = random.Random(1)
    rows = [x for x in labelled("train") if x.checkpoint not in args.seen or rng.random() < AGAIN]
    examples, dev = (
        [Labelled(x.source, x.candidate, x.label) for x in own] for own in (rows, labelled("dev"))
    )
    task = JudgeTask([*examples, *from_written_sets(args.written, rng)], dev)
    if args.start:
        task.start_from(args.start)
    steps = round(args.passes * len(task.batches.epoch()))
    # It ranks best at the end, though its loss, before calibration, is lower midway.
    schedule = Schedule(steps, 4e-4, 20, score_every=steps)
    train(task, schedule, args.work / "judge", lambda: task.export(args.model / JUDGE))
    calibrate(args.model)


if __name__ == "__main__":
    main()
