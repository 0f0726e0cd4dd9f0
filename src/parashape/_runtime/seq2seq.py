"""Running a converted encoder-decoder."""

from collections.abc import Sequence
from pathlib import Path

import ctranslate2

from parashape._runtime.engine import Engine
from parashape._runtime.hub import load_tokenizer
from parashape._runtime.loading import Loaded

END = "</s>"
BATCH_ROWS = 128  # beams decoded together
SCORED_ROWS = 8  # each has logits for all its tokens at once
Tokens = list[str]


class Seq2Seq:
    def __init__(self, converted: Path, engine: Engine) -> None:
        self.tokenizer = load_tokenizer(converted / "tokenizer.json")
        self._model = Loaded(ctranslate2.Translator, converted, engine)

    def log_probs(self, prompts: Sequence[Tokens], targets: Sequence[Tokens]) -> list[list[float]]:
        """Of each target's tokens, and of its end."""
        results = self._model().score_batch(
            prompts, targets, max_batch_size=SCORED_ROWS, max_input_length=0
        )
        return [result.log_probs for result in results]

    def search(
        self, prompts: Sequence[Tokens], beams: int, limit: int, opening: Tokens
    ) -> list[list[tuple[str, float]]]:
        """Each beam's text after `opening`, with the mean log-probability of its tokens."""
        results = self._model().translate_batch(
            prompts,
            target_prefix=[opening] * len(prompts) if opening else None,
            beam_size=beams,
            num_hypotheses=beams,
            max_batch_size=max(1, BATCH_ROWS // beams),
            max_input_length=0,  # any other value cuts input silently
            max_decoding_length=limit,
            return_scores=True,
            return_end_token=True,
            disable_unk=True,
        )
        return [
            [
                (self.tokenizer.decoder.decode(tokens[len(opening) : -1]).strip(), score)
                for tokens, score in zip(result.hypotheses, result.scores, strict=True)
                if tokens[-1] == END  # else it ran into the length limit, and is unfinished
            ]
            for result in results
        ]


def length_limit(source_tokens: int) -> int:
    """It follows from the source alone, so that a batch can't change a result."""
    return 48 * (source_tokens // 24 + 1) + 16
