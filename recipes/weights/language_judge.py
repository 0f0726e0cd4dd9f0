"""A backbone model's judge: draw candidates for readers, or fit its weights to their labels.

`draw` writes WORK/unlabelled-LANGUAGE.tsv from the held-out written sets. With a label added to
each line, that becomes data/labelled/LANGUAGE/part-*.tsv, which `fit` reads.
"""

import json
import random
from collections import defaultdict

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict

from parashape import Request
from parashape._generators.backbone.checks import signals
from parashape._pipeline.checking import checked
from parashape._pipeline.model import open_model
from parashape._pipeline.plan import parsed, planned
from parashape._runtime.manifest import MANIFEST
from parashape._text.words import tidy
from recipes.common.labelled import Row
from recipes.common.options import recipe_options
from recipes.common.written import OWN_DATA, rows, written_sets

SOURCES, EACH = 190, 4


def requests(grammar, rng):
    """An exemplar is a training sentence with the main change that the source's own set made."""
    exemplars = defaultdict(list)
    for source, *targets in (x for own in written_sets(False, grammar.code).values() for x in own):
        for target in targets:
            exemplars[grammar.changes_made(source, target)[:1]].append(target)
    for row in (x for own in written_sets(True, grammar.code).values() for x in own):
        for source, target in (row[:2], row[-1::-2][:2]):
            alike = exemplars[grammar.changes_made(source, target)[:1]]
            yield Request(source, like=rng.choice(alike) if alike and rng.random() < 0.8 else None)


def draw(model, grammar, work):
    rng = random.Random(0)
    asked = list(requests(grammar, rng))
    plans = [planned(x, model.generator) for x in rng.sample(asked, min(SOURCES, len(asked)))]
    tasks = [task for plan in parsed(plans, model) for task in plan.tasks]
    written = dict(zip(tasks, model.generator.generate(tasks, 0), strict=True))
    with (work / f"unlabelled-{grammar.code}.tsv").open("w", encoding="utf-8") as out:
        for task, pool in checked({task: [] for task in tasks}, written, model).items():
            for x in [x for x in pool if not x.failed][:EACH]:
                texts = (task.source.masked.restore(y) for y in (task.source.text, x.text))
                print(
                    *texts, model.generator.fingerprint(), f"{x.likelihood:.3f}", sep="\t", file=out
                )


def fit(model, grammar, folder):
    found = [Row(*x) for f in OWN_DATA.glob(f"labelled/{grammar.code}/part-*") for x in rows(f)]
    named = signals(model.generator.writer(), [(grammar, *map(tidy, x[:2])) for x in found])
    inputs, sound = np.array([[*x.values()] for x in named]), [not x.is_fault for x in found]
    regression = LogisticRegression(fit_intercept=False, C=10)
    held_out = cross_val_predict(
        regression, inputs, sound, groups=[x.source for x in found], cv=GroupKFold(),
        method="predict_proba",
    )  # fmt: skip
    print(f"{len(found)} labels, {1 - np.mean(sound):.0%} faults")
    print(f"AUC, cross-validated by source: {roc_auc_score(sound, held_out[:, 1]):.3f}")
    manifest = json.loads((folder / MANIFEST).read_bytes())
    weights = regression.fit(inputs, sound).coef_[0].round(3).tolist()
    manifest["judge"]["weights"] = dict(zip(named[0], weights, strict=True))
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")


def main() -> None:
    options = recipe_options(__doc__)
    options.add_argument("step", choices=["draw", "fit"])
    args = options.parse_args()
    model = open_model(args.model)
    grammar = model.generator.grammar(model.generator.languages[0])
    if args.step == "draw":
        draw(model, grammar, args.work)
    else:
        fit(model, grammar, args.model)


if __name__ == "__main__":
    main()
