"""Finding the backbone that a user names, and refusing one that can't serve."""

import hashlib
import json
import shutil
import string
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from huggingface_hub import hf_hub_download
from safetensors import safe_open

from parashape._generators.backbone.folder import BACKBONE
from parashape._generators.backbone.spelling import respelled
from parashape._records import ParashapeError
from parashape._runtime.hub import HubModel, load_tokenizer
from parashape._runtime.manifest import reading

FILES = ("config.json", "tokenizer.json", "model.safetensors")
FAMILIES = ("t5", "mt5", "bart")
MAX_UNKNOWN = 0.02  # of the tokens


def find_backbone(name: str, before: list[str] | None = None) -> HubModel:
    """A folder; or a model on the hub, at today's revision or that which a resumed run had."""
    if (folder := Path(name).expanduser()).is_dir():
        base = _in_folder(folder)
    elif before and before[0] == name:
        base = HubModel(name, before[1])
    else:
        try:
            base = HubModel(name, Path(hf_hub_download(name, FILES[0])).parent.name)
        except Exception as error:  # its HTTP client's errors share no base with its own
            raise ParashapeError(
                f"the backbone {name} is no folder, and huggingface.co did not give it "
                f"({type(error).__name__}). Check the name, such as google-t5/t5-small."
            ) from error
    with reading(config := base.file(FILES[0])):
        family = json.loads(config.read_bytes()).get("model_type")
    if family not in FAMILIES:
        raise ParashapeError(
            f"{name} is of the family {family}. A backbone is one of: {', '.join(FAMILIES)}."
        )
    return base


def check_weights(base: HubModel) -> None:
    with safe_open(base.file(FILES[2]), "np") as file:
        if any(file.get_slice(name).get_dtype() == "BF16" for name in file.keys()):  # noqa: SIM118
            raise ParashapeError(f"{base.name} is stored in bfloat16. Save it in float32.")


def alphabet_for(base: HubModel, sides: Mapping[str, Sequence[str]]) -> str:
    """The characters that its tokenizer reads back. It must be able to spell each language."""
    with reading(path := base.file(FILES[1])):
        tokenizer = load_tokenizer(path)
    wanted = {*string.printable, *map(chr, [*range(0xA1, 0x180), *range(0x2010, 0x2027)]), "€"}
    wanted.update(*(text for texts in sides.values() for text in texts))
    alphabet = {x for x in wanted if tokenizer.decode(tokenizer.encode(f"a{x}").ids) == f"a{x}"}
    unknown = tokenizer.token_to_id("<unk>")
    for language, texts in sides.items():
        rows = (tokenizer.encode(respelled(x, alphabet), add_special_tokens=False) for x in texts)
        ids = [token for row in rows for token in row.ids]
        share = sum(x == unknown for x in ids) / len(ids)
        if share > MAX_UNKNOWN:
            raise ParashapeError(
                f'{base.name} can\'t spell "{language}": {share:.0%} of its tokens are unknown. '
                "Name a backbone that knows the language, or leave out --backbone."
            )
    return "".join(sorted(x for x in alphabet if not x.isspace()))


def kept_in(out: Path, base: HubModel) -> HubModel:
    """One from a folder is copied, so that the model lasts if that folder does not."""
    if base.folder is None:
        return base
    (out / BACKBONE).mkdir(parents=True, exist_ok=True)
    for name in FILES:
        if not (copy := out / BACKBONE / name).exists():
            shutil.copyfile(base.file(name), copy.with_suffix(".partial"))
            copy.with_suffix(".partial").replace(copy)
    return replace(base, folder=out / BACKBONE)


def _in_folder(folder: Path) -> HubModel:
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise ParashapeError(f"{folder} has no {missing[0]}. A backbone has: {', '.join(FILES)}.")
    with (folder / FILES[2]).open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return HubModel(folder.resolve().name, digest[:40], folder)
