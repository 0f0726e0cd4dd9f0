"""The model-written paraphrase sets of data/written, and their parses."""

import json
import zlib
from collections.abc import Iterable
from pathlib import Path

from parashape._syntax.parser import Parser
from parashape._syntax.tree import Tree, read_tree

OWN_DATA = Path(__file__).parents[2] / "data"
HELD_OUT_ONE_IN = 40


def rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text("utf-8").splitlines()]


def written_sets(held_out: bool = False, language: str = "en") -> dict[str, list[list[str]]]:
    """By file. A set is held out by a hash of its first sentence, so it stays so as files grow."""
    return {
        path.stem: [
            row
            for row in rows(path)
            if (zlib.crc32(row[0].encode()) % HELD_OUT_ONE_IN == 0) == held_out
        ]
        for path in sorted((OWN_DATA / "written" / language.removeprefix("en")).glob("*.tsv"))
    }


def parsed(sentences: Iterable[str], parser: Parser, work: Path) -> dict[str, Tree]:
    """Parses are kept in WORK, as they take minutes."""
    work.mkdir(parents=True, exist_ok=True)
    wanted = set(sentences)
    with (work / "parses.jsonl").open("a+", encoding="utf-8") as file:
        file.seek(0)
        trees = {text: read_tree(tree) for text, tree in map(json.loads, file) if text in wanted}
        new = sorted(wanted - trees.keys())
        for text, tree in zip(new, parser.parse(new), strict=True):
            trees[text] = tree
            file.write(json.dumps([text, str(tree)]) + "\n")
    return trees
