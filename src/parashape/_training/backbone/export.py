"""Writing a backbone model's folder."""

import json
from pathlib import Path
from typing import Any

from parashape._generators.backbone.folder import LANGUAGES
from parashape._runtime.files import write_whole
from parashape._runtime.hub import HubModel
from parashape._runtime.manifest import CARD, FORMAT, MANIFEST
from parashape._runtime.parts import ADAPTER
from parashape._training.backbone.task import BackboneTask

# Fitted to labelled German candidates. In another language they are a guess.
JUDGE = {
    "weights": {
        "forward": 2.371,
        "least forward": -0.112,
        "backward": 1.515,
        "least backward": 0.116,
        "constant": 1.375,
    },
    "least": 0.5,
}


def manifest_of(base: HubModel, languages: list[str]) -> dict[str, Any]:
    copied = {"copied": True} if base.folder else {}
    return {
        "format": FORMAT,
        "generator": "backbone",
        "languages": languages,
        "controls": ["like"],
        "builds_on": {"generator": {"name": base.name, "revision": base.revision} | copied},
        "judge": JUDGE,
    }


def export(
    task: BackboneTask, known: dict[str, Any], manifest: dict[str, Any], card: str, out: Path
) -> None:
    task.export(out / ADAPTER)
    write_whole(out / LANGUAGES, json.dumps(known, ensure_ascii=False).encode())
    write_whole(out / CARD, card.encode())
    write_whole(out / MANIFEST, json.dumps(manifest, indent=2).encode())  # last: it marks it whole
