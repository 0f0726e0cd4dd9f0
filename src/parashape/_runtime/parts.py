"""A model folder whose parts each add trained weights to a public model, and are converted."""

import hashlib
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from safetensors import safe_open

from parashape._records import ParashapeError
from parashape._runtime.cache import cache_root, entry_name, opened
from parashape._runtime.engine import Engine
from parashape._runtime.hub import HubModel
from parashape._runtime.manifest import MANIFEST, reading

CONVERTED = "converted"  # present in a folder that `parashape download` wrote
ADAPTER = "adapter.safetensors"
T = TypeVar("T")


class Part(NamedTuple):
    base: HubModel
    trained: str | None  # the file of our weights
    convert: Callable[..., None]  # given the base, that file if there is one, and an empty folder


class PartsFolder:
    """A subclass has a method for each part, of the same name, that loads it."""

    def __init__(self, path: Path, engine: Engine, parts: dict[str, Part]) -> None:
        self.path, self._engine, self._parts = path, engine, parts

    def weight_files(self) -> list[str]:
        return sorted(part.trained for part in self._parts.values() if part.trained)

    def fingerprint(self) -> str:
        """A short hash of the trained weights."""
        weights = b"".join(self._weights(name).read_bytes() for name in self.weight_files())
        return hashlib.sha256(weights).hexdigest()[:8]

    def convert(self) -> list[Path]:
        for part in self._parts:
            getattr(self, part)()  # only loading shows that a part is whole
        return [self._place(part) for part in self._parts]

    def export(self, out: Path) -> None:
        """Write a copy that holds its converted models, and so needs no network and no cache."""
        if out.exists() and (not out.is_dir() or any(out.iterdir())):
            raise ParashapeError(f"{out} already exists. Name a new or an empty folder.")
        copies = {x: out / CONVERTED / x.name for x in self.convert()} | {self.path: out}
        copies |= {x: out / x.name for part in self._parts.values() if (x := part.base.folder)}
        for source, target in copies.items():
            target.mkdir(parents=True, exist_ok=True)
            for file in source.iterdir():
                if file.is_file() and file.name != MANIFEST:
                    shutil.copyfile(file, target / file.name)  # without its mode, which may be 0600
        shutil.copyfile(self.path / MANIFEST, out / MANIFEST)  # last: it marks the folder whole

    def _loaded(self, part: str, kind: Callable[[Path, Engine], T]) -> T:
        def load(converted: Path) -> T:
            with reading(converted):
                (converted / "config.json").stat()  # CTranslate2 would go on without it
                return kind(converted, self._engine)

        convert = partial(self._parts[part].convert, self._parts[part].base, *self._trained(part))
        place = self._place(part)
        return (
            load(place) if place.parent == self.path / CONVERTED else opened(place, convert, load)
        )

    def _place(self, part: str) -> Path:
        name = entry_name(part, self._parts[part].base.revision, *self._trained(part))
        bundled = self.path / CONVERTED / name
        return bundled if bundled.is_dir() else cache_root() / name

    def _trained(self, part: str) -> list[Path]:
        return [self._weights(file)] if (file := self._parts[part].trained) else []

    def _weights(self, name: str) -> Path:
        with reading(self.path / name), safe_open(self.path / name, "np"):
            return self.path / name
