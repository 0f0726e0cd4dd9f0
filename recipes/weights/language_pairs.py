"""Draw pairs from a language's written sets, for `parashape finetune`: WORK/pairs.LANGUAGE.tsv."""

import random
from collections import Counter
from itertools import permutations

from parashape._generators.backbone.checks import changed_words
from parashape._lang import grammar_of
from parashape._text.words import tidy
from recipes.common.options import recipe_options
from recipes.common.written import written_sets

LOOSE, UNNAMED, FROM_FIRST = 0.1, 0.3, 2.0


def main() -> None:
    options = recipe_options(__doc__)
    options.add_argument("language")
    options.add_argument("--pairs", type=int, default=9000)
    options.add_argument("--round", type=int, default=1, help="seeds the draw")
    args = options.parse_args()
    grammar, rng, keys = grammar_of(args.language), random.Random(args.round), {}
    for rows in written_sets(language=args.language).values():
        for row in ([*map(tidy, row)] for row in rows):
            for source, target in permutations(row, 2):
                # Pairs that the checks would pass, and that change a named construction.
                weight = LOOSE if changed_words(grammar, source, target) else 1
                weight *= 1 if grammar.changes_made(source, target) else UNNAMED
                weight *= (FROM_FIRST if source == row[0] else 1) / (len(row) - 1) ** 2
                keys[source, target] = rng.expovariate(weight)
    if args.round > 1:  # the common changes are learned by then
        main_change = {pair: grammar.changes_made(*pair)[:1] for pair in keys}
        counts = Counter(main_change.values())
        keys = {pair: key * counts[main_change[pair]] ** 0.6 for pair, key in keys.items()}
    drawn = sorted(keys, key=keys.get)[: args.pairs]
    lines = (f"{source}\t{target}\n" for source, target in drawn)
    (args.work / f"pairs.{args.language}.tsv").write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main()
