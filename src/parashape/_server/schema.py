"""The service's bodies, as its OpenAPI document describes them."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, Strict, StrictInt, StrictStr

from parashape._lang.en.forms.names import FORMS
from parashape._records import (
    MAX_CONTROLS,
    MAX_PARAPHRASES,
    MAX_TEXT_CHARACTERS,
    Paraphrase,
    Rejection,
)
from parashape._server.limits import MAX_BATCH_REQUESTS, MAX_FILE_BYTES, MAX_FILE_TEXTS

OneOrSeveral = str | list[str] | None
_EXAMPLE: dict[str, Any] = {
    "text": "The board approved the merger last week.",
    "like": "The window was broken by a child.",
}


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Options(_Strict):
    like: OneOrSeveral = Field(None, description="Exemplar sentences, whose shape to take.")
    shape: OneOrSeveral = Field(None, description="Rows such as `NP was VBN PP .`, or parses.")
    form: OneOrSeveral = Field(None, description=f"Of: {', '.join(FORMS)}.")
    keep: OneOrSeveral = Field(None, description="Phrases that must come through exactly.")
    n: int = Field(1, ge=1, le=MAX_PARAPHRASES, description="Paraphrases for each control.")
    seed: int = Field(0, description="Chooses among proposed shapes.")
    strict: bool = Field(True, description="If false, failing candidates are ranked, not dropped.")
    language: str | None = Field(None, description="To write in; by default, the text's own.")
    keep_words: bool = Field(False, description="Change only the structure, no content word.")
    each_sentence: bool = Field(False, description="Apply an exemplar or shape to each sentence.")
    explain: bool = Field(False, description="List the dropped candidates too, and why.")


class RewriteRequest(Options):
    model_config = ConfigDict(json_schema_extra={"examples": [_EXAMPLE]})

    text: str = Field(description=f"A sentence or several: {MAX_TEXT_CHARACTERS:,} characters.")
    spans: list[Annotated[tuple[StrictInt, StrictInt, StrictStr], Strict(False)]] | None = Field(
        None, description="Each [start, end, label] is kept exactly, and gets new offsets."
    )


class BatchRequest(_Strict):
    requests: Annotated[list[RewriteRequest | str], Field(max_length=MAX_BATCH_REQUESTS)]


class ParseRequest(_Strict):
    sentences: Annotated[list[str], Field(max_length=MAX_CONTROLS)]


class Result(BaseModel):
    source: str
    paraphrases: list[Paraphrase] = Field(description="Best first.")
    best: str = Field(description="The first paraphrase's text, or the source if there is none.")
    reason: str | None = Field(description="Why some paraphrases are missing.")
    rejected: list[Rejection] = Field([], description="Only with `explain`.")


class BatchResult(BaseModel):
    results: list[Result] = Field(description="In the requests' order.")


class Sentence(BaseModel):
    start: int = Field(description="Offsets count Unicode code points.")
    end: int
    text: str


class Sentences(BaseModel):
    sentences: list[Sentence]
    language: str = Field(description="That the text is taken to be in.")


class Upload(_Strict):
    name: str = Field(description="Its suffix tells the format.", examples=["intents.csv"])
    content: str = Field(description=f"In Base64: {MAX_FILE_BYTES:,} bytes.")
    options: Options = Options.model_validate({})
    column: str | None = Field(None, description="That holds the text.")
    label_column: str | None = Field(None, description="Keeps each paraphrase in its class.")
    encoding: str | None = Field(None, description="By default UTF-8, UTF-16 or Windows-1252.")


class FileRequests(BaseModel):
    requests: list[RewriteRequest]


class Place(_Strict):
    row: int = Field(description="An index into an earlier answer's `rows`.")
    paraphrase: int = Field(description="An index into that row's paraphrases.")


class WriteRequest(Upload):
    results: list[Result] = Field(max_length=MAX_FILE_TEXTS, description="One for each request.")
    omit: list[Place] = Field([], description="Paraphrases to leave out of `content`.")


class Row(BaseModel):
    line: int
    result: Result


class WrittenFile(BaseModel):
    rows: list[Row] = Field(description="Each text, with the paraphrases that the file admits.")
    notes: list[str]
    content: str = Field(description="The new file, in Base64.")


class Node(BaseModel):
    label: str
    word: str | None
    children: list["Node"]


class ParseResult(BaseModel):
    trees: list[Node]


class Health(BaseModel):
    status: str
    version: str
    model: str = Field(description="A hash of the trained weights.")
    languages: list[str]
    controls: list[str] = Field(description="Which of like, shape and form the model takes.")
    forms: dict[str, str] = Field(description="Each named form, with an example.")
    limits: dict[str, int] = Field(description="On the size of a text and of a file.")
    queued: int = Field(description="Paraphrases asked for and not yet answered.")


class Problem(BaseModel):
    detail: str = Field(description="The cause, and the way out.")
