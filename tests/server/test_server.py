import asyncio
import json
import signal
import socket
import subprocess
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from serving import served

from parashape import Request, Result
from parashape._records import result_record
from parashape._server import limits
from parashape._server.batching import Batcher, QueueFullError, RewriteFailedError

SOURCE = "The board approved the merger last week."
PASSIVE = {"text": SOURCE, "like": "The window was broken by a child."}
REWRITTEN = "The merger was approved by the board last week."
JSON = {"Content-Type": "application/json"}
FORMAT_1 = Path(__file__).parents[1] / "format-1/model"


def post(url, body, path="/v1/rewrite"):
    content = json.dumps(body) if isinstance(body, dict) else body
    return httpx.post(url + path, content=content, headers=JSON, timeout=300, trust_env=False)


def queued(url):
    return httpx.get(f"{url}/health", trust_env=False).json()["queued"]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_it_listens_on_loopback_and_answers_as_the_library_does(url, paraphraser):
    assert url.startswith("http://127.0.0.1:")
    answer = post(url, PASSIVE).json()
    assert answer["best"] == REWRITTEN
    assert answer == result_record(paraphraser.rewrite(**PASSIVE))


def test_spans_come_back_with_new_offsets(url):
    [found] = post(url, PASSIVE | {"spans": [[4, 9, "ORG"]]}).json()["paraphrases"]
    [(start, end, label)] = found["spans"]
    assert (found["text"][start:end], label) == ("board", "ORG") and start > 9
    assert post(url, PASSIVE | {"spans": [[4, 99, "ORG"]]}).is_client_error


def test_a_batch_keeps_its_order_and_a_bad_item_stops_nothing(url):
    items = ["word " * 121, PASSIVE, "half a pair \ud83d", {"text": SOURCE, "form": "poem"}]
    long, good, broken, unknown = post(url, {"requests": items}, "/v1/rewrite/batch").json()[
        "results"
    ]
    assert good["best"] == REWRITTEN
    assert "limit is 120" in long["reason"] and "no form" in unknown["reason"]
    assert broken["source"] == items[2] and "not UTF-8" in broken["reason"]
    assert post(url, {"requests": []}, "/v1/rewrite/batch").json() == {"results": []}


def test_parse_gives_nested_nodes(url):
    [tree] = post(url, {"sentences": ["Dogs bark."]}, "/v1/parse").json()["trees"]
    subject = tree["children"][0]["children"][0]
    assert (subject["label"], subject["children"][0]["word"]) == ("NP", "Dogs")


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"text": " "}, 422, "empty"),
        ({"text": "word " * 121}, 422, "limit is 120"),
        ({"text": "a" * 20_001}, 422, "limit is 20,000"),
        ({"text": SOURCE, "n": 21}, 422, "n: Input should be less than or equal to 20"),
        ({"text": SOURCE, "like": 3}, 422, "like: Input should be a valid string"),
        ({"text": SOURCE, "exemplar": SOURCE}, 422, "exemplar: Extra inputs"),
        ({"text": SOURCE, "shape": "(S (NP"}, 422, "closing"),
        ({"text": SOURCE, "language": "\ud83d"}, 422, 'writes "en", "de" and "fr" only'),
        ({"text": f"{SOURCE} " * 13, "n": 20}, 422, "260 paraphrases"),
        ({"sentence": SOURCE}, 422, "text: Field required"),
        (b'{"text": "Hi there.", "n": NaN}', 422, "n: Input should be a valid integer"),
        (b"{broken", 422, "JSON object"),
        (b'{"text": "caf\xe9"}', 422, "UTF-8"),
        pytest.param(b"[" * 100_000, 422, "JSON object", id="nested"),
        ({"text": "a" * 200_000}, 413, "131,072 bytes"),
        (iter([b" " * 50_000] * 3), 413, "131,072 bytes"),  # chunked: it declares no length
    ],
)
def test_bad_input_gets_its_status_and_cause(url, body, status, cause):
    response = post(url, body)
    assert response.status_code == status
    assert cause in response.json()["detail"]


def test_a_bad_batch_is_refused_with_the_place_of_the_fault(url):
    for items, cause in [
        ([SOURCE] * 65, "at most 64"),
        ([{"text": SOURCE, "n": 0}], "requests.0.n"),
    ]:
        assert cause in post(url, {"requests": items}, "/v1/rewrite/batch").json()["detail"]


def test_a_stalled_body_is_refused(monkeypatch):
    async def app(scope, receive, send):
        await receive()

    monkeypatch.setattr(limits, "BODY_SECONDS", 0.01)
    guard = limits.BodyGuard(app)
    with pytest.raises(limits.HTTPException, match="408"):
        asyncio.run(guard({"type": "http", "path": "/", "headers": []}, asyncio.Event().wait, None))


def test_under_load_each_caller_gets_its_own_answer(url):
    texts = [f"The board approved {count} mergers last week." for count in range(2, 50)]
    with ThreadPoolExecutor(16) as pool:
        answers = pool.map(lambda x: post(url, {"text": x, "form": "passive"}).json(), texts)
    for count, answer in enumerate(answers, 2):
        assert answer["best"] == f"{count} mergers were approved by the board last week."
    assert queued(url) == 0


def test_past_the_queue_callers_get_503_and_the_rest_are_served(url):
    # Few of the forms fit, so it is cheap; but it counts as 6 times 20 paraphrases.
    body = {"text": SOURCE, "form": "passive active cleft existential plain indirect".split()}
    with ThreadPoolExecutor(16) as pool:
        responses = list(pool.map(lambda _: post(url, body | {"n": 20}), range(16)))
    statuses = Counter(response.status_code for response in responses)
    assert statuses.keys() == {200, 503} and statuses[200] >= 4
    assert all(x.headers["Retry-After"] == "5" for x in responses if x.status_code == 503)
    assert post(url, PASSIVE).json()["best"] == REWRITTEN


def test_sigterm_finishes_requests_in_flight_and_no_text_is_logged():
    with served() as (process, url), ThreadPoolExecutor() as pool:
        post(url, {"text": "Zanzibar " * 121})
        post(url, b"{Zanzibar", "/v1/rewrite?text=Zanzibar")
        items = [
            PASSIVE | {"text": f"The board approved {x} Zanzibar plans."} for x in range(2, 18)
        ]
        pending = pool.submit(post, url, {"requests": items}, "/v1/rewrite/batch")
        wait_for(lambda: queued(url))
        process.send_signal(signal.SIGTERM)
        assert [x["source"] for x in pending.result().json()["results"]] == [
            x["text"] for x in items
        ]
        assert process.wait(60) == 0
        assert "Zanzibar" not in process.stdout.read()


def test_a_bilingual_model_is_served_and_says_what_it_lacks():
    with served("--model", FORMAT_1) as (_, url):
        assert httpx.get(f"{url}/health", trust_env=False).json()["controls"] == ["like"]
        answer = post(url, {"text": "The dog calls the cook today.", "strict": False}).json()
        assert answer["paraphrases"][0]["shape_match"] is None
        assert "no parser" in post(url, {"text": SOURCE, "form": "passive"}).json()["detail"]
        assert post(url, {"sentences": [SOURCE]}, "/v1/parse").status_code == 422


def test_a_taken_port_is_one_line(refusal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in refusal("serve", "--port", taken.getsockname()[1])


def test_schemathesis_finds_no_fault(url, tmp_path):
    options = "--max-examples 25 --seed 0 --request-timeout 120 --generation-database none"
    # A body may fit the schema and still be refused: an empty text, say, or a bad shape.
    checks = "--checks all --exclude-checks positive_data_acceptance"
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{url}/openapi.json"]
    done = subprocess.run(
        [*command, *options.split(), *checks.split()], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout
    assert "Tested: 7" in done.stdout


async def is_waiting():
    return False


def ask(batcher, text, work=1, is_abandoned=is_waiting):
    return asyncio.ensure_future(batcher.rewrite([(Request(text), work)], is_abandoned))


def test_callers_who_arrive_during_a_batch_share_the_next_and_those_who_left_are_skipped():
    batches, started, release = [], threading.Event(), threading.Event()

    def rewrite_many(requests):
        batches.append([request.text for request in requests])
        started.set()
        release.wait(60)
        return [Result(request.text) for request in requests]

    async def has_left():
        return True

    async def calls():
        batcher = Batcher(rewrite_many, capacity=4)
        first = ask(batcher, "a")
        await asyncio.to_thread(started.wait)
        rest = [ask(batcher, "b"), ask(batcher, "gone", 1, has_left), ask(batcher, "c")]
        with pytest.raises(QueueFullError):
            await ask(batcher, "one too many")
        release.set()
        return [result.source for [result] in await asyncio.gather(first, *rest)], batcher.work

    assert asyncio.run(calls()) == (["a", "b", "gone", "c"], 0)
    assert batches == [["a"], ["b", "c"]]


def test_a_crash_fails_its_own_caller_alone_and_logs_no_text(caplog):
    def rewrite_many(requests):
        return [Result(str(int(request.text))) for request in requests]

    async def calls():
        batcher = Batcher(rewrite_many, capacity=4)
        texts = ["1", "Zanzibar", "3"]
        return await asyncio.gather(*(ask(batcher, x) for x in texts), return_exceptions=True)

    first, failure, last = asyncio.run(calls())
    assert (first, type(failure), last) == ([Result("1")], RewriteFailedError, [Result("3")])
    assert "ValueError" in caplog.text and "Zanzibar" not in caplog.text
