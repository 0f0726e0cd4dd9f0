"""`parashape train --backbone`: translation under exemplars, and then the cycle."""

import json
import random
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

from parashape._generators.backbone.folder import BackboneFolder
from parashape._io.corpus import Corpus, Pair
from parashape._lang import grammar_of
from parashape._lang.grammar import Grammar, words_of
from parashape._runtime.files import write_whole
from parashape._runtime.parts import ADAPTER
from parashape._training.backbone.cycle import own_pairs, pivots
from parashape._training.backbone.examples import Example, bank_of, make_examples
from parashape._training.backbone.export import export, manifest_of
from parashape._training.backbone.source import alphabet_for, check_weights, find_backbone, kept_in
from parashape._training.backbone.task import BackboneTask
from parashape._training.bilingual.inspection import check_alignment, check_languages
from parashape._training.config import require_among
from parashape._training.finetuning import TUNABLE, schedule_for
from parashape._training.loop import train
from parashape._training.monitor import say
from parashape._training.run_folder import RunFolder
from parashape._training.split import counted, require_enough, split

DEFAULTS: dict[str, Any] = {
    "steps": 3000, "learning_rate": 6e-4, "dev_pairs": 100, "save_every": 50, "seed": 0,
    "cycle_start": 0.5, "check_corpus": True,
}  # fmt: skip
LEAST_PAIRS, MAX_PAIRS = 100, 300_000
EXAMPLES_A_STEP = 20  # about
WORDS = range(4, 31)  # a shorter sentence has no structure to change
COMMON_WORDS = 60
CYCLE = "cycle.json"


def train_backbone(
    corpus: Corpus,
    languages: Sequence[str],
    written: list[str],
    name: str,
    overrides: dict[str, Any],
    out: Path,
    resume: bool,
) -> None:
    """It learns to write the languages in `written`."""
    require_among(overrides, [*TUNABLE, "cycle_start", "check_corpus"], "training on a backbone")
    settings, run = DEFAULTS | overrides, RunFolder(out, resume)
    base = find_backbone(name, run.setting("backbone"))
    identity = {"backbone": [base.name, base.revision], "languages": [languages, written]}
    run.check_settings(settings | identity | {"corpus": corpus.digest()})
    data = split(corpus, settings["dev_pairs"], MAX_PAIRS, LEAST_PAIRS)
    sides = dict(zip(languages, zip(*data.sample[:20_000], strict=True), strict=True))
    for part in corpus.parts * settings["check_corpus"]:
        check_languages(part, languages)
        check_alignment(part)
    alphabet = alphabet_for(base, sides)
    check_weights(base)
    common = {x: _commonest(sides[x]) for x in written}
    grammars = [grammar_of(code, words) for code, words in common.items()]
    rows = {g: _towards(data.sample, languages.index(g.code)) for g in grammars}
    require_enough(min(map(len, rows.values())), LEAST_PAIRS // 2, corpus)
    say(counted(corpus, len(data.sample), len(data.dev)))

    rng, steps = random.Random(settings["seed"]), settings["steps"]
    first = max(1, round(steps * settings["cycle_start"]))
    held_out = {g: _towards(data.dev, languages.index(g.code)) or rows[g][-1:] for g in grammars}
    dev = [x for g in grammars for x in make_examples(g, held_out[g], rng, translated=True)]
    same = {g: list(islice(pivots(g, rows[g]), steps * EXAMPLES_A_STEP)) for g in grammars}
    facts = {"corpus": [x.name for x in corpus.paths], "pairs": len(data.sample), "steps": steps}
    card = (
        f"# A Parashape model for {' and '.join(written)}\n\nAn adapter on {base.name}, "
        f"trained for {steps:,} steps on translations from {', '.join(facts['corpus'])}. "
        "Read its outputs before you rely on them.\n"
    )

    def learn(stage: str, count: int, translations: dict[Grammar, list[Pair]]) -> None:
        examples = [x for g in grammars for x in _mixed(g, translations[g], same[g], rng)]
        task = BackboneTask(base, alphabet, examples, dev)
        if stage == "cycle":
            task.start_from(run.work / ADAPTER)
        # With no same-language pair, any sentence's shape may be proposed for any other.
        moves = {g: same[g] or _unrelated(rows[g][:1000]) for g in grammars}
        known = {"alphabet": alphabet, "words": common}
        known["changes"] = {g.code: bank_of(g, moves[g]) for g in grammars}
        manifest = manifest_of(base, written) | {"training": facts}
        publish = partial(export, task, known, manifest, card, out)
        train(task, schedule_for(count, settings), run.work / stage, publish)
        if stage != "cycle" and run.is_mine:
            task.export(run.work / ADAPTER)

    with run.claimed():
        base = kept_in(out, base) if run.is_mine else base
        each = EXAMPLES_A_STEP // len(grammars)
        learn("translation", first, {g: _varied(g, rows[g], first * each) for g in grammars})
        if steps > first:
            fresh = {g: rows[g][::-1][: (steps - first) * each] for g in grammars}
            for grammar, pairs in zip(grammars, _cycled(run, fresh, settings["seed"]), strict=True):
                say(f"{grammar.code}: {len(pairs):,} of its own translations pass the check")
                same[grammar] += [x for a, b in pairs for x in ((a, b), (b, a))]
            learn("cycle", steps - first, {g: x[: len(x) // 3 + 1] for g, x in fresh.items()})


def _cycled(run: RunFolder, translations: dict[Grammar, list[Pair]], seed: int) -> list[list[Pair]]:
    """They are stored, as another processor would write others."""
    if run.is_mine and not (run.work / CYCLE).exists():
        writer, rng = BackboneFolder(run.out).generator(), random.Random(seed)
        made = [list(own_pairs(writer, g, pairs, rng)) for g, pairs in translations.items()]
        write_whole(run.work / CYCLE, json.dumps(made).encode())
    run.wait_for_first()
    return json.loads((run.work / CYCLE).read_bytes())


def _mixed(
    grammar: Grammar, translations: list[Pair], same: list[Pair], rng: random.Random
) -> list[Example]:
    """The content comes from either language. The latest same-language pairs are the cycle's."""
    return [
        *make_examples(grammar, translations, rng, translated=True),
        *make_examples(grammar, same[-2 * len(translations) :], rng),
    ]


def _varied(grammar: Grammar, pairs: list[Pair], count: int) -> list[Pair]:
    """Most sentences have no marked construction, so each kind is taken in turn."""
    seen = Counter[tuple[str, ...]]()

    def turn(pair: Pair) -> int:
        seen[kind := grammar.constructions(pair[1])[:1]] += 1
        return seen[kind]

    return sorted(pairs[: 10 * count], key=turn)[:count]


def _towards(pairs: list[Pair], side: int) -> list[Pair]:
    return [(x[1 - side], x[side]) for x in pairs if all(len(words_of(y)) in WORDS for y in x)]


def _unrelated(pairs: list[Pair]) -> list[Pair]:
    return [(a[1], b[1]) for a, b in pairwise(pairs)]


def _commonest(texts: Sequence[str]) -> list[str]:
    """Names aside."""
    counts = Counter(word for text in texts for word in words_of(text) if word.islower())
    return [word for word, _ in counts.most_common(COMMON_WORDS)]
