"""Training an adapter: LoRA on every projection of a T5 or a BART."""

from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path

import torch
from safetensors.torch import save
from torch import nn
from torch.nn import functional
from transformers import AutoConfig, AutoModelForSeq2SeqLM

from parashape._generators.backbone.spelling import respelled
from parashape._runtime.files import write_whole
from parashape._runtime.hub import HubModel, load_tokenizer
from parashape._training.adapter import PROJECTIONS
from parashape._training.backbone.examples import Example
from parashape._training.loop import LengthBatches, padded
from parashape._training.lora import LoraTask, add_lora, backbone_options

RANK = 16
T5_PROJECTIONS = ["q", "k", "v", "o", "wi", "wi_0", "wi_1", "wo"]
SHORTLIST = 4000
BATCH_TOKENS = 900
IGNORED = -100
Row = tuple[list[int], list[int]]


class Adapted(nn.Module):
    def __init__(self, base: HubModel) -> None:
        super().__init__()
        folder = base.file("model.safetensors").parent
        config = AutoConfig.from_pretrained(base.file("config.json").parent)
        for name in config.to_dict():
            if "dropout" in name:  # an example is mostly seen once, and masks cost time
                setattr(config, name, 0.0)
        self.backbone = AutoModelForSeq2SeqLM.from_pretrained(
            folder, config=config, use_safetensors=True, **backbone_options()
        ).requires_grad_(False)
        add_lora(self.backbone, RANK, [*PROJECTIONS, *T5_PROJECTIONS])
        # `forward` scores a shortlist, so the backbone is to give its states in place of logits.
        self._words = self.backbone.lm_head.weight
        self.backbone.lm_head = nn.Identity()
        if config.model_type == "bart":
            self.backbone.final_logits_bias = torch.zeros(1, dtype=self._words.dtype)

    def forward(
        self, prompt: torch.Tensor, target: torch.Tensor, shortlist: torch.Tensor
    ) -> torch.Tensor:
        states = self.backbone(
            input_ids=prompt.masked_fill(prompt == IGNORED, self.backbone.config.pad_token_id),
            attention_mask=prompt != IGNORED,
            decoder_input_ids=self.backbone.prepare_decoder_input_ids_from_labels(target),
            use_cache=False,
        ).logits[target != IGNORED]
        places = torch.searchsorted(shortlist, target[target != IGNORED])
        return functional.cross_entropy((states @ self._words[shortlist].T).float(), places)


class BackboneTask(LoraTask):
    model: Adapted

    def __init__(
        self,
        base: HubModel,
        alphabet: Collection[str],
        examples: Sequence[Example],
        dev: Sequence[Example],
    ) -> None:
        torch.manual_seed(0)
        self.model, tokenizer = Adapted(base), load_tokenizer(base.file("tokenizer.json"))

        def ids(text: str) -> list[int]:
            return tokenizer.encode(respelled(text, alphabet)).ids

        self._rows, self._dev = ([(ids(x.text()), ids(y)) for x, y in z] for z in (examples, dev))
        counts = Counter(token for _, target in self._rows for token in target)
        self._common = {token for token, _ in counts.most_common(SHORTLIST)}
        self.batches = LengthBatches([(len(y), len(x)) for x, y in self._rows], BATCH_TOKENS)

    def batch(self, index: int, step: int) -> dict[str, torch.Tensor]:
        return self._tensors([self._rows[i] for i in self.batches[index]])

    def dev_score(self) -> float:
        """Mean log-likelihood of a reference's tokens."""
        rows = sorted(self._dev, key=lambda row: len(row[1]))
        return -self.mean_loss(self._tensors(rows[at : at + 25]) for at in range(0, len(rows), 25))

    def export(self, path: Path) -> None:
        write_whole(path, save(self.halved()))

    def _tensors(self, rows: Sequence[Row]) -> dict[str, torch.Tensor]:
        prompts, targets = zip(*rows, strict=True)
        present = {token for ids in prompts + targets for token in ids}
        return {
            "prompt": padded(prompts, IGNORED),
            "target": padded(targets, IGNORED),
            "shortlist": torch.tensor(sorted(self._common | present)),
        }
