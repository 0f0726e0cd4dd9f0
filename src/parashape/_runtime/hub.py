"""The public models that Parashape builds on, each pinned to a revision."""

import json
import logging
from dataclasses import dataclass
from pathlib import Path

from safetensors import safe_open
from tokenizers import Tokenizer

from parashape._records import DamagedModelError, ParashapeError
from parashape._runtime.manifest import reading


@dataclass(frozen=True)
class HubModel:
    name: str
    revision: str
    folder: Path | None = None  # where its files are, if it is not from the hub

    def file(self, filename: str) -> Path:
        """A file of this model. A pinned revision, once cached, is read with no network."""
        if self.folder:
            with reading(path := self.folder / filename):
                path.stat()
            return path
        path = self._fetched(filename, anew=False)
        try:
            with reading(path):
                if path.suffix == ".safetensors":
                    safe_open(path, "np")
                elif path.suffix == ".json":
                    json.loads(path.read_bytes())
        except DamagedModelError:
            logging.getLogger("parashape").warning("note: %s is damaged; fetching it again.", path)
            return self._fetched(filename, anew=True)
        return path

    def _fetched(self, filename: str, anew: bool) -> Path:
        from huggingface_hub import hf_hub_download  # slow to import; a warm start never needs it

        try:
            return Path(
                hf_hub_download(self.name, filename, revision=self.revision, force_download=anew)
            )
        except Exception as error:  # its HTTP client's errors share no base with its own
            raise ParashapeError(
                f"could not get {filename} of {self.name} from huggingface.co "
                f"({type(error).__name__}). The first use needs a network; or run "
                "`parashape download --out DIR` on a machine that has one, and pass that "
                "folder with --model."
            ) from error


def load_tokenizer(path: Path) -> Tokenizer:
    """A tokenizer that never pads, never cuts, and reads `</s>` in a user's text as text."""
    tokenizer = Tokenizer.from_buffer(path.read_bytes())  # `from_file` raises a bare Exception
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True
    return tokenizer


BART = HubModel("facebook/bart-base", "aadd2ab0ae0c8268c7c9693540e9904811f36177")
MINILM = HubModel(
    "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
)
ROBERTA = HubModel("FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b")
