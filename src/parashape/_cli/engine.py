"""The options of every command that rewrites."""

import argparse

from parashape._runtime.engine import DEVICES, QUALITIES, Engine


def add_engine_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("speed").add_argument
    add("--quality", type=str.lower, choices=QUALITIES, default="fast", help="best is slower")
    add("--device", type=str.lower, choices=DEVICES, default="auto", help="auto takes a GPU if any")
    add("--threads", metavar="N", type=int, help="default: one for each core, up to 8")


def engine_of(args: argparse.Namespace) -> Engine:
    return Engine(args.device, args.threads, args.quality)
