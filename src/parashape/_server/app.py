"""The routes."""

from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path

import fastapi
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from parashape._records import Request, result_record
from parashape._server import schema
from parashape._server.limits import BodyGuard
from parashape._server.problems import REFUSALS, AsciiJson, answer_problems
from parashape._server.service import Service

PAGE = Path(__file__).parent / "page"
PAGE_POLICY = {"Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'"}


def make_app(service: Service) -> fastapi.FastAPI:
    app = fastapi.FastAPI(
        title="Parashape",
        summary="Rewrite a sentence in the grammatical shape of another.",
        version=version("parashape"),
        docs_url=None,  # both of FastAPI's viewers come from a CDN
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.add_middleware(BodyGuard)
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

    @app.post("/v1/parse", response_model=schema.ParseResult, responses=REFUSALS)
    def parse(body: schema.ParseRequest) -> AsciiJson:
        """Each sentence's tree, by the English model's parser."""
        return AsciiJson({"trees": [asdict(tree) for tree in service.parse(body.sentences)]})

    @app.get("/health", response_model=schema.Health)
    async def health() -> AsciiJson:
        """Answers once the model is loaded, and says what it can do."""
        return AsciiJson(service.health())

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(PAGE / "index.html", headers=PAGE_POLICY)

    app.mount("/page", StaticFiles(directory=PAGE))
    return app


def _request(item: schema.RewriteRequest | str) -> Request:
    return Request(item) if isinstance(item, str) else Request(**dict(item))
