"""Fetch and convert the models now, rather than on first use."""

import argparse
from pathlib import Path

from parashape._records import ParashapeError
from parashape._runtime.manifest import SHIPPED, model_path, read_manifest


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", metavar="DIR", type=Path, help="also write a model folder that needs no network"
    )
    parser.add_argument(
        "--language",
        type=str.lower,
        choices=SHIPPED,
        default="en",
        help="which shipped model, if no --model is named (default: en)",
    )


def run(args: argparse.Namespace) -> None:
    from parashape._generators.backbone.folder import BackboneFolder
    from parashape._generators.pretrained.folder import ModelFolder
    from parashape._runtime.cache import cache_root

    path = SHIPPED[args.language] if args.model is None else model_path(args.model)
    kind = read_manifest(path).get("generator")
    if kind == "bilingual":
        raise ParashapeError(f"{args.model} is a bilingual model: it has nothing to download.")
    folder = BackboneFolder(path) if kind == "backbone" else ModelFolder(path)
    if args.out is None:
        folder.convert()
        print(f"The models are ready in {cache_root()}.")
    else:
        folder.export(args.out)
        print(f"Wrote {args.out}. Use it with --model {args.out}")
