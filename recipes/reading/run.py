"""Rewrite the reading's requests with a model: WORK/outputs.SPLIT.NAME.jsonl."""

import json

from tqdm import tqdm

from parashape import Paraphraser, Request
from recipes.common.options import recipe_options
from recipes.common.user_sets import user_sets
from recipes.common.written import OWN_DATA, rows

GROUPS = ("news", "chat", "intents", "exemplars", "forms", "german", "french")


def requests(data, split):
    """Each with its group. News, chat and intents are real text that no training saw."""
    real = user_sets(data, split)
    exemplars, forms = (rows(OWN_DATA / f"reading/{x}.{split}.tsv") for x in GROUPS[3:5])
    return [
        *((name, {"text": text}) for name in ("news", "chat") for text in real[name][:75]),
        *(("intents", {"text": x, "n": 3}) for x in real["banking"][:25] + real["slots"][:25]),
        *(("exemplars", {"text": text, "like": like}) for text, like in exemplars),
        *(("forms", {"text": text, "form": form}) for form, text in forms),
        *(
            (name, {"text": text, "like": like, "language": code})
            for name, code in (("german", "de"), ("french", "fr"))
            for text, like in rows(OWN_DATA / f"reading/exemplars-{code}.{split}.tsv")
        ),
    ]


def main() -> None:
    options = recipe_options(__doc__)
    options.add_argument("name", help="of the system")
    options.add_argument("--split", choices=["dev", "test"], default="dev")
    options.add_argument("--groups", nargs="+", choices=GROUPS, default=GROUPS)
    options.add_argument("--quality", default="fast")
    options.set_defaults(model=None)
    args = options.parse_args()
    asked = [row for row in requests(args.data, args.split) if row[0] in args.groups]
    paraphraser = Paraphraser(args.model, quality=args.quality)
    results = paraphraser.rewrite_many(Request(**request) for _, request in asked)
    with (args.work / f"outputs.{args.split}.{args.name}.jsonl").open("w", encoding="utf-8") as out:
        for (group, request), result in zip(tqdm(asked, disable=None), results, strict=True):
            outputs = [paraphrase.text for paraphrase in result.paraphrases]
            print(json.dumps(request | {"group": group, "outputs": outputs}), file=out)


if __name__ == "__main__":
    main()
