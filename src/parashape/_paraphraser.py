"""The flow: sentences, controls, candidates, checks, and back again for more if too few pass."""

import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from importlib.metadata import version
from itertools import compress, islice
from pathlib import Path
from typing import Any

from threadpoolctl import ThreadpoolController

from parashape._generators.protocol import ROUNDS, Model
from parashape._pipeline.checking import Pools, checked, judged
from parashape._pipeline.choosing import is_short
from parashape._pipeline.joining import joined
from parashape._pipeline.model import open_model
from parashape._pipeline.options import with_plain_options
from parashape._pipeline.plan import Plan, parsed, planned
from parashape._records import (
    DamagedModelError,
    LabelledSpan,
    OneOrSeveral,
    ParashapeError,
    Request,
    Result,
)
from parashape._runtime.engine import CONCURRENCY, Engine
from parashape._runtime.manifest import model_path

BATCH_REQUESTS = 64


class Paraphraser:
    """Rewrites sentences in a given or a proposed grammatical shape.

    It can be pickled, shared between threads and used after a fork. Its models load on first use.

    Args:
        model: A model folder. By default, the English, German and French ones that ship with it.
        device: "cpu", "cuda", or "auto", which takes a GPU if there is one.
        threads: By default `OMP_NUM_THREADS`, or else one for each core, up to 8.
        quality: "fast", or "best", which searches wider and takes longer.
        endpoint: The address of an OpenAI-style API, whose model then writes the candidates. Texts
            are sent there, with the key in `PARASHAPE_API_KEY`. It needs the extra `chat`.
        endpoint_model: The name of the model to ask there.
        concurrency: How many requests to the endpoint run at once.
    """

    def __init__(
        self,
        model: str | Path | None = None,
        *,
        device: str = "auto",
        threads: int | None = None,
        quality: str = "fast",
        endpoint: str | None = None,
        endpoint_model: str | None = None,
        concurrency: int = CONCURRENCY,
    ) -> None:
        self._engine = Engine(device, threads, quality, endpoint, endpoint_model, concurrency)
        self._model = open_model(model, self._engine)
        self._blas = ThreadpoolController().select(user_api="blas")
        self._path = None if model is None else model_path(model)
        self._locks: dict[int, threading.Lock] = {}  # by process: a fork may copy a held one

    def __reduce__(self) -> tuple[Any, ...]:
        # `datasets` keys its cache by the pickle, which must therefore change with the weights.
        state = {"_pickled_with": (version("parashape"), self._model.generator.fingerprint())}
        return partial(type(self), **asdict(self._engine)), (self._path,), state

    def rewrite(
        self,
        text: str,
        *,
        like: OneOrSeveral = None,
        shape: OneOrSeveral = None,
        form: OneOrSeveral = None,
        keep: OneOrSeveral = None,
        n: int = 1,
        seed: int = 0,
        strict: bool = True,
        language: str | None = None,
        keep_words: bool = False,
        each_sentence: bool = False,
        explain: bool = False,
        spans: Sequence[LabelledSpan] | None = None,
    ) -> Result:
        """Rewrite one text. With no exemplar, shape or form, it gets shapes that suit it.

        Args:
            text: A sentence, or several.
            like: One or more exemplar sentences, whose shape to take.
            shape: One or more shapes: rows such as `NP was VBN PP .`, or bracketed parses.
            form: One or more named forms, such as "passive"; `parashape forms` lists them.
            keep: One or more phrases that must come through exactly.
            n: How many paraphrases to give, at most, for each exemplar, shape or form.
            seed: Chooses among proposed shapes.
            strict: If false, candidates that fail a check are ranked rather than dropped.
            language: The language to write. By default, the text's own.
            keep_words: Change only the structure: every content word stays, inflection aside.
            each_sentence: Apply an exemplar or a shape to each sentence, not to the whole text.
            explain: List the dropped candidates too, each with its check and the reason.
            spans: Each (start, end, label) is kept exactly, and has new offsets in each paraphrase.

        Raises:
            ParashapeError: The input is bad or past a limit, a model can't be loaded, or the
                endpoint fails.
        """
        request = Request(
            text,
            like=like,
            shape=shape,
            form=form,
            keep=keep,
            n=n,
            seed=seed,
            strict=strict,
            language=language,
            keep_words=keep_words,
            each_sentence=each_sentence,
            explain=explain,
            spans=spans,
        )
        return self._run([planned(with_plain_options(request), self._model.generator)])[0]

    def rewrite_many(self, items: Iterable[str | Request]) -> Iterator[Result]:
        """Rewrite many texts: lazily, in batches and in order.

        A bad item stops nothing. Its Result has no paraphrases, and says why.
        """
        if isinstance(items, str | Request):
            raise ParashapeError("rewrite_many takes several texts. For one, use rewrite.")
        return self._results(iter(items))

    def _results(self, items: Iterator[str | Request]) -> Iterator[Result]:
        while batch := [self._planned(item) for item in islice(items, BATCH_REQUESTS)]:
            done = iter(self._run([plan for plan in batch if isinstance(plan, Plan)]))
            yield from (next(done) if isinstance(x, Plan) else x for x in batch)

    def _run(self, plans: list[Plan]) -> list[Result]:
        models = [
            (x.tasks and self._model.stand_in(x.tasks[0].language)) or self._model for x in plans
        ]
        done = {
            id(model): iter(self._run_on(model, [*compress(plans, (x is model for x in models))]))
            for model in {id(model): model for model in models}.values()
        }
        return [next(done[id(model)]) for model in models]

    def _run_on(self, model: Model, plans: list[Plan]) -> list[Result]:
        lock = self._locks.setdefault(os.getpid(), threading.Lock())
        # One batch already fills the cores.
        with lock, self._blas.limit(limits=model.generator.numpy_threads):
            plans = parsed(plans, model)
            pools: Pools = {task: [] for plan in plans for task in plan.tasks}
            for round_number in range(ROUNDS):
                if short := [task for task, pool in pools.items() if is_short(task, pool, model)]:
                    written = model.generator.generate(short, round_number)
                    pools = checked(pools, dict(zip(short, written, strict=True)), model)
                    pools = judged(pools, model)
            return [joined(plan, pools, model) for plan in plans]

    def _planned(self, item: str | Request) -> Plan | Result:
        request = item if isinstance(item, Request) else Request(item)
        try:
            return planned(with_plain_options(request), self._model.generator)
        except DamagedModelError:
            raise
        except ParashapeError as error:
            return Result(request.text if isinstance(request.text, str) else "", reason=str(error))
