"""A small German and English grammar, in which every meaning has three word orders."""

import random
from pathlib import Path

NOUNS = [
    x.split("/")
    for x in "Hund/dog Vogel/bird Fuchs/fox König/king Koch/cook Arzt/doctor Lehrer/teacher "
    "Bäcker/baker Richter/judge Maler/painter".split()
]
VERBS = [
    [("ruft", "gerufen"), ("calls", "called")],
    [("sieht", "gesehen"), ("sees", "seen")],
    [("lobt", "gelobt"), ("praises", "praised")],
    [("weckt", "geweckt"), ("wakes", "woken")],
    [("fragt", "gefragt"), ("asks", "asked")],
]
TIMES = [("heute", "today"), ("jetzt", "now"), ("wieder", "again"), ("morgen", "tomorrow")]
ORDERS = {
    "de": {
        "active": "der {who} {does} den {whom} {when}.",
        "fronted": "{when} {does} der {who} den {whom}.",
        "passive": "der {whom} wird {when} vom {who} {done}.",
    },
    "en": {
        "active": "the {who} {does} the {whom} {when}.",
        "fronted": "{when}, the {who} {does} the {whom}.",
        "passive": "the {whom} is {done} by the {who} {when}.",
    },
}
# They train in seconds.
SETTINGS = {
    "units": 120, "embedding_size": 24, "hidden_size": 48, "latent_size": 8, "word_classes": 14,
    "word2vec_epochs": 3, "batch_size": 32, "learning_rate": 0.007, "dev_pairs": 30,
    "copy_share": 0.2, "cycle_start": 0.7,
}  # fmt: skip
# A model of this grammar. Never retrain it or the run beside it: they stand for what users have.
FORMAT_1 = Path(__file__).parent / "format-1/model"


def meaning(rng, name_rate=0.0):
    """Who does what to whom, and when. Names are made up, so each is new to a model."""

    def someone(noun):
        name = "".join(rng.choice("bdgkmptz") + rng.choice("aeiou") for _ in range(4)).title()
        return (name, name) if rng.random() < name_rate else noun

    who, whom = map(someone, rng.sample(NOUNS, 2))
    return who, rng.choice(VERBS), whom, rng.choice(TIMES)


def sentence(parts, language, order):
    who, (does, done), whom, when = (part[language == "en"] for part in parts)
    text = ORDERS[language][order].format(who=who, does=does, done=done, whom=whom, when=when)
    return text[0].upper() + text[1:]


def content_words(parts):
    who, verb, whom, when = parts
    return {word.lower() for word in (*who, *verb[0], *verb[1], *whom, *when)}


HELD_OUT = [meaning(random.Random(seed)) for seed in range(40)]


def pairs(count, languages=("de", "en"), seed=0):
    """Each side has an order of its own."""
    rng, rows = random.Random(seed), []
    while len(rows) < count:
        parts = meaning(rng, name_rate=0.15)
        if parts not in HELD_OUT:
            rows.append([sentence(parts, x, rng.choice(list(ORDERS[x]))) for x in languages])
    return rows


def table(rows, separator="\t"):
    return "".join(separator.join(row) + "\n" for row in rows)


def training(folder, *, steps=800, languages=("de", "en"), count=4000, **settings):
    """Writes a corpus and settings, and gives the command that trains on them, less its --out."""
    corpus, config = folder / "corpus.tsv", folder / "settings.toml"
    corpus.write_text(table(pairs(count, languages)), "utf-8")
    config.write_text("".join(f"{key} = {x}\n" for key, x in (SETTINGS | settings).items()))
    scale = "--preset", "tiny", "--config", config, "--steps", steps
    return ["train", corpus, "--languages", *languages, *scale]
