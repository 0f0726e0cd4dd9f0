"""The web page, in Chromium. In all but the last tests, a stand-in answers for the model."""

import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import served

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), ""
)
SOURCE = "The board approved the merger last week."
REWRITTEN = "The merger was approved by the board last week."
PHONE = {"width": 360, "height": 700}
pytestmark = pytest.mark.skipif(not (CHROMIUM or os.environ.get("CI")), reason="needs Chromium")
expect.set_options(timeout=30_000)


def stand_in(route):
    """It puts a word in front, and declines any text about the cold."""
    text = route.request.post_data_json["text"]
    scores = {"control": "auto", "shape": None, "shape_match": 0.8, "meaning": 0.9}
    found = [scores | {"text": f"{x}: {text}"} for x in ("Well", "So") if "cold" not in text]
    dropped = {"text": f"No: {text}", "control": "auto", "check": "facts", "reason": "denies it"}
    reason = None if found else "it has no object"
    result = {"source": text, "paraphrases": found, "best": text, "reason": reason}
    route.fulfill(json=result | {"rejected": [dropped]})


def flat_trees(route):
    def tree(sentence):
        leaves = [{"label": "NN", "word": word, "children": []} for word in sentence.split()]
        return {"label": "ROOT", "children": [{"label": "S", "children": leaves}]}

    route.fulfill(json={"trees": list(map(tree, route.request.post_data_json["sentences"]))})


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[only_loopback])


@pytest.fixture
def tab(browser):
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    page, faults, fetched = context.new_page(), [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda x: "Content Security Policy" in x.text and faults.append(x.text))
    page.on("request", lambda request: fetched.append(request.url))
    yield page
    context.close()
    assert faults == []
    assert all(re.match("(blob:)?http://127.0.0.1:|data:", address) for address in fetched)


@pytest.fixture
def page(tab, unloaded_url):
    tab.route("**/v1/rewrite", stand_in)
    tab.route("**/v1/parse", flat_trees)
    tab.goto(unloaded_url)
    expect(tab.get_by_text("Try one")).to_be_visible()
    return tab


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def box(page):
    return page.get_by_label("Text to rewrite")


def rewrite(page, text):
    box(page).fill(text)
    box(page).press("Enter")


def sent(page):
    with page.expect_request("**/v1/rewrite") as request:
        box(page).press("Enter")
    return request.value.post_data_json


def upload(page, name, data):
    page.get_by_role("radio", name="File").check()
    file = {"name": name, "mimeType": "text/plain", "buffer": data}
    page.get_by_label("File to rewrite").set_input_files(file)
    button(page, "Rewrite").click()


def downloaded(page):
    with page.expect_download() as download:
        button(page, "Download").click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_each_sentence_has_its_own_choice_and_the_result_keeps_what_lies_between(page):
    rewrite(page, "We 🎉 won.  It was cold.\n\n- Dr. Patel left. They sang.\n")
    expect(page.get_by_role("status")).to_have_text("Rewrote 3 of 4 sentences")
    expect(page.locator("#results > li").nth(1)).to_contain_text("It has no object")
    page.get_by_role("radio", name="So: We 🎉 won.").check()
    page.get_by_role("radio", name="Keep the original They sang.").check()
    button(page, "Copy").click()
    expect(button(page, "Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == (
        "So: We 🎉 won.  It was cold.\n\n- Well: Dr. Patel left. They sang.\n"
    )
    expect(page.get_by_text("Read each before you use it")).to_be_visible()


def test_an_exemplar_goes_with_each_sentence_and_merging_takes_them_in_pairs(page):
    bodies = []
    page.on("request", lambda x: x.url.endswith("/rewrite") and bodies.append(x.post_data_json))
    page.get_by_label("Exemplar").fill("It was sold.")
    page.get_by_label("Keep the words").check()
    rewrite(page, "We won. They lost. I left.")
    expect(page.get_by_role("status")).to_have_text("Rewrote 3 of 3 sentences")
    assert [(x["like"], x["keep_words"]) for x in bodies] == [("It was sold.", True)] * 3
    page.get_by_label("Named form").check()
    page.get_by_label("Form", exact=True).select_option("merged")
    box(page).press("Enter")
    expect(page.locator("#result")).to_have_text("Well: We won. They lost. Well: I left.")


def test_rejected_candidates_unfold_with_their_reasons(page):
    rewrite(page, SOURCE)
    page.get_by_text("1 rejected candidate").click()
    expect(page.get_by_text("It denies it (facts check).")).to_be_visible()


def test_the_keyboard_alone_locks_words_picks_a_form_and_rewrites(page):
    page.keyboard.type(SOURCE)
    locking = ["Tab", *["ArrowRight"] * 5, "Space", "ArrowRight", "Space"]
    for key in [*locking, "Tab", "ArrowRight", *["Tab"] * 5]:
        page.keyboard.press(key)
    with page.expect_request("**/v1/rewrite") as request:
        page.keyboard.press("Enter")
    body = request.value.post_data_json
    assert (body["keep"], body["form"]) == (["last week"], "passive")


def test_a_name_is_one_lock(page):
    names = ["Dr. Patel", "St. Louis", "Ben & Jerry", "Prof. J. K. O'Neil", "AT&T", "Jean-Luc"]
    box(page).fill(f"We met {', '.join(names)} and Acme Inc. in Rome. Then I left.")
    for name in [*names, "Acme", "Inc.", "Rome", "Then"]:
        button(page, name).click()
    assert sent(page)["keep"] == [*names, "Acme Inc.", "Rome", "Then"]


def test_an_article_is_never_locked_without_its_next_word(page):
    box(page).fill(SOURCE)
    button(page, "The").click()
    assert page.locator("#locks [aria-pressed=true]").all_inner_texts() == ["The", "board"]
    assert sent(page)["keep"] == ["The board"]
    button(page, "board").click()
    assert page.locator("#locks [aria-pressed=true]").count() == 0


def test_typed_text_survives_examples_a_reload_and_leaving(page, unloaded_url):
    own = "My own words matter."
    box(page).fill(own)
    button(page, "words").click()
    page.get_by_label("Named form").check()
    page.get_by_label("Form", exact=True).select_option("cleft")
    for come_back in (button(page, "Back to my text").click, page.go_back):
        button(page, "Variants").click()
        button(page, "Passive").click()
        page.reload()
        expect(box(page)).to_have_value(SOURCE)
        come_back()
        expect(box(page)).to_have_value(own)
    page.goto(f"{unloaded_url}/health")
    page.go_back()
    body = sent(page)
    assert (body["text"], body["keep"], body["form"]) == (own, ["words"], "cleft")


def test_text_stays_text(page):
    markup = "<img src=x onerror=alert(1)>"
    page.get_by_label("Exemplar").fill("Yesterday, <b>he</b> sold it.")
    rewrite(page, f"The board approved {markup} last week.")
    expect(page.locator(".paraphrase").first).to_contain_text(markup)
    expect(page.locator("#trees svg")).to_have_count(2)
    upload(page, "<b>.csv", f"text\nI saw {markup} today.\n".encode())
    expect(page.locator(".row")).to_contain_text(markup)
    assert page.locator("main img, main b").count() == 0


def test_no_text_and_too_much_text_get_plain_advice(page):
    rewrite(page, " ")
    expect(page.get_by_role("alert")).to_have_text("Type a sentence first.")
    rewrite(page, "Dogs bark. " * 15_000)
    expect(page.get_by_role("alert")).to_contain_text(
        "165,000 characters, and the limit is 20,000. Paste a part at a time"
    )


def test_a_sentence_past_the_limit_is_kept_and_stops_no_other(page):
    def answer(route):
        route.continue_() if "word word" in route.request.post_data else stand_in(route)

    page.route("**/v1/rewrite", answer)
    rewrite(page, f"We won. A {'word ' * 121}ends.")
    expect(page.locator(".reason")).to_contain_text("the limit is 120")
    expect(page.locator("#result")).to_have_text(f"Well: We won. A {'word ' * 121}ends.")


def test_a_hung_request_is_cancelled_and_trying_again_keeps_the_choices_made(page):
    def hang(route):
        if "lost" not in route.request.post_data:
            stand_in(route)

    page.route("**/v1/rewrite", hang)
    rewrite(page, "We won. They lost.")
    expect(page.get_by_role("status")).to_have_text("Rewriting… 1 of 2")
    page.get_by_role("radio", name="So: We won.").check()
    button(page, "Cancel").click()
    expect(page.get_by_role("status")).to_have_text("Cancelled.")
    page.route("**/v1/rewrite", stand_in)
    button(page, "Try again").click()
    expect(page.locator("#result")).to_have_text("So: We won. Well: They lost.")


@pytest.mark.parametrize(
    ("fail", "message"),
    [
        (lambda route: route.abort(), "can't be reached"),
        (lambda route: route.fulfill(status=503, json={"detail": "full"}), "The server is busy"),
        (lambda route: route.fulfill(status=502, body="<h1>Bad"), "no usable answer (status 502)"),
    ],
)
def test_a_failure_is_said_plainly_and_can_be_tried_again(page, fail, message):
    for path, last in (
        ("**/health", page.reload),
        ("**/v1/rewrite", lambda: rewrite(page, SOURCE)),
    ):
        page.route(path, fail, times=1)
        last()
        expect(page.get_by_role("alert")).to_contain_text(message)
        page.get_by_label("Named form").check()
        assert "undefined" not in page.locator("body").inner_text()
        button(page, "Try again").click()
        expect(page.locator("#hint")).to_have_text("As in: The plan was approved by the board.")
    expect(page.locator("#result")).to_have_text(f"Well: {SOURCE}")


def test_on_a_phone_a_wide_tree_fits_and_at_full_size_scrolls(page):
    page.set_viewport_size(PHONE)
    rewrite(page, f"We won. They {'really ' * 30}lost.")
    expect(page.locator(".paraphrase").first).to_be_in_viewport()
    page.locator("#results > li").nth(1).get_by_role("button", name="Tree").first.click()
    last_word = page.locator("#trees svg .word").last
    expect(last_word).to_have_text("lost.")
    assert last_word.bounding_box()["x"] < PHONE["width"]
    page.get_by_label("Full size").check()
    assert last_word.bounding_box()["x"] > PHONE["width"]
    last_word.scroll_into_view_if_needed()
    expect(last_word).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_api_link_opens_docs_that_need_no_network(page):
    page.get_by_role("link", name="API").click()
    page.get_by_text("/v1/sentences").first.click()
    expect(page.get_by_text("find its text's sentences")).to_be_visible()


def test_a_german_text_stays_german_in_its_short_sentences_and_has_no_trees(page):
    languages = []
    page.on("request", lambda x: x.url.endswith("rewrite") and languages.append(x.post_data_json))
    box(page).fill("Wir bleiben heute zu Hause, weil es regnet. Komm mit.")
    page.get_by_role("radio", name="Any").check()
    sent(page)
    expect(page.get_by_role("status")).to_have_text("Rewrote 2 of 2 sentences")
    assert [body["language"] for body in languages] == ["de", "de"]
    expect(button(page, "Tree")).to_be_hidden()


def test_a_dropped_file_is_downloaded_without_its_unticked_rows(page):
    csv = "text;label\r\nMy café shut.;a\r\nIt is cold.;b\r\nWe won it.;c\r\n"
    drop = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "my.data.csv"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(drop, csv)
    button(page, "Rewrite").click()
    expect(page.get_by_role("status")).to_have_text("Rewrote 2 of 3 texts")
    page.get_by_label("Well: My café shut.").uncheck()
    page.get_by_label("So: We won it.").uncheck()
    expect(page.locator("#ticked")).to_have_text("2 of 4 paraphrases ticked")
    name, data = downloaded(page)
    assert name == "my.data-rewritten.csv"
    assert data.decode().split("\r\n") == [
        "text;label;source_row;control;reason",
        "My café shut.;a;1;original;",
        "So: My café shut.;a;1;auto;",
        "It is cold.;b;2;original;it has no object",
        "We won it.;c;3;original;",
        "Well: We won it.;c;3;auto;",
        "",
    ]


def test_a_files_progress_is_shown(page):
    page.route("**/v1/rewrite", lambda x: "lost" in x.request.post_data or stand_in(x))
    upload(page, "a.txt", b"We won.\nThey lost.\nI left.\nYou sang.\n")
    expect(page.get_by_role("status")).to_have_text("Rewriting… 3 of 4")
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "0.75")


def test_a_files_faults_name_the_field_or_the_limit(page):
    upload(page, "a.csv", b"x" * 1_000_001)
    expect(page.get_by_role("alert")).to_contain_text("over the limit of 1 MB")
    upload(page, "a.csv", "one,two\nWe won it.,да\n".encode("cp1251"))
    expect(page.get_by_role("alert")).to_contain_text("with “Text column”")
    page.get_by_label("Text column").fill("one")
    button(page, "Rewrite").click()
    expect(page.locator(".note")).to_contain_text("give “Encoding”")
    page.get_by_label("Encoding").fill("CP1251")
    button(page, "Rewrite").click()
    assert "So: We won it.,да" in downloaded(page)[1].decode()


def test_with_the_real_model_an_example_shows_changes_scores_and_two_trees(tab, url):
    tab.goto(url)
    button(tab, "Passive").click()
    first = tab.locator(".choice").first
    expect(first.locator(".paraphrase")).to_have_text(REWRITTEN)
    assert first.locator("mark.new").all_inner_texts() == ["was", "by"]
    assert first.locator("mark.moved").count() > 0
    expect(first).to_contain_text(re.compile(r"Meaning \d+%Shape \d+%"))
    exemplar, output = tab.locator("#trees svg").nth(0), tab.locator("#trees svg").nth(1)
    expect(exemplar).to_contain_text("window")
    expect(output).to_contain_text("merger")
    left, right = exemplar.bounding_box(), output.bounding_box()
    assert left["x"] + left["width"] <= right["x"] and left["y"] == right["y"]
    for example in tab.locator("#examples button").all():
        example.click()
        expect(tab.get_by_role("status")).to_have_text(re.compile(r"\d paraphrase|Rewrote \d"))


def test_a_bilingual_model_offers_languages_and_no_forms_or_trees(tab):
    with served("--model", Path(__file__).parents[1] / "format-1/model") as (_, url):
        tab.goto(url)
        tab.get_by_label("Language", exact=True).select_option(label="English")
        expect(tab.get_by_text("Named form")).to_be_hidden()
        box(tab).fill("The dog calls the cook today.")
        assert sent(tab)["language"] == "en"
        expect(tab.locator(".choice").first).to_contain_text("Meaning")
        expect(button(tab, "Tree")).to_be_hidden()
