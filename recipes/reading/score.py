"""Score outputs by the committed labels; or, where labels are missing, write a reader's sheet.

A sheet is shuffled, and names no system. A reader appends `ID<TAB>LABEL` lines to
data/reading/labels.tsv. An ID is a hash, as the real sentences are not ours to publish.
"""

import argparse
import hashlib
import json
import random
import re
from collections import Counter, defaultdict
from pathlib import Path

from parashape._lang.en.forms.names import FORMS
from recipes.common.written import OWN_DATA, rows

FAULTS = ("changed", "broken")
# Not the product's own patterns, or the count could not fall short.
KEPT = re.compile(r"\[[^\]]+\]\(\w+\)|https?://\S*\w|\S+@\S*\w|[$£€]?\d+(?:[.,:]\d+)*%?")


def item(request, output):
    """Its ID, and what the reader sees."""
    form = request.get("form")
    control = f'form {form}, as in "{FORMS[form].example}"' if form else request.get("like", "")
    cells = [" ".join(cell.split()) for cell in (request["text"], control or "-", output)]
    return hashlib.sha256("\t".join(cells).encode()).hexdigest()[:8], cells


def print_table(name, requests, labels):
    """A paraphrase that was asked for and not given counts against the share that is good."""
    counts = defaultdict(Counter)
    for request in requests:
        found = [labels[item(request, output)[0]] for output in request["outputs"]]
        groups = [request["group"], request.get("form", "English, but forms")]
        for group in groups[: 2 - ("language" in request)]:
            counts[group].update(found, asked=request.get("n", 1), returned=len(found))
    print(f"\n| {name} | asked for | returned | good, of asked | faults, of returned |")
    for group, x in counts.items():
        good, faults = (
            x["good"] / x["asked"],
            sum(map(x.get, FAULTS, [0, 0])) / max(1, x["returned"]),
        )
        print(f"| {group} | {x['asked']} | {x['returned']} | {good:.0%} | {faults:.1%} |")
    pairs = [(x["text"], output) for x in requests for output in x["outputs"]]
    kept = sum(sorted(KEPT.findall(a)) == sorted(KEPT.findall(b)) for a, b in pairs)
    print(f"{kept} of {len(pairs)} outputs keep every slot, link and number")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("outputs", type=Path, nargs="+", help="as recipes.reading.run writes them")
    options.add_argument("--sheet", type=Path, default=Path("sheet.tsv"))
    args = options.parse_args()
    labels = dict(rows(OWN_DATA / "reading/labels.tsv"))
    systems = {x.stem: [*map(json.loads, x.read_text("utf-8").splitlines())] for x in args.outputs}
    items = dict(item(x, y) for own in systems.values() for x in own for y in x["outputs"])
    if unread := sorted(items.keys() - labels.keys()):
        random.Random(0).shuffle(unread)
        args.sheet.write_text("".join("\t".join([x, *items[x]]) + "\n" for x in unread), "utf-8")
        raise SystemExit(f"{len(unread)} outputs have no label. They are in {args.sheet}.")
    for name, requests in systems.items():
        print_table(name, requests, labels)


if __name__ == "__main__":
    main()
