"""The shipped German and French models, behind the default one."""

import json
import subprocess
import sys

import httpx
import pytest

from parashape import Request

RAIN, ILL = "Wir bleiben zu Hause, weil es regnet.", "Weil er krank war, kam er nicht."
RAIN_FIRST = "Weil es regnet, bleiben wir zu Hause."
MAYOR, BROKEN = "Le maire a inauguré la piscine.", "La vitre a été cassée par un enfant."
OPENED = "La piscine a été inaugurée par le maire."


@pytest.mark.parametrize(
    ("text", "like", "expected"),
    [
        (RAIN, ILL, RAIN_FIRST),
        (MAYOR, BROKEN, OPENED),
        (
            "Der Gärtner hat die Äpfel gepflückt.",
            "Das Auto wurde von einem Nachbarn gekauft.",
            "Die Äpfel",
        ),
        ("Ma sœur a invité Anaïs à la fête.", "C'est le vent qui a tout cassé.", "sœur"),
        ("Vous prenez le train de nuit ?", "Est-ce qu'il pleut ?", "le train de nuit ?"),
        ("Ich sende {count} Pakete, wenn du zahlst.", ILL, "{count} Pakete"),
        ("Ich buche [ein Zimmer](room), wenn du kommst.", ILL, "[ein Zimmer](room)"),
    ],
)
def test_an_exemplar_is_followed_with_no_language_given(paraphraser, text, like, expected):
    [paraphrase] = paraphraser.rewrite(text, like=like).paraphrases
    assert expected in paraphrase.text
    assert paraphrase.text[:8] != text[:8]
    assert 0.5 < paraphrase.meaning <= 1


def test_a_batch_may_mix_languages_and_needs_no_exemplar(paraphraser):
    texts = [
        RAIN,
        "The board approved the merger.",
        MAYOR,
        "Vorrei cambiare il mio indirizzo oggi.",
    ]
    german, english, french, italian = paraphraser.rewrite_many(Request(x, n=3) for x in texts)
    assert RAIN_FIRST in [x.text for x in german.paraphrases]
    assert "merger" in english.paraphrases[0].text
    assert OPENED in [x.text for x in french.paraphrases]
    assert (italian.paraphrases, '"it"' in italian.reason) == ([], True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"form": "passive"}, "takes no form"),
        ({"like": "The window was broken by a child."}, 'the exemplar reads as "en"'),
        ({"language": "fr"}, 'it reads as "de"'),
        ({"language": "en"}, "another language"),
    ],
)
def test_what_cannot_be_done_gets_its_reason(paraphraser, options, cause):
    result = paraphraser.rewrite(RAIN, **options)
    assert (result.best, cause in result.reason) == (RAIN, True)


def test_each_row_of_a_file_has_its_language(command, tmp_path):
    rows = [{"text": RAIN, "like": ILL, "language": "de"}, {"text": MAYOR, "like": BROKEN}]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, rows)))
    _, out, _ = command("rewrite", "--input", tmp_path / "in.jsonl")
    found = [json.loads(line)["text"] for line in out.splitlines()]
    assert found == [RAIN, RAIN_FIRST, MAYOR, OPENED]


def test_the_service_offers_them(url):
    assert httpx.get(f"{url}/health").json()["languages"] == ["en", "de", "fr"]
    body = {"text": RAIN, "like": ILL, "language": "de"}
    answer = httpx.post(f"{url}/v1/rewrite", json=body, timeout=300).json()
    assert answer["paraphrases"][0]["text"] == RAIN_FIRST


def test_rewriting_needs_no_pytorch(paraphraser):
    paraphraser.rewrite(RAIN, like=ILL)  # converted, if it was not yet
    code = "import sys; sys.modules['torch'] = None; import parashape; "
    code += f"print(parashape.Paraphraser().rewrite({RAIN!r}, like={ILL!r}).best)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == RAIN_FIRST
