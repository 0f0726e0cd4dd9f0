"""Requests that once went wrong, each with what must hold. None of them is in the training sets."""

import json
import re
from pathlib import Path

import pytest

from parashape._text.words import bare

HERE = Path(__file__).parent
CASES = {
    case["kind"]: case
    for case in map(json.loads, (HERE / "faults.jsonl").read_text("utf-8").splitlines())
}
PROPOSED = [kind for kind, case in CASES.items() if not {"like", "form", "declined"} & case.keys()]


def holds(case, result):
    texts = [paraphrase.text for paraphrase in result.paraphrases]
    if "declined" in case:
        return not texts and bool(re.search(case["declined"], result.reason))
    return bool(texts or not case.get("must_rewrite")) and all(
        all(part in text for part in case.get("has", []))
        and not any(part in text for part in case.get("lacks", []))
        and re.search(case.get("matches", ""), text)
        for text in texts
    )


def mended(paraphraser, case):
    options = {name: case[name] for name in ("like", "form", "keep", "n") if name in case}
    return holds(case, paraphraser.rewrite(case["text"], **options))


@pytest.mark.parametrize("kind", [kind for kind in CASES if kind not in PROPOSED])
def test_a_known_fault_under_a_control_stays_mended(paraphraser, kind):
    assert mended(paraphraser, CASES[kind])


def test_nine_in_ten_of_all_known_faults_are_mended(paraphraser):
    """Which proposals win varies with the processor, so those cases count together."""
    failing = [kind for kind in PROPOSED if not mended(paraphraser, CASES[kind])]
    assert len(failing) <= 0.1 * len(CASES), failing


def test_no_tested_sentence_is_in_the_training_data():
    data = HERE.parents[1] / "data"

    def cells(pattern):
        return {
            bare(x) for f in data.glob(pattern) for x in re.split("[\t\n]", f.read_text("utf-8"))
        }

    trained = cells("written/**/*.tsv") | cells("labelled/*.tsv")
    rows = [x for f in data.glob("reading/*.*.tsv") for x in f.read_text("utf-8").splitlines()]
    tested = [case["text"] for case in CASES.values()]
    tested += [cell for row in rows for cell in row.split("\t") if " " in cell]
    assert len(trained) > 50_000
    assert [text for text in tested if bare(text) in trained] == []
