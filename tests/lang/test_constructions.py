"""Finding constructions in a parse, and what an exemplar asks of a source."""

import pytest

from parashape._lang.en.changes import changes_asked, changes_made, follows
from parashape._lang.en.constructions import CONSTRUCTIONS, constructions
from parashape._lang.en.skeleton import skeleton
from parashape._lang.en.wording import CLOSE, FREE, SAME, is_trivial, made_up_words, wording
from parashape._lang.identify import other_language

PLAIN = "The farmer sold the tractor."
EXAMPLES = {
    "two sentences": "The bell rang. We left.",
    "inversion": "Had we waited, we would have seen it.",
    "pseudo-cleft": "What the farmer sold was the tractor.",
    "cleft": "It was the farmer who sold the tractor.",
    "reverse cleft": "The tractor is what the farmer sold.",
    "existential": "There is a tractor in the barn.",
    "verb first": "On the hill stood a tower.",
    "tag question": "The farmer sold it, didn't he?",
    "exclamation": "What a fine tractor that is!",
    "indirect question": "I wonder who sold the tractor.",
    "extraposition": "It is odd that the farmer sold it.",
    "clause subject": "To sell the tractor would be foolish.",
    "gerund subject": "Selling the tractor was a mistake.",
    "quotation": 'The farmer said, "I have sold the tractor."',
    "late attribution": "The tractor is sold, the farmer said.",
    "request": "Could you sell the tractor?",
    "question": "Who sold the tractor?",
    "command": "Sell the tractor.",
    "opening participle": "Needing money, the farmer sold the tractor.",
    "opening infinitive": "To pay the bank, the farmer sold the tractor.",
    "opening clause": "When prices rose, the farmer sold the tractor.",
    "passive": "The tractor was sold.",
    "opening phrase": "In June, the farmer sold the tractor.",
    "two objects": "The farmer gave us a tractor.",
    "recipient phrase": "The farmer gave a tractor to us.",
    "despite": "He sold it despite the price.",
    "although": "He sold it although he loved it.",
    "but": "He loved it, but he sold it.",
    "because of": "He sold it because of the price.",
    "because": "He sold it because it was old.",
    "so": "It was old, so he sold it.",
    "unless": "He will sell it unless you object.",
    "if": "He will sell it if you agree.",
    "relative clause": "The farmer who sold it has left.",
    "reduced clause": "The tractor parked in the barn is old.",
    "apposition": "Mr Dale, a farmer, sold it.",
    "late clause": "He sold it when prices rose.",
    "coordination": "He sold it and bought a horse.",
    "possessive": "The farmer's tractor is old.",
    "of-phrase": "The owner of the farm left.",
    "late particle": "He gave the tractor up.",
    "early particle": "He gave up the tractor.",
}


@pytest.mark.parametrize("name", CONSTRUCTIONS)
def test_each_construction_is_found_where_it_is_and_not_in_a_plain_sentence(parser, name):
    example, plain = map(constructions, parser.parse([EXAMPLES[name], PLAIN]))
    assert name in example
    assert not plain


@pytest.mark.parametrize(
    ("source", "exemplar", "asked"),
    [
        (PLAIN, "My aunt's hat has been eaten by a herd of goats.", ("+passive",)),
        ("The tractor was sold by the farmer.", "Bees make honey.", ("-passive",)),
        (
            "The farmer's tractor is old.",
            "I like the smell of rain.",
            ("+of-phrase", "-possessive"),
        ),
        (PLAIN, "Bees will make honey.", ()),
    ],
)
def test_an_exemplar_asks_for_its_construction_and_not_its_details(parser, source, exemplar, asked):
    assert changes_asked(*parser.parse([source, exemplar])) == asked


def test_another_construction_than_the_exemplars_does_not_follow_it(parser):
    texts = [PLAIN, "The tractor was sold by the farmer.", EXAMPLES["cleft"], "It was eaten."]
    source, passive, cleft, exemplar = parser.parse(texts)
    assert follows(source, passive, exemplar, is_as_near=False)
    assert not follows(source, cleft, exemplar, is_as_near=True)


def test_a_verb_turned_into_a_noun_is_a_change(parser):
    trees = parser.parse(["We left after the train arrived.", "We left after the train's arrival."])
    assert "+nominal" in changes_made(*trees)
    assert "-nominal" in changes_made(*trees[::-1])


def test_a_skeleton_has_no_content_word_tense_or_modifier(parser):
    trees = parser.parse(["A cake is eaten by mice.", "The old gate will have been shut by him."])
    assert {skeleton(tree, ()) for tree in trees} == {("NP", "is", "VBN", "by", "NP")}


def test_a_linking_word_is_passed_on_only_to_a_source_with_one_like_it(parser):
    [tree] = parser.parse(["Although we ran, we lost."])
    assert skeleton(tree, ["but"])[0] == "although"
    assert skeleton(tree, ["because"])[0] == "IN"


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("The tractor is being sold by the farmers.", SAME),
        ("The farmer auctioned the tractor.", CLOSE),
        ("The grower auctioned the machine.", FREE),
    ],
)
def test_wording_counts_content_words_and_not_their_inflections(target, expected):
    assert wording(PLAIN, target) == expected


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        (PLAIN, "The farmer sold a tractor.", True),
        ("How do I pay the fee?", "Could you tell me how I pay the fee?", True),
        ("How do I pay the fee?", "How is the fee paid?", False),
        (PLAIN, "The tractor was sold by the farmer.", False),
    ],
)
def test_one_word_or_a_stock_opener_is_a_trivial_change(source, target, expected):
    assert is_trivial(source, target) == expected


def test_a_made_up_word_is_one_that_neither_a_dictionary_nor_the_source_has():
    assert made_up_words("Can I reschedule it?", "Can it be reschedigned?") == ["reschedigned"]
    assert made_up_words("Can I defrag it?", "Can it be defraged or moved?") == []


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Vorrei cambiare il mio indirizzo di consegna entro domani.", "it"),
        ("Wir bleiben zu Hause, weil es regnet.", "de"),
        ("Nous sommes restés à la maison parce qu'il pleuvait.", "fr"),
        ("Thandiwe drove from Gqeberha to Mthatha.", None),
        ("Giuseppe Verdi composed Rigoletto, Nabucco and Otello.", None),
        ("pls reset my pwd asap thx", None),
        ("ciao bella", None),
    ],
)
def test_only_text_that_is_clearly_foreign_counts_as_another_language(text, code):
    assert other_language(text) == code
