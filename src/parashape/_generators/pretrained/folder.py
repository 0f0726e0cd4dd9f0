"""An English model's folder: a manifest, the weights that training changed, and a model card."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from parashape._checks.entailment import Entailment, convert_entailment
from parashape._checks.judge import Judge, convert_judge
from parashape._generators.pretrained.bart import Bart, convert_generator
from parashape._records import ParashapeError
from parashape._runtime.engine import DEFAULT_ENGINE, Engine
from parashape._runtime.hub import HubModel
from parashape._runtime.manifest import MANIFEST, model_path, read_manifest, reading
from parashape._runtime.parts import ADAPTER, Part, PartsFolder
from parashape._syntax.parser import Parser, convert_parser

PARSER, JUDGE = "parser.safetensors", "judge.safetensors"
BANK = "shapes.json"
Bank = TypeVar("Bank")
_PARTS: dict[str, tuple[str | None, Callable[..., None]]] = {  # our weights, and the converter
    "generator": (ADAPTER, convert_generator),
    "parser": (PARSER, convert_parser),
    "judge": (JUDGE, convert_judge),
    "entailment": (None, convert_entailment),  # format 1 has this in place of the judge
}


class ModelFolder(PartsFolder):
    def __init__(self, path: str | Path | None = None, engine: Engine = DEFAULT_ENGINE) -> None:
        manifest = read_manifest(folder := model_path(path))
        if kind := {"bilingual", "backbone"} & {manifest.get("generator")}:
            raise ParashapeError(f"{path} is a {kind.pop()} model: it has no parser.")
        with reading(folder / MANIFEST):
            names = ["parser", "generator", "entailment" if manifest["format"] == 1 else "judge"]
            parts = {x: Part(HubModel(**manifest["builds_on"][x]), *_PARTS[x]) for x in names}
        super().__init__(folder, engine, parts)

    def parser(self) -> Parser:
        return self._loaded("parser", partial(Parser, self.path / PARSER))

    def generator(self) -> Bart:
        return self._loaded("generator", Bart)

    def entailment(self) -> Entailment:
        return self._loaded("entailment", Entailment)

    def judge(self) -> Judge:
        return self._loaded("judge", partial(Judge, self.path / JUDGE))

    def bank(self, kind: Callable[[Any], Bank]) -> Bank:
        with reading(self.path / BANK):
            return kind(json.loads((self.path / BANK).read_bytes()))
