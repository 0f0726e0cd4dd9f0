"""Adapt a shipped model, or one that you trained, to your own paraphrase pairs."""

import argparse
from itertools import islice
from pathlib import Path

from parashape._cli.extras import needing
from parashape._cli.train import add_run_arguments
from parashape._io.corpus import Corpus
from parashape._records import Request
from parashape._training.config import read_overrides


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "pairs",
        metavar="PAIRS",
        type=Path,
        nargs="+",
        help="a table of sources and their paraphrases, or two aligned files; may be gzip",
    )
    add("--language", metavar="CODE", help="of the pairs (default: the one that they read as)")
    add_run_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from parashape._generators.backbone.generator import BackboneGenerator
    from parashape._generators.bilingual.generator import BilingualGenerator
    from parashape._pipeline.model import open_model
    from parashape._pipeline.options import check_request
    from parashape._runtime.manifest import SHIPPED, model_path

    overrides = read_overrides(args.config, steps=args.steps)
    model = open_model(args.model).generator
    check_request(Request("", language=args.language), model)
    language = model.known_language(args.language)
    corpus = Corpus(args.pairs, encoding=args.encoding, columns=args.columns)
    if args.model is None:
        sample = " ".join(target for _, target in islice(corpus, 50))
        args.model = SHIPPED[model.language_of(sample, language)]
        model = open_model(args.model).generator
    with needing("train", "finetune"):
        from parashape._training.backbone.finetune import finetune_backbone
        from parashape._training.bilingual.finetune import finetune_bilingual
        from parashape._training.finetune_english import finetune_english
    if isinstance(model, BilingualGenerator):
        finetune_bilingual(corpus, model, language, overrides, args.out, args.resume)
    elif isinstance(model, BackboneGenerator):
        finetune_backbone(corpus, model.folder.path, language, overrides, args.out, args.resume)
    else:
        finetune_english(corpus, model_path(args.model), overrides, args.out, args.resume)
    print(f"Wrote {args.out}. Use it with --model {args.out}")
