"""A model folder's manifest: its format version, and what kind of model it holds."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from safetensors import SafetensorError

from parashape._records import DamagedModelError, ParashapeError

FORMAT = 2
MANIFEST, CARD = "manifest.json", "README.md"
SHIPPED = {
    code: Path(__file__).parent.parent / "models" / name
    for code, name in (("en", "english"), ("de", "german"), ("fr", "french"))
}
ENGLISH = SHIPPED["en"]


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turns any failure to read a model's file into advice."""
    try:
        yield
    except ParashapeError:
        raise
    except (
        OSError, ValueError, LookupError, TypeError, AttributeError, RuntimeError, SafetensorError,
    ) as error:  # fmt: skip
        if str(error).startswith("CUDA"):  # such as a GPU's memory being full: the files are sound
            raise ParashapeError(f"{error}. Use --device cpu (device=).") from error
        raise DamagedModelError(
            f"{path} is missing or damaged ({type(error).__name__}). "
            "Copy or install the model again."
        ) from error


def model_path(model: str | Path | None) -> Path:
    return ENGLISH if model is None else Path(model).expanduser().absolute()


def read_manifest(folder: Path) -> dict[str, Any]:
    if not (folder / MANIFEST).is_file():
        raise ParashapeError(
            f"{folder} is not a model folder: it has no {MANIFEST}. Name no model to use the "
            "shipped ones, or a folder that `parashape train`, `finetune` or `download` wrote."
        )
    with reading(folder / MANIFEST):
        manifest = json.loads((folder / MANIFEST).read_bytes())
        version = int(manifest["format"])
    if version > FORMAT:
        raise ParashapeError(
            f"{folder} has format {version}, and this Parashape reads up to {FORMAT}. Upgrade it."
        )
    return manifest
