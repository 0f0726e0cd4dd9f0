"""Rewrite a text, or each line of a file."""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import TextIO

from parashape._errors import ParashapeError
from parashape._formats.lines import output_file
from parashape._formats.requests import read_requests, result_json
from parashape._limits import MAX_PARAPHRASES
from parashape._records import Request, Result
from parashape._syntax.notation import read_shape


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("text", nargs="?", metavar="TEXT", help="the text to rewrite")
    add("--input", metavar="FILE", help="text (a request a line) or JSONL; - is standard input")
    add("--output", metavar="FILE", type=Path, help="write here instead of to standard output")
    add("--like", metavar="SENTENCE", action="append", help="an exemplar; may be repeated")
    add("--shape", action="append", help='"NP was VBN PP ." or a bracketed parse; may be repeated')
    add("--keep", metavar="TERM", action="append", help="a phrase to keep exactly; may be repeated")
    add("-n", type=int, default=1, help=f"paraphrases for each control, 1 to {MAX_PARAPHRASES}")
    add("--seed", type=int, default=0, help="chooses among proposed shapes")
    add("--language", metavar="CODE", help="for a bilingual model (default: the text's own)")
    add("--no-strict", action="store_true", help="rank candidates that fail a check; drop none")
    add("--json", action="store_true", help="print each result, with scores, as a line of JSON")


def run(args: argparse.Namespace) -> None:
    from parashape._models import open_model

    if (args.text is None) == (args.input is None):
        raise ParashapeError("give either a TEXT, in quotes, or --input FILE.")
    request = Request(
        args.text or "",
        like=args.like,
        shape=args.shape,
        keep=args.keep,
        n=args.n,
        seed=args.seed,
        strict=not args.no_strict,
        language=args.language,
    )
    open_model(args.model).check_request(request)  # a bad flag is one error, not one on every row
    for shape in args.shape or []:
        read_shape(shape)
    with output_file(args.output, args.input) as out:
        (_rewrite_text if args.input is None else _rewrite_file)(args, request, out)


def _rewrite_text(args: argparse.Namespace, request: Request, out: TextIO) -> None:
    from parashape import Paraphraser

    result = Paraphraser(args.model).rewrite(**asdict(request))
    print(result_json(result) if args.json else "\n".join(_texts(result)), file=out)
    if result.reason and not args.json:
        print(f"note: {result.reason}", file=sys.stderr)


def _rewrite_file(args: argparse.Namespace, defaults: Request, out: TextIO) -> None:
    from tqdm import tqdm

    is_jsonl, rows = read_requests(args.input, defaults)
    results = tqdm(_results(rows, args.model), unit=" rows", disable=None)
    for number, result in enumerate(results, 1):
        if args.json or is_jsonl:
            print(result_json(result), file=out, flush=True)
            continue
        print("\t".join(_texts(result)), file=out, flush=True)
        if result.reason:
            results.write(f"note: line {number}: {result.reason}", file=sys.stderr)


def _results(rows: Iterator[Request | Result], model: str | None) -> Iterator[Result]:
    from parashape._paraphraser import BATCH_REQUESTS, Paraphraser

    paraphraser = Paraphraser(model)
    while batch := list(islice(rows, BATCH_REQUESTS)):
        rewritten = paraphraser.rewrite_many(row for row in batch if isinstance(row, Request))
        yield from (next(rewritten) if isinstance(row, Request) else row for row in batch)


def _texts(result: Result) -> list[str]:
    return [paraphrase.text for paraphrase in result.paraphrases] or [result.source]
