"""The model that a fine-tuning run starts from, which must outlast an upgrade of the package."""

import json
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from parashape._generators.pretrained.folder import BANK, PARSER, ModelFolder
from parashape._generators.pretrained.shape_bank import BANK_DEPTH
from parashape._io.corpus import Pair
from parashape._runtime.files import write_whole
from parashape._runtime.manifest import CARD, ENGLISH, MANIFEST, SHIPPED, read_manifest
from parashape._syntax.shape import frontier
from parashape._training.run_folder import RunFolder

START = "start"  # in the run's folder: a copy of the shipped model that it began with
FIRST_RELEASE = "0d566ebb"  # the fingerprint of its English model
_ENTAILMENT = {
    "name": "cross-encoder/nli-MiniLM2-L6-H768",
    "revision": "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
}


def starting_point(run: RunFolder, model: Path) -> Path:
    is_kept = model in SHIPPED.values() and (run.work / START / MANIFEST).exists()
    return run.work / START if is_kept else model


def keep_starting_point(run: RunFolder, model: Path) -> None:
    if run.is_mine and model in SHIPPED.values():
        (run.work / START).mkdir(exist_ok=True)
        for file in sorted(model.iterdir(), key=lambda x: x.name == MANIFEST):
            write_whole(run.work / START / file.name, file.read_bytes())


def rebuilt_first_release(run: RunFolder, pairs: Iterable[Pair]) -> Path:
    """That release kept no copy. The adapter is in the checkpoint; this stands in for the rest."""
    start = run.work / START
    if not run.is_mine or (start / MANIFEST).exists():
        return start
    start.mkdir(exist_ok=True)
    is_exported = (run.out / MANIFEST).exists()
    shutil.copyfile((run.out if is_exported else ENGLISH) / PARSER, start / PARSER)
    write_whole(start / BANK, (run.out / BANK).read_bytes() if is_exported else _bank(pairs))
    write_whole(start / CARD, b"# The English model of format 1\n\nIts card was not kept.\n")
    manifest = read_manifest(ENGLISH)
    manifest.update(format=1, checks=["facts", "entailment"])
    manifest["builds_on"] |= {"entailment": _ENTAILMENT}
    del manifest["judge"], manifest["builds_on"]["judge"]
    write_whole(start / MANIFEST, json.dumps(manifest).encode())
    return start


def _bank(pairs: Iterable[Pair]) -> bytes:
    trees = ModelFolder().parser().parse([text for pair in pairs for text in pair])
    shapes = [" ".join(frontier(tree, BANK_DEPTH)) for tree in trees]
    moves: dict[str, Counter[str]] = defaultdict(Counter)
    for source, target in zip(shapes[::2], shapes[1::2], strict=True):
        moves[source][target] += 1
    return json.dumps(moves).encode()
