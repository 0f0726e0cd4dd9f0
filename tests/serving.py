"""A real server on a free loopback port."""

import re
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def served(*arguments):
    """Gives the process, and its URL."""
    command = [sys.executable, "-m", "parashape", "serve", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        try:
            addresses = (re.search(r"Serving on (\S+)/", line) for line in process.stdout)
            yield process, next(filter(None, addresses))[1]
        finally:
            process.kill()
