"""The judge on held-out labels, on the held-out written sets, and on PAWS-Wiki's word swaps."""

import json

import numpy as np
from sklearn.metrics import roc_auc_score

from parashape._generators.pretrained.folder import ModelFolder
from parashape._runtime.manifest import MANIFEST
from parashape._text.words import tidy
from recipes.common.corpora import Corpora
from recipes.common.labelled import labelled
from recipes.common.options import recipe_options
from recipes.common.written import written_sets

PAWS_EVERY = 8


def main() -> None:
    options = recipe_options(__doc__)
    options.add_argument("--split", choices=["dev", "test"], default="dev")
    args = options.parse_args()
    judge = ModelFolder(args.model).judge()
    thresholds = json.loads((args.model / MANIFEST).read_bytes())["judge"]
    del thresholds["evidence"]

    def soundness(pairs):
        return (1 - np.array(judge.chances(pairs))).prod(1)

    rows = [x for x in labelled(args.split) if x.likelihood]  # the generator's own
    sound, scores = np.array([not x.is_fault for x in rows]), soundness([x[:2] for x in rows])
    likelihood = np.array([float(x.likelihood) for x in rows])
    print(f"{len(rows):,} labels, {1 - sound.mean():.0%} faults")
    for name, signal in (
        ("the judge", scores),
        ("the generator's likelihood", likelihood),
        ("both", np.log(scores + 1e-9) + likelihood),
    ):
        print(f"AUC of {name}: {roc_auc_score(sound, signal):.3f}")
    sets = [row for own in written_sets(held_out=True).values() for row in own]
    written = soundness([(row[0], x) for row in sets for x in row[1:][args.split == "test" :: 2]])
    print(f"| least score | sound ones passed | faults among passed | of {len(written)} written |")
    for least in sorted(
        {*thresholds.values(), *[0.1, 0.2, 0.3, 0.5, 0.7, 0.8] * (args.split == "dev")}
    ):
        passed = scores >= least
        shares = passed[sound].mean(), 1 - sound[passed].mean(), (written >= least).mean()
        print(f"| {least} |", *(f"{share:.1%} |" for share in shares))
    if args.split == "test":
        paws = Corpora(args.data).rows("paraphrase/paws.meaning-check", columns=3)[::PAWS_EVERY]
        kept = [1 - x for x, _ in judge.chances([(tidy(a), tidy(b)) for a, b, _ in paws])]
        print(
            f"AUC on {len(paws)} PAWS pairs: {roc_auc_score([x[2] == '1' for x in paws], kept):.3f}"
        )


if __name__ == "__main__":
    main()
