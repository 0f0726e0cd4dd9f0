"""The folder that a command trains into: claiming it, and knowing it again on --resume."""

import errno
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from parashape._records import ParashapeError
from parashape._runtime.files import write_whole
from parashape._training.checkpoint import require_same_settings
from parashape._training.processes import join_processes

WORK = "training"  # checkpoints, logs and the encoded corpus; a finished model needs none


class RunFolder:
    """Of several processes, only the first checks, claims and writes to it."""

    def __init__(self, out: Path, resume: bool) -> None:
        self.out, self.work = out, out / WORK
        self._record = self.work / "run.json"
        self._processes = join_processes()
        self.is_mine = self._processes.is_main_process
        if self.is_mine and out.exists():
            self._check_vacant(resume)

    def _check_vacant(self, resume: bool) -> None:
        if self._record.exists():
            if not resume:
                raise ParashapeError(
                    f"{self.out} holds a run. Add --resume to continue it, or name a new folder."
                )
            return
        # A run killed in its first moment leaves only these.
        leftovers = {self.work, self.work / "lock", self.work / "run.json.partial"}
        if not self.out.is_dir() or any(path not in leftovers for path in self.out.rglob("*")):
            raise ParashapeError(
                f"{self.out} exists, and is no run to resume. Name a new or an empty folder."
            )

    def setting(self, name: str) -> Any:
        """As the run that is being resumed had it."""
        return json.loads(self._record.read_bytes()).get(name) if self._record.exists() else None

    def check_settings(self, settings: dict[str, Any]) -> None:
        self._settings = json.loads(json.dumps(settings))
        if self.is_mine and self._record.exists():
            require_same_settings(self.out, json.loads(self._record.read_bytes()), self._settings)

    def restart(self, settings: dict[str, Any]) -> None:
        self._settings = settings

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Nothing is written before this, so a refused corpus leaves no folder behind."""
        if not self.is_mine:
            yield
            return
        try:
            self.work.mkdir(parents=True, exist_ok=True)
            with FileLock(self.work / "lock", timeout=0):
                write_whole(self._record, json.dumps(self._settings, indent=2).encode())
                yield
        except Timeout:
            raise ParashapeError(f"another run is training into {self.out} now.") from None
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise
            raise ParashapeError(
                f"can't write to {self.out}: {error.strerror}. The last checkpoint is whole: free "
                "some disk space, and run the same command with --resume."
            ) from None

    def wait_for_first(self) -> None:
        self._processes.wait_for_everyone()
