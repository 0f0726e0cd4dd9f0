"""Runs `parashape ...`, and writes down this process's own loss and weights after each step."""

import hashlib
import json
import os
import sys
from pathlib import Path

from safetensors.torch import save

from parashape._cli import main
from parashape._training import loop

steps, record = loop._steps, {"weights": [], "losses": []}


def recorded(task, *arguments):
    for step, figures in steps(task, *arguments):
        record["weights"].append(hashlib.sha256(save(task.model.state_dict())).hexdigest())
        record["losses"].append(figures["loss"])
        yield step, figures


if __name__ == "__main__":
    loop._steps = recorded
    status = main(sys.argv[2:])
    Path(sys.argv[1], f"{os.environ['RANK']}.json").write_text(json.dumps(record))
    sys.exit(status)
