import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parashape._generators.backbone.checks import changed_words
from parashape._generators.backbone.spelling import masked_for, respelled, spelled_back
from parashape._lang import grammar_of

ALPHABET = frozenset(string.printable + "äöüßÜéàÉ")


@pytest.mark.parametrize(
    ("language", "source", "exemplar", "change"),
    [
        ("de", "Der Koch backt das Brot.", "Das Haus wurde verkauft.", "+passive"),
        ("de", "Das Brot wird vom Koch gebacken.", "Wir bauen ein Haus.", "-passive"),
        ("de", "Sie lacht, weil er singt.", "Wenn es schneit, fahren wir.", "+clause first"),
        ("de", "Sie fährt morgen ab.", "Im Winter schläft der Bär.", "+phrase first"),
        ("de", "Sie sucht den Hut.", "Den Film kenne ich schon.", "+object first"),
        ("de", "Paula sucht den Hut.", "Es war der Wind, der heulte.", "+cleft"),
        ("de", "Wo wohnt sie?", "Weißt du, wann er kommt?", "+indirect"),
        ("de", "Gib mir den Hut.", "Könnten Sie kurz warten?", "+request"),
        ("de", "Er sagte: „Ich friere.“", "Sie meinte, dass sie gehe.", "-quote"),
        ("de", "Sie lacht, weil er singt.", "Es schneit, deshalb frieren wir.", "+so"),
        ("fr", "Le chef prépare le repas.", "La maison a été vendue.", "+passive"),
        ("fr", "Elle rit quand il chante.", "S'il neige, nous partons.", "+clause first"),
        ("fr", "Paul cherche le chapeau.", "C'est le vent qui souffle.", "+cleft"),
        ("fr", "Je cherche le chapeau.", "Ce film, je l'adore.", "+dislocated"),
        ("fr", "Tu viens?", "Est-ce qu'il pleut?", "+est-ce"),
        ("fr", "Tu viens?", "Pleut-il?", "+inverted"),
        ("fr", "Elle part en juin.", "Dans la nuit, le vent a tourné.", "+phrase first"),
        ("fr", "Donnez le chapeau.", "Pourriez-vous attendre?", "+request"),
    ],
)
def test_an_exemplar_asks_for_its_construction(language, source, exemplar, change):
    assert grammar_of(language).changes_asked(source, exemplar)[0] == change


@pytest.mark.parametrize(
    ("language", "source", "exemplar"),
    [
        ("de", "Sie singt ein Lied.", "Er wird morgen kommen."),
        ("de", "Sie singt ein Lied.", "Er bleibt, weil es regnet."),
        ("fr", "Elle chante.", "Il est parti hier."),
        ("fr", "Elle chante.", "Il s'est lavé."),
    ],
)
def test_a_tense_or_a_chance_link_asks_for_nothing(language, source, exemplar):
    assert grammar_of(language).changes_asked(source, exemplar) == ()


@pytest.mark.parametrize(
    ("candidate", "reason"),
    [
        ("Gestern wurden 3 Briefe von Oyelaran geschrieben.", None),
        ("Gestern wurden 4 Briefe von Oyelaran geschrieben.", "changed a number"),
        ("Gestern wurden 3 Briefe von Oyelan geschrieben.", "changed a name or a rare word"),
        ("Gestern wurden 3 Briefe von Oyelaran geschreibt.", "made up a word"),
        ("3 Briefe wurden von Oyelaran geschrieben.", "lost a word"),
        ("Gestern wurden 3 Briefe nicht von Oyelaran geschrieben.", "added a word"),
        ("Gestern konnte Oyelaran 3 Briefe schreiben.", "added a word"),
    ],
)
def test_content_words_must_stay(candidate, reason):
    source = "Oyelaran schrieb gestern 3 Briefe."
    assert changed_words(grammar_of("de"), source, candidate) == reason


def test_a_respelled_word_is_spelled_back_in_either_case():
    source = "Ärzte öffnen à Noël la sœur"
    assert respelled(source, ALPHABET) == "Aerzte öffnen à Noel la soeur"
    assert (
        spelled_back("A Noel Oeffnen Aerzte soeur", source, ALPHABET) == "À Noël Öffnen Ärzte sœur"
    )


@given(st.lists(st.text("aAeEoOÄÖëœñÅ李…-", min_size=1, max_size=4), min_size=1, max_size=6))
def test_no_letter_is_lost_on_the_way_through_a_backbone(words):
    text = " ".join(words)
    masked = masked_for(text, [], ALPHABET, lambda source, written: written)
    seen = respelled(masked.text, ALPHABET)
    assert ALPHABET.issuperset(seen)
    assert masked.restore(spelled_back(seen, masked.text, ALPHABET)) == text
