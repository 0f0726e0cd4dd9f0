"""Train a paraphraser for two languages from a corpus of translations."""

import argparse
import re
import sys
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from parashape._cli.encoding import add_encoding_argument
from parashape._cli.extras import needing
from parashape._generators.bilingual.settings import PARTS, PRESETS
from parashape._io.corpus import Corpus
from parashape._records import ParashapeError
from parashape._training.config import read_overrides


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "corpus",
        metavar="CORPUS",
        type=Path,
        nargs="+",
        help="a table of pairs, or two aligned files; may be gzip",
    )
    add(
        "--languages",
        metavar="CODE",
        nargs="+",
        required=True,
        help="of the two sides, such as: de en. One code means that the pairs are paraphrases",
    )
    add(
        "--preset",
        type=str.lower,
        choices=PRESETS,
        help="on two cores: tiny, 2 minutes; small (default), 2 hours; paper needs a GPU",
    )
    add(
        "--without",
        type=str.lower,
        choices=PARTS,
        nargs="+",
        action="extend",
        help="leave a part out; without style, the model takes no exemplar",
    )
    add(
        "--machine-pairs",
        action="store_true",
        help="train on what a translator, trained on half the corpus, makes of the rest",
    )
    add(
        "--backbone",
        metavar="NAME",
        help="learn an adapter on this T5 or BART, from the hub or a folder: google-t5/t5-small",
    )
    add("--only", metavar="CODE", type=str.lower, help="with --backbone, write only this language")
    add_run_arguments(parser)


def add_run_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", metavar="DIR", type=Path, required=True, help="a new folder for the model")
    add("--steps", metavar="N", type=int, help="how many batches to train on")
    add("--config", metavar="FILE", type=Path, help="a TOML file of settings to override")
    add("--resume", action="store_true", help="continue the run in --out, or start it")
    add("--columns", metavar="NAME", nargs=2, help="a table's two to learn from, by name or number")
    add_encoding_argument(parser)


def run(args: argparse.Namespace) -> None:
    languages = _languages(args.languages)
    overrides = read_overrides(args.config, steps=args.steps, without=args.without)
    train = _train_network if args.backbone is None else _train_adapter
    train(args, languages, overrides)
    print(f"Wrote {args.out}. Use it with --model {args.out}")


def _train_adapter(
    args: argparse.Namespace, languages: list[str], overrides: dict[str, Any]
) -> None:
    if args.preset or args.without or args.machine_pairs:
        raise ParashapeError("--backbone takes no --preset, --without or --machine-pairs.")
    if len(languages) == 1:
        raise ParashapeError("--backbone needs translations, and so two --languages.")
    if args.only not in (None, *languages):
        raise ParashapeError(f"--only takes {' or '.join(languages)}, not {args.only!r}.")
    with needing("train", "train"):
        from parashape._training.backbone.run import train_backbone
    corpus = Corpus(args.corpus, languages, args.encoding, args.columns)
    written = [args.only] if args.only else languages
    train_backbone(corpus, languages, written, args.backbone, overrides, args.out, args.resume)


def _train_network(
    args: argparse.Namespace, languages: list[str], overrides: dict[str, Any]
) -> None:
    if args.only:
        raise ParashapeError("--only needs --backbone.")
    settings = replace(PRESETS[args.preset or "small"], **overrides)
    if args.machine_pairs and len(languages) == 1:
        raise ParashapeError("--machine-pairs needs translations, and so two --languages.")
    if sys.version_info >= (3, 14) and not find_spec("gensim"):
        raise ParashapeError(
            "train needs gensim, which has no wheel for this Python. Use Python 3.11 to 3.13."
        )
    with needing("train", "train"):
        import gensim  # noqa: F401 (missed now, rather than after the corpus is read)

        from parashape._training.bilingual.machine_pairs import train_on_machine_pairs
        from parashape._training.bilingual.run import train_bilingual
    train = train_on_machine_pairs if args.machine_pairs else train_bilingual
    corpus = Corpus(args.corpus, languages, args.encoding, args.columns)
    train(corpus, languages, settings, args.out, args.resume)


def _languages(given: list[str]) -> list[str]:
    codes = [code for word in given for code in word.lower().replace(",", " ").split()]
    if len(codes) == 1 and re.fullmatch(r"[a-z]{2}-[a-z]{2}", codes[0]):
        raise ParashapeError(
            f"--languages {codes[0]} could be one language or two. For two, write "
            f"{codes[0].replace('-', ' ')}; for one, write it twice."
        )
    if not 1 <= len(codes) <= 2 or not all(
        re.fullmatch(r"[a-z]{2,3}([-_][a-z0-9]{2,8})*", x) for x in codes
    ):
        raise ParashapeError(
            f"--languages takes one or two codes, such as: de en; not {' '.join(given)!r}."
        )
    return list(dict.fromkeys(codes))
