"""A backbone model's folder: a manifest, an adapter, what it knows of each language, and a card."""

import json
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from parashape._generators.backbone.writer import Writer, convert_backbone
from parashape._lang import grammar_of
from parashape._lang.grammar import Grammar
from parashape._lang.proposals import ChangeBank
from parashape._runtime.engine import DEFAULT_ENGINE, Engine
from parashape._runtime.hub import HubModel
from parashape._runtime.manifest import MANIFEST, read_manifest, reading
from parashape._runtime.parts import ADAPTER, Part, PartsFolder

LANGUAGES = "languages.json"  # the alphabet; and each language's commonest words and changes
BACKBONE = "backbone"  # a copy of one that came from a folder


class BackboneFolder(PartsFolder):
    def __init__(self, path: Path, engine: Engine = DEFAULT_ENGINE) -> None:
        self.manifest = read_manifest(path)
        with reading(path / MANIFEST):
            named = self.manifest["builds_on"]["generator"]
            own = path / BACKBONE if named.get("copied") else None
            self.base = HubModel(named["name"], named["revision"], own)
        super().__init__(path, engine, {"generator": Part(self.base, ADAPTER, convert_backbone)})

    def generator(self) -> Writer:
        return self._loaded("generator", partial(Writer, self.alphabet))

    @cached_property
    def known(self) -> dict[str, Any]:
        with reading(self.path / LANGUAGES):
            return json.loads((self.path / LANGUAGES).read_bytes())

    @cached_property
    def alphabet(self) -> frozenset[str]:
        with reading(self.path / LANGUAGES):
            return frozenset(self.known["alphabet"])

    @cached_property
    def grammars(self) -> dict[str, Grammar]:
        with reading(self.path / LANGUAGES):
            return {x: grammar_of(x, words) for x, words in self.known["words"].items()}

    @cached_property
    def banks(self) -> dict[str, ChangeBank]:
        with reading(self.path / LANGUAGES):
            return {x: ChangeBank(moves) for x, moves in self.known["changes"].items()}
