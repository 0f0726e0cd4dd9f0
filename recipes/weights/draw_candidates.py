"""Draw a model's candidates for readers to label: WORK/unlabelled-NAME.tsv.

They are taken before the judge, from all through the beam, and only the exact checks drop any.
"""

import random
from dataclasses import replace

from tqdm import trange

from parashape import Request
from parashape._lang.en.forms.definitions import fits
from parashape._lang.en.forms.names import FORMS
from parashape._pipeline.checking import checked
from parashape._pipeline.model import open_model
from parashape._pipeline.plan import parsed, planned
from recipes.common.options import recipe_options
from recipes.common.written import OWN_DATA, rows, written_sets

BATCH = 64


def with_control(plan, model, exemplars, rng):
    """Most requests have no control. The rest have an exemplar, or a form that fits."""
    chance = rng.random()
    if chance < 0.7 or not plan.tasks:
        return plan
    forms = [form for form in FORMS if fits(form, plan.tasks[0].source.tree)]
    control = (
        {"form": rng.choice(forms)} if forms and chance > 0.85 else {"like": rng.choice(exemplars)}
    )
    return planned(replace(plan.request, **control), model.generator)


def main() -> None:
    options = recipe_options(__doc__)
    options.add_argument("name", help="of the checkpoint")
    options.add_argument("--sources", type=int, default=600, help="of those with no label yet")
    options.add_argument("--each", type=int, default=5, help="candidates for a source")
    args = options.parse_args()
    rng, model = random.Random(args.name), open_model(args.model)
    model = replace(model, checks=[check for check in model.checks if not check.reads_parse])
    sources = [row[1] for row in rows(OWN_DATA / "labelled/sources.tsv")]
    done = {row[0] for path in OWN_DATA.glob("labelled/part-*.tsv") for row in rows(path)}
    sources = [x for x in rng.sample(sources, len(sources)) if x not in done][: args.sources]
    exemplars = [text for row in written_sets()["alternations"] for text in row]
    with (args.work / f"unlabelled-{args.name}.tsv").open("w", encoding="utf-8") as out:
        for start in trange(0, len(sources), BATCH, disable=None):
            plans = [planned(Request(x), model.generator) for x in sources[start : start + BATCH]]
            plans = [with_control(x, model, exemplars, rng) for x in parsed(plans, model)]
            pools = {task: [] for plan in parsed(plans, model) for task in plan.tasks}
            second = [task for task in pools if rng.random() < 0.15]
            for number, tasks in enumerate(([x for x in pools if x not in second], second)):
                written = model.generator.generate(tasks, number)
                pools = checked(pools, dict(zip(tasks, written, strict=True)), model)
            for task, pool in pools.items():
                passed = [x for x in pool if not x.failed]
                for x in rng.sample(passed, min(args.each, len(passed))):
                    print(
                        task.source.text,
                        x.text,
                        args.name,
                        f"{x.likelihood:.3f}",
                        sep="\t",
                        file=out,
                    )


if __name__ == "__main__":
    main()
