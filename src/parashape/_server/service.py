"""A loaded model, and what the routes ask of it."""

from collections.abc import Awaitable, Callable
from dataclasses import asdict
from functools import cache
from importlib.metadata import version
from typing import Any

from starlette.concurrency import run_in_threadpool

from parashape._generators.pretrained.folder import ModelFolder
from parashape._io.run import Document
from parashape._lang import sentences_of
from parashape._lang.en.forms.names import FORMS
from parashape._paraphraser import Paraphraser
from parashape._pipeline.options import check_request
from parashape._pipeline.plan import planned
from parashape._records import (
    MAX_TEXT_CHARACTERS,
    ParashapeError,
    Request,
    Result,
    as_list,
    check_text,
)
from parashape._runtime.engine import Engine
from parashape._server import files, schema
from parashape._server.batching import Batcher
from parashape._server.limits import MAX_CALL_WORK, MAX_FILE_BYTES, MAX_QUEUED_WORK
from parashape._syntax.tree import Tree
from parashape._text.markup import Span
from parashape._text.words import check_sentence, tidy


class Service:
    def __init__(self, model: str | None, engine: Engine) -> None:
        self._paraphraser = Paraphraser(model, **asdict(engine))
        self._model = self._paraphraser._model.generator
        self._batcher = Batcher(self._paraphraser.rewrite_many, MAX_QUEUED_WORK)
        has_parser = "shape" in self._model.controls
        self._parser = cache(ModelFolder(model, Engine("cpu", 1)).parser) if has_parser else None
        self._facts = {
            "status": "ok",
            "version": version("parashape"),
            "model": self._model.fingerprint(),
            "languages": self._model.languages,
            "controls": self._model.controls,
            "forms": {name: x.example for name, x in FORMS.items() if has_parser},
            "limits": {"text_characters": MAX_TEXT_CHARACTERS, "file_bytes": MAX_FILE_BYTES},
        }

    def load(self) -> None:
        """Now, so that a fault shows at the start and the first caller does not wait."""
        self._paraphraser.rewrite("The board approved the plan last week.")
        if self._parser:
            self._parser()

    def health(self) -> dict[str, Any]:
        return self._facts | {"queued": self._batcher.work}

    async def rewrite(
        self, requests: list[Request], is_abandoned: Callable[[], Awaitable[bool]], *, lenient: bool
    ) -> list[Result]:
        """If `lenient`, a bad request gets a result with a reason, as in `rewrite_many`."""
        self._batcher.check_room(len(requests))  # before any time goes into reading them
        works = await run_in_threadpool(lambda: [self._work(x, lenient) for x in requests])
        if sum(works) > MAX_CALL_WORK:
            raise ParashapeError(
                f"the call asks for {sum(works):,} paraphrases (sentences, times controls, "
                f"times n); the limit is {MAX_CALL_WORK}. Split it."
            )
        return await self._batcher.rewrite(list(zip(requests, works, strict=True)), is_abandoned)

    def sentences(self, request: Request) -> tuple[list[Span], str]:
        check_text(request.text, "the text")
        check_request(request, self._model)
        asked = self._model.known_language(request.language)
        language = self._model.language_of(request.text, asked)
        return sentences_of(request.text, as_list(request.keep, "keep"), language), language

    def document(self, upload: schema.Upload) -> Document:
        defaults = Request("", **dict(upload.options))
        check_request(defaults, self._model)  # a bad option is one error, not one on every row
        return files.opened(upload, defaults, self._paraphraser)

    def parse(self, sentences: list[str]) -> list[Tree]:
        if self._parser is None:
            raise ParashapeError("this model has no parser.")
        for sentence in sentences:
            check_sentence(sentence, "the sentence")
        return self._parser().parse([tidy(sentence) for sentence in sentences])

    def _work(self, request: Request, lenient: bool) -> int:
        try:
            plan = planned(request, self._model)
        except ParashapeError:
            if lenient:
                return 1
            raise
        return max(1, len(plan.tasks)) * request.n
