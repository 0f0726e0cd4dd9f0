"""One language's syntax-guided decoder: a two-layer LSTM with bilinear attention. Section 3.4."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from parashape._bilingual.encoders import Encoded
from parashape._bilingual.settings import LAYERS, Settings
from parashape._bilingual.shortlist import sampled_logits
from parashape._bilingual.vocabulary import PAD


@dataclass
class State:
    layers: list[tuple[Tensor, Tensor]]  # each layer's output and cell, (batch, hidden)
    context: Tensor  # (batch, hidden)
    attention: Tensor  # (batch, source)


@dataclass
class Memory:
    """What stays the same at every step."""

    content: Encoded
    keys: Tensor  # (batch, source, hidden): the content, times the bilinear matrix
    latent: Tensor  # (batch, latent); no columns in general mode


class Decoder(nn.Module):
    def __init__(self, table: Tensor, latent_size: int, settings: Settings) -> None:
        super().__init__()
        hidden_size, self.shortlist = settings.hidden_size, settings.shortlist
        units, embedding_size = table.shape
        sizes = [latent_size + hidden_size + embedding_size] + [hidden_size] * (LAYERS - 1)
        self.initial = nn.Linear(hidden_size, hidden_size)
        self.bilinear = nn.Linear(hidden_size, hidden_size, bias=False)
        self.cells = nn.ModuleList(nn.LSTMCell(size, hidden_size) for size in sizes)
        self.readout = nn.Linear(2 * hidden_size, embedding_size)
        self.gate = nn.Linear(2 * hidden_size, 1) if settings.shortcut else None
        self.output = nn.Linear(embedding_size, units)
        self.output.weight.data.copy_(table)
        self.dropout = nn.Dropout(settings.dropout)

    def start(self, content: Encoded, latent: Tensor) -> tuple[Memory, State]:
        pooled = content.pooled()
        first = self.initial(pooled).tanh()
        layers = [(first, torch.zeros_like(first, dtype=torch.float32))] * LAYERS
        memory = Memory(content, self.bilinear(content.states), latent.to(first.dtype))
        return memory, State(layers, pooled, content.present)

    def step(self, previous: Tensor, state: State, memory: Memory) -> State:
        """Read [latent; context; previous embedding], then attend to the content."""
        precision = memory.keys.dtype
        output = torch.cat([memory.latent, state.context.to(precision), previous.to(precision)], 1)
        layers = []
        for cell, before in zip(self.cells, state.layers, strict=True):
            output, carried = cell(output, before)
            output = output.to(precision)
            layers.append((output, carried))
        scores = (memory.keys * output.unsqueeze(1)).sum(2).float()
        attention = scores.masked_fill(~memory.content.present, -torch.inf).softmax(1)
        context = (attention.to(precision).unsqueeze(2) * memory.content.states).sum(1)
        return State(layers, context, attention)

    def prediction(self, states: list[State], memory: Memory) -> Tensor:
        """From [state; context], a vector to match units to: (batch, steps, embedding)."""
        read = torch.stack([torch.cat([x.layers[-1][0], x.context], 1) for x in states], 1)
        read = self.dropout(read)
        if self.gate is None:
            return self.readout(read)
        # The shortcut: an attended unit's own vector votes for it, and for its translations.
        attended = torch.stack([state.attention for state in states], 1) @ memory.content.inputs
        return self.readout(read) + 2 * self.gate(read).sigmoid() * attended

    def nll(self, target: Tensor, previous: Tensor, content: Encoded, latent: Tensor) -> Tensor:
        """Summed over each sentence, averaged over the batch. `previous` embeds what precedes."""
        memory, state = self.start(content, latent)
        states = [state := self.step(vector, state, memory) for vector in previous.unbind(1)]
        vectors, expected = self.prediction(states, memory).flatten(0, 1), target.flatten()
        if self.training and self.shortlist:
            logits, expected = sampled_logits(self.output, vectors, expected, self.shortlist)
        else:
            logits = self.output(vectors)
        total = functional.cross_entropy(logits, expected, ignore_index=PAD, reduction="sum")
        return total / len(target)
