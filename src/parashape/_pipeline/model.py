"""Opening a model folder. Its manifest names the kind of generator."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from parashape._generators.protocol import Model
from parashape._generators.shipped import together
from parashape._records import ParashapeError
from parashape._runtime.engine import DEFAULT_ENGINE, Engine
from parashape._runtime.manifest import MANIFEST, SHIPPED, model_path, read_manifest, reading

# Each module has `load(path, manifest, engine)`, and libraries that the others need not import.
KINDS = {
    "pretrained": "parashape._generators.pretrained.generator",
    "backbone": "parashape._generators.backbone.generator",
    "bilingual": "parashape._generators.bilingual.generator",
}


def open_model(model: str | Path | None, engine: Engine = DEFAULT_ENGINE) -> Model:
    if model is None and engine.endpoint is None:
        return together({code: _opened(path, engine) for code, path in SHIPPED.items()})
    opened = _opened(model_path(model), engine)
    if engine.endpoint is None:
        return opened
    if not find_spec("openai"):
        raise ParashapeError(
            'an endpoint needs openai. In Parashape\'s checkout, run: pip install ".[chat]"'
        )
    from parashape._generators.endpoint import with_endpoint

    return with_endpoint(opened, engine)


def _opened(path: Path, engine: Engine) -> Model:
    manifest = read_manifest(path)
    with reading(path / MANIFEST):
        return import_module(KINDS[manifest["generator"]]).load(path, manifest, engine)
