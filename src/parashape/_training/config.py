"""Settings from a user's TOML file and flags, checked before anything runs."""

import difflib
import tomllib
from collections.abc import Collection
from dataclasses import fields
from pathlib import Path
from typing import Any

from parashape._generators.bilingual.settings import PARTS, Settings
from parashape._io.source import read_source
from parashape._records import ParashapeError

_FIELDS = {field.name: field for field in fields(Settings)}


def read_overrides(path: Path | None, **flags: Any) -> dict[str, Any]:
    """A flag that was given wins over the file."""
    try:
        written = tomllib.loads(read_source(path).text) if path else {}
    except tomllib.TOMLDecodeError as error:
        raise ParashapeError(
            f"{path} is not TOML ({error}). Write lines like: steps = 5000"
        ) from None
    overrides = {}
    for key, value in written.items():
        name = key.lower().replace("-", "_")
        if isinstance(value, dict):
            raise ParashapeError(f"{path}: remove the [{key}] heading. Settings stand under none.")
        if name not in _FIELDS:
            close = difflib.get_close_matches(name, _FIELDS, 1)
            advice = f"Did you mean {close[0]}?" if close else f"There are: {', '.join(_FIELDS)}."
            raise ParashapeError(f"{path}: {key} is no setting. {advice}")
        if name in overrides:
            raise ParashapeError(f"{path} sets {name} twice.")
        overrides[name] = value
    overrides |= {name: value for name, value in flags.items() if value is not None}
    return {name: _checked(name, value) for name, value in overrides.items()}


def require_among(
    overrides: dict[str, Any], allowed: Collection[str], job: str = "fine-tuning this model"
) -> None:
    if fixed := [name for name in overrides if name not in allowed]:
        raise ParashapeError(f"{job} can't change {fixed[0]}. It can change: {', '.join(allowed)}.")


def _checked(name: str, value: Any) -> Any:
    field = _FIELDS[name]
    if name == "without":
        parts = {str(x).lower() for x in (value if isinstance(value, list) else [value])}
        if not parts <= set(PARTS):
            raise ParashapeError(f"without takes any of {', '.join(PARTS)}; not {value!r}.")
        return tuple(part for part in PARTS if part in parts)
    if field.type is bool:
        if type(value) is not bool:
            raise ParashapeError(f"{name} must be true or false, not {value!r}.")
        return value
    (low, high), is_whole = field.metadata["range"], field.type is int
    if type(value) not in (int, float) or not low <= value <= high or (is_whole and value % 1):
        kind = "a whole number" if is_whole else "a number"
        raise ParashapeError(f"{name} must be {kind} from {low:,} to {high:,}, not {value!r}.")
    return int(value) if is_whole else float(value)
