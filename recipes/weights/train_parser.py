"""Rebuild parser.safetensors: learn from treebanks, then self-train on questions."""

import random
import re

from parashape._generators.pretrained.folder import PARSER, ModelFolder
from parashape._syntax.chart import labelled_spans
from parashape._training.loop import Schedule, train
from parashape._training.parser import ParserTask
from parashape._training.treebank import derived_sentences, is_question, read_treebank
from recipes.common.corpora import TATOEBA, Corpora
from recipes.common.options import recipe_options
from recipes.common.written import written_sets


def treebank_trees(treebanks):
    rng = random.Random(0)
    gum, masc, craft = (
        read_treebank(treebanks / f"{name}.train.mrg.gz") for name in ("gum", "masc", "craft")
    )
    general = [tree for tree in gum + masc if len(tree.words()) <= 60]
    biomedical = [t for t in craft if t.labels() == ["S"] and 6 <= len(t.words()) <= 25]
    questions = [tree for tree in general if is_question(tree)]
    derived = [new for tree in general for new in derived_sentences(tree, rng)]
    return general + rng.sample(biomedical, 1200) + 2 * questions + rng.sample(derived, 3500)


def self_labelled_questions(corpora, parser):
    """Questions that the parser reads as questions, and alike with and without their mark."""
    rng = random.Random(0)
    written = {text for rows in written_sets().values() for row in rows for text in row}
    written = sorted(x for x in written if re.fullmatch(r"[^.?!]+\?", x))
    translations = corpora.translations(TATOEBA[-1:]).values()
    everyday = sorted({s for group in translations for s in group if s.endswith("?")})
    questions = rng.sample(written, 2500) + rng.sample(everyday, min(1000, len(everyday)))
    marked, unmarked = parser.parse(questions), parser.parse([q[:-1] for q in questions])
    return [
        rng.choice([first, first, second])
        for first, second in zip(marked, unmarked, strict=True)
        if is_question(first)
        and list(labelled_spans(first).items())[:-1] == list(labelled_spans(second).items())[:-1]
        and is_question(second)
    ]


def main() -> None:
    args = recipe_options(__doc__).parse_args()
    trees = treebank_trees(args.data / "treebank")
    dev = read_treebank(args.data / "treebank/gum.dev.mrg.gz")
    first = ParserTask(trees, dev, inventory=trees)
    train(first, Schedule(2400, 3e-4, decay_share=0.8, score_every=600), args.work / "parser")
    first.export(args.model / PARSER)

    questions = self_labelled_questions(Corpora(args.data), ModelFolder(args.model).parser())
    print(f"self-training on {len(questions)} questions")
    second = ParserTask(trees + questions, dev, inventory=trees)
    second.model.load_state_dict(first.model.state_dict())
    schedule = Schedule(400, 8e-5, warmup_steps=30, decay_share=0.9)
    train(second, schedule, args.work / "parser-questions")
    second.export(args.model / PARSER)


if __name__ == "__main__":
    main()
