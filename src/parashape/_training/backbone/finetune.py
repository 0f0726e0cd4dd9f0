"""Fine-tuning a backbone model's adapter on a user's paraphrase pairs."""

import random
from functools import partial
from pathlib import Path
from typing import Any

from parashape._generators.backbone.folder import BackboneFolder
from parashape._io.corpus import Corpus
from parashape._lang.identify import clear_language, likeliest_language
from parashape._records import ParashapeError
from parashape._runtime.parts import ADAPTER
from parashape._training.backbone.examples import bank_of, make_examples
from parashape._training.backbone.export import export
from parashape._training.backbone.source import kept_in
from parashape._training.backbone.task import BackboneTask
from parashape._training.checkpoint import settings_in
from parashape._training.config import require_among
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
from parashape._training.starting_point import keep_starting_point, starting_point

DEFAULTS: dict[str, Any] = {"learning_rate": 3e-4, "dev_pairs": 100, "save_every": 20, "seed": 0}
EPOCHS = 2


def finetune_backbone(
    corpus: Corpus,
    model: Path,
    language: str | None,
    overrides: dict[str, Any],
    out: Path,
    resume: bool,
) -> None:
    require_among(overrides, TUNABLE)
    settings, run = DEFAULTS | overrides, RunFolder(out, resume)
    folder = BackboneFolder(starting_point(run, model))
    identity = {"model": folder.fingerprint(), "corpus": corpus.digest(), "language": language}
    run.check_settings(overrides | identity)
    pairs, dev = paraphrase_pairs(corpus, settings["dev_pairs"])
    sides = [" ".join(side) for side in zip(*pairs[:200], strict=True)]
    language = language or likeliest_language(sides[1], [*folder.grammars])
    if other := clear_language(sides[0], language) or clear_language(sides[1], language):
        raise ParashapeError(
            f'a side of the pairs reads as "{other}", and both must be in "{language}". '
            "To learn from translations, use `parashape train`."
        )
    say(counted(corpus, len(pairs), len(dev)))
    grammar, rng = folder.grammars[language], random.Random(settings["seed"])
    task = BackboneTask(
        folder.base,
        folder.alphabet,
        list(make_examples(grammar, pairs, rng)),
        list(make_examples(grammar, dev, rng)),
    )
    task.start_from(folder.path / ADAPTER)
    before = settings_in(run.work / LATEST)
    steps = (settings | before).get("steps", default_steps(EPOCHS * len(task.batches.epoch())))
    facts = {"corpus": [x.name for x in corpus.paths], "pairs": len(pairs), "steps": steps}
    # A few pairs must not push out what the model knew of other sentences.
    bank = bank_of(grammar, pairs)
    bank |= dict([*folder.known["changes"][language].items()][len(bank) :]) | bank
    known = folder.known | {"changes": folder.known["changes"] | {language: bank}}
    manifest, card = folder.manifest | {"training": facts}, card_after(folder.path, facts)
    with run.claimed():
        keep_starting_point(run, folder.path)
        if run.is_mine:
            kept_in(out, folder.base)
        publish = partial(export, task, known, manifest, card, out)
        train(task, schedule_for(steps, settings), run.work, publish)
