"""The routes."""

import mimetypes
from collections.abc import Sequence
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path

import fastapi
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline

from parashape._records import Request, result_record
from parashape._server import files, schema
from parashape._server.hosts import HostGuard
from parashape._server.limits import BodyGuard
from parashape._server.problems import REFUSALS, AsciiJson, answer_problems
from parashape._server.service import Service

PAGE = Path(__file__).parent / "page"
PAGE_POLICY = {"Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'"}
# Windows takes these from its registry, where other programs may have made them text/plain.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def make_app(service: Service, allowed_hosts: Sequence[str] = ()) -> fastapi.FastAPI:
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = FastAPIOffline(
        title="Parashape",
        summary="Rewrite a sentence in the grammatical shape of another.",
        version=version("parashape"),
        favicon_url="page/icon.svg",
        swagger_ui_parameters={"validatorUrl": None},  # it lies on another host
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.add_middleware(BodyGuard)
    app.add_middleware(HostGuard, allowed=allowed_hosts)
    answer_problems(app)

    @app.post("/v1/rewrite", response_model=schema.Result, responses=REFUSALS)
    async def rewrite(body: schema.RewriteRequest, call: fastapi.Request) -> AsciiJson:
        """Rewrite one text. With no exemplar, shape or form, it gets shapes that suit it."""
        [result] = await service.rewrite([_request(body)], call.is_disconnected, lenient=False)
        return AsciiJson(result_record(result))

    @app.post("/v1/rewrite/batch", response_model=schema.BatchResult, responses=REFUSALS)
    async def rewrite_batch(body: schema.BatchRequest, call: fastapi.Request) -> AsciiJson:
        """Rewrite several. A text that can't be read gets a result with its reason."""
        requests = [_request(item) for item in body.requests]
        results = await service.rewrite(requests, call.is_disconnected, lenient=True)
        return AsciiJson({"results": [result_record(result) for result in results]})

    @app.post("/v1/sentences", response_model=schema.Sentences, responses=REFUSALS)
    def sentences(body: schema.RewriteRequest) -> AsciiJson:
        """Check a request's options, and find its text's sentences, to rewrite one by one."""
        spans, language = service.sentences(_request(body))
        found = [{"start": start, "end": end, "text": body.text[start:end]} for start, end in spans]
        return AsciiJson({"sentences": found, "language": language})

    @app.post("/v1/parse", response_model=schema.ParseResult, responses=REFUSALS)
    def parse(body: schema.ParseRequest) -> AsciiJson:
        """Each sentence's tree, by the English model's parser."""
        return AsciiJson({"trees": [asdict(tree) for tree in service.parse(body.sentences)]})

    @app.post("/v1/file/read", response_model=schema.FileRequests, responses=REFUSALS)
    def read_file(body: schema.Upload) -> AsciiJson:
        """A file's texts, each as a body for `/v1/rewrite`."""
        return AsciiJson({"requests": list(map(asdict, service.document(body).requests()))})

    @app.post("/v1/file/write", response_model=schema.WrittenFile, responses=REFUSALS)
    def write_file(body: schema.WriteRequest) -> AsciiJson:
        """The same file with its texts' results written in, as the command writes it."""
        return AsciiJson(files.written(service.document(body), body))

    @app.get("/health", response_model=schema.Health)
    async def health() -> AsciiJson:
        """Answers once the model is loaded, and says what it can do."""
        return AsciiJson(service.health())

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(PAGE / "index.html", headers=PAGE_POLICY, media_type="text/html")

    app.mount("/page", StaticFiles(directory=PAGE))
    return app


def _request(item: schema.RewriteRequest | str) -> Request:
    return Request(item) if isinstance(item, str) else Request(**dict(item))
