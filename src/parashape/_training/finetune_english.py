"""Fine-tuning the English model's adapter on a user's pairs."""

import json
import random
from functools import partial
from pathlib import Path
from typing import Any

from parashape._generators.pretrained.folder import ADAPTER, BANK, ModelFolder
from parashape._generators.pretrained.prompt import CONTROLS
from parashape._io.corpus import Corpus
from parashape._records import ParashapeError
from parashape._runtime.files import write_whole
from parashape._runtime.manifest import CARD, ENGLISH, MANIFEST, read_manifest
from parashape._training import checkpoint
from parashape._training.adapter import AdapterTask
from parashape._training.bilingual.inspection import side_languages
from parashape._training.config import require_among
from parashape._training.examples import Pair, frontier_examples, make_examples
from parashape._training.finetuning import (
    TUNABLE,
    card_after,
    default_steps,
    paraphrase_pairs,
    schedule_for,
)
from parashape._training.loop import LATEST, train
from parashape._training.monitor import say
from parashape._training.run_folder import RunFolder
from parashape._training.split import counted
from parashape._training.starting_point import (
    FIRST_RELEASE,
    keep_starting_point,
    rebuilt_first_release,
    starting_point,
)

EXAMPLES_A_STEP = 30  # about
EPOCHS = 2
DEFAULTS: dict[str, Any] = {"learning_rate": 2e-4, "dev_pairs": 200, "save_every": 20, "seed": 0}


def finetune_english(
    corpus: Corpus, model: Path, overrides: dict[str, Any], out: Path, resume: bool
) -> None:
    require_among(overrides, TUNABLE)
    run = RunFolder(out, resume)
    before = checkpoint.settings_in(run.work / LATEST)
    is_first_release = model == ENGLISH and run.setting("model") == FIRST_RELEASE
    model = starting_point(run, model)
    fingerprint = FIRST_RELEASE if is_first_release else ModelFolder(model).fingerprint()
    identity = overrides | {"model": fingerprint, "corpus": corpus.digest()}
    run.check_settings(identity)
    settings = DEFAULTS | overrides
    fitting, dev_rows = paraphrase_pairs(corpus, settings["dev_pairs"])
    if (found := side_languages(fitting)) != ["en", "en"]:
        raise ParashapeError(
            f"the pairs' sides read as {found[0]} and {found[1]}, and this model writes English. "
            "To learn from translations, use `parashape train`."
        )
    say(counted(corpus, len(fitting), len(dev_rows)))
    if is_first_release and before:
        model = rebuilt_first_release(run, fitting)
    elif is_first_release:  # it has learned nothing yet
        run.restart(identity | {"model": ModelFolder(model).fingerprint()})
    parser, rng = ModelFolder(model).parser(), random.Random(settings["seed"])
    texts = list({text: None for row in fitting + dev_rows for text in row})
    trees = dict(zip(texts, parser.parse(texts), strict=True))
    pairs, dev = ([Pair(a, b, trees[a], trees[b]) for a, b in x] for x in (fitting, dev_rows))
    is_old = read_manifest(model)["format"] == 1
    make = frontier_examples if is_old else make_examples
    # Each pass gives a pair another kind of control.
    examples = [example for _ in range(EPOCHS) for example in make(pairs, rng)]
    task = AdapterTask(examples, list(make(dev, rng)), [], [] if is_old else CONTROLS)
    if not before:
        task.start_from(model / ADAPTER)
    task.fixed = {name: before[name] for name in task.settings()} if before else None
    steps = (settings | before).get("steps", default_steps(len(examples) // EXAMPLES_A_STEP))
    facts = {"corpus": [x.name for x in corpus.paths], "pairs": len(pairs), "steps": steps}
    with run.claimed():
        keep_starting_point(run, model)
        train(
            task, schedule_for(steps, settings), run.work, partial(_export, task, model, facts, out)
        )


def _export(task: AdapterTask, model: Path, facts: dict[str, Any], out: Path) -> None:
    task.export(out / ADAPTER)
    for name in {*ModelFolder(model).weight_files(), BANK} - {ADAPTER}:
        write_whole(out / name, (model / name).read_bytes())
    write_whole(out / CARD, card_after(model, facts).encode())
    manifest = read_manifest(model) | {"training": facts}
    write_whole(
        out / MANIFEST, json.dumps(manifest, indent=2).encode()
    )  # last: it marks the folder whole
