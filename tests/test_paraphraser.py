"""End to end, on the shipped weights."""

import itertools
import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from parashape import ParashapeError, Request

SOURCE = "The board approved the merger last week."
PASSIVE = "The window was broken by a child."
REWRITTEN = "The merger was approved by the board last week."


@pytest.mark.parametrize(
    "control",
    [
        {"like": PASSIVE},
        {"like": "the window was broken by a child"},
        {"shape": "NP was VBN by NP NP ."},
        {"shape": "(S (NP (DT) (NN)) (VP (VBD) (VP (VBN) (PP) (NP))) (.))"},
    ],
)
def test_an_exemplar_a_row_or_a_parse_makes_a_sentence_passive(paraphraser, control):
    result = paraphraser.rewrite(SOURCE, **control)
    [paraphrase] = result.paraphrases
    assert (result.source, result.best, result.reason) == (SOURCE, REWRITTEN, None)
    assert paraphrase.control == next(iter(control.values()))
    assert paraphrase.shape_match > 0.6
    assert paraphrase.meaning > 0.9


def test_each_control_gets_its_own_paraphrase(paraphraser):
    result = paraphraser.rewrite(
        "We stayed home because it rained.", like="Because he was tired, he left.", shape="NP VP ."
    )
    assert [p.control for p in result.paraphrases] == ["Because he was tired, he left.", "NP VP ."]
    assert result.best == "Because it rained, we stayed home."


def test_with_no_exemplar_shapes_are_proposed(paraphraser):
    result = paraphraser.rewrite(SOURCE, n=3)
    assert len({paraphrase.text for paraphrase in result.paraphrases} - {SOURCE}) == 3
    assert {paraphrase.control for paraphrase in result.paraphrases} == {"auto"}
    assert result == paraphraser.rewrite(SOURCE, n=3)


def test_five_proposals_differ_in_structure(paraphraser, parser):
    texts = [SOURCE, *(x.text for x in paraphraser.rewrite(SOURCE, n=5).paraphrases)]
    assert len({tuple(x.label for x in tree.leaves()) for tree in parser.parse(texts)}) == 6


def test_a_long_sentence_loses_no_part(paraphraser):
    text = (
        "Although the harbour was closed for most of the winter, the council, which had promised "
        "in 2019 to keep the route open, still collects a fee from each of the 412 households."
    )
    best = paraphraser.rewrite(text).best
    assert best != text
    parts = "harbour was closed", "winter", "2019", "the route open", "fee", "412 households"
    assert all(part in best for part in parts)


def test_a_long_sentence_is_rewritten_whole(paraphraser):
    text = (
        "After the harbour had been closed for most of the winter, the council collected a fee "
        "from each of the 412 households on the island and spent it on a new ferry in 2019."
    )
    best = paraphraser.rewrite(text).best
    assert best != text
    assert all(part in best for part in ("winter", "fee", "412 households", "ferry", "2019"))


def test_a_proposal_that_keeps_the_nouns_comes_first(paraphraser):
    [paraphrase] = paraphraser.rewrite("The pump failed on Monday.").paraphrases
    assert "pump" in paraphrase.text


def test_sentences_are_rewritten_one_by_one_and_the_layout_stays(paraphraser):
    best = paraphraser.rewrite(f"  {SOURCE}\n\n- The pump failed on Monday.\n\n***\n").best
    first, second, rule = best.split("\n\n")
    assert first.startswith("  ") and "merger" in first and SOURCE not in first
    assert second.startswith("- ") and "Monday" in second
    assert rule == "***\n"


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Thandiwe joined NASA in May.", ["Thandiwe", "NASA", "May"]),
        ("Send the invoice to 李明 by Friday.", ["李明", "Friday"]),
        ("Press <b>Save</b> before you leave.", ["<b>Save</b>"]),
        ("I want to fly to [Oslo](city) on [Friday](date).", ["[Oslo](city)", "[Friday](date)"]),
        ("The U.K. office doesn't open at 8 a.m.", ["U.K.", "8 a.m."]),
        ("The X1 model replaced {old} in 2020.", ["X1", "{old}", "2020"]),
        ("Run `make test` after you read https://example.org/a_b.", ["`make test`", "org/a_b"]),
        ("You can upgrade to Blue Harbor Plus at any time.", ["Blue Harbor Plus"]),
    ],
)
def test_names_and_protected_spans_come_through(paraphraser, text, kept):
    result = paraphraser.rewrite(text, keep="Blue Harbor Plus", n=2)
    assert result.paraphrases
    for paraphrase in result.paraphrases:
        assert [paraphrase.text.count(span) for span in kept] == [1] * len(kept)


def test_tokenised_input_comes_out_tokenised(paraphraser):
    best = paraphraser.rewrite("We did n't go out , because it rained .", form="fronted").best
    assert best == "Because it rained , we did n't go out ."


@pytest.mark.parametrize("text", ["?!", "12345", "你好，世界。", "https://example.org"])
def test_text_with_nothing_to_rewrite_comes_back_with_a_reason(paraphraser, text):
    result = paraphraser.rewrite(text)
    assert (result.best, result.reason) == (text, "too few words that the model knows")


def test_a_control_that_fails_is_named_and_no_strict_answers_anyway(paraphraser):
    shape = "WRB MD NP VB NP , CC WRB MD NP VB NP , CC WRB MD NP VB NP ?"
    strict = paraphraser.rewrite("It rained.", shape=shape)
    assert (strict.best, strict.paraphrases) == ("It rained.", [])
    assert shape in strict.reason
    assert len(paraphraser.rewrite("It rained.", shape=shape, strict=False).paraphrases) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"text": " \n"}, "empty"),
        ({"text": None}, "must be a string"),
        ({"text": "a\0b c"}, "control characters"),
        ({"text": "word " * 121}, "limit is 120"),
        ({"text": "Go on. " * 3000}, "limit is 20,000"),
        ({"text": SOURCE, "n": 0}, "from 1 to 20"),
        ({"text": SOURCE, "n": "2"}, "from 1 to 20"),
        ({"text": SOURCE, "like": ""}, "exemplar is empty"),
        ({"text": SOURCE, "like": 3}, "list of strings"),
        ({"text": SOURCE, "language": "es"}, 'writes "en", "de" and "fr" only'),
    ],
)
def test_bad_input_raises_one_clear_error(paraphraser, arguments, cause):
    with pytest.raises(ParashapeError, match=cause):
        paraphraser.rewrite(**arguments)


def test_many_keeps_order_and_survives_a_bad_item(paraphraser):
    results = list(paraphraser.rewrite_many(["", Request(SOURCE, like=PASSIVE), "?"]))
    assert [result.best for result in results] == ["", REWRITTEN, "?"]
    assert results[0].reason == "the text is empty."


def test_many_is_lazy(paraphraser):
    endless = (str(number) for number in itertools.count())
    assert next(paraphraser.rewrite_many(endless)).source == "0"


def test_a_pickled_paraphraser_serves_several_threads(paraphraser):
    copy = pickle.loads(pickle.dumps(paraphraser))
    with ThreadPoolExecutor(3) as threads:
        found = threads.map(lambda text: copy.rewrite(text, like=PASSIVE).best, [SOURCE] * 3)
    assert list(found) == [REWRITTEN] * 3


def test_a_warm_start_imports_neither_torch_nor_the_hub_client(paraphraser):
    paraphraser.rewrite(SOURCE)
    script = (
        f"import parashape, sys; parashape.Paraphraser().rewrite({SOURCE!r});"
        "print(sorted({'torch', 'huggingface_hub', 'parashape._training'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


def test_keep_words_changes_only_the_structure(paraphraser):
    text = "The inspector closed the kitchen because the freezer had failed."
    found = [x.text for x in paraphraser.rewrite(text, n=4, keep_words=True).paraphrases]
    assert len(found) >= 2
    for paraphrase in found:
        stems = {word[:4] for word in re.findall(r"[a-z]{6,}", paraphrase.lower())}
        assert stems - {"beca"} == {"insp", "clos", "kitc", "free", "fail"}


def test_each_sentence_takes_the_exemplar_that_fits_it(paraphraser):
    result = paraphraser.rewrite(f"{SOURCE} Maya fixed the pump.", like=PASSIVE, each_sentence=True)
    assert result.best == f"{REWRITTEN} The pump was fixed by Maya."


def test_explain_lists_what_was_dropped_and_changes_nothing_else(paraphraser):
    plain, explained = (paraphraser.rewrite(SOURCE, n=5, explain=x) for x in (False, True))
    assert (plain.rejected, plain.paraphrases) == (None, explained.paraphrases)
    assert "judge" in {x.check for x in explained.rejected}
    assert all(x.reason and x.control == "auto" for x in explained.rejected)
    assert {x.text for x in explained.rejected}.isdisjoint(x.text for x in plain.paraphrases)
