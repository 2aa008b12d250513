"""The network in PyTorch, for training. The product's `network.py` must do the same sums."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from domain.cards.suggestions.translation.alignment import MARKS
from domain.cards.suggestions.translation.network import (
    HEADS,
    MARK_SCALE,
    SHORTCUT_SCALE,
    WORD_SCALE,
    Network,
)
from domain.cards.suggestions.translation.words import UNKNOWN
from training.batches import Batch, Vocabulary

_WORD, _LOWER, _UPPER = 192, 256, 384
"""The width of a word, and of the decoder's two layers. The encoder's is two words."""
_DROPOUT = 0.1
_NEVER = -1e4


class _Attention(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.query = nn.Linear(width, _WORD + HEADS * MARKS)
        self.key = nn.Linear(2 * _WORD, 2 * _WORD, bias=False)

    def forward(self, state: Tensor, memory: Tensor, marks: Tensor, padding: Tensor) -> tuple[Tensor, Tensor]:
        queries, gates = (e.unflatten(-1, (HEADS, -1)) for e in self.query(state).split(_WORD, -1))
        keys, values = self.key(memory).unflatten(-1, (2, HEADS, -1)).permute(2, 0, 3, 1, 4)
        scores = queries.transpose(1, 2) @ keys.transpose(2, 3) / keys.shape[-1] ** 0.5
        scores = scores + MARK_SCALE * (gates @ marks.transpose(2, 3)).transpose(1, 2)
        scores = scores.masked_fill(padding[:, None, None, :], _NEVER)
        return (scores.softmax(-1) @ values).transpose(1, 2).flatten(2), scores[:, 0]


class Model(nn.Module):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.words = nn.Embedding(len(vocabulary.spellings), _WORD)
        self.capital, self.tags = nn.Embedding(2, _WORD), nn.Embedding(len(vocabulary.tags), _WORD)
        for embedding, spread in ((self.words, 0.1), (self.capital, 0.02), (self.tags, 0.02)):
            nn.init.normal_(embedding.weight, std=spread)
        self.enc1 = nn.LSTM(_WORD, _WORD, bidirectional=True, batch_first=True)
        self.enc2 = nn.LSTM(2 * _WORD, _WORD, bidirectional=True, batch_first=True)
        self.read = nn.Linear(2 * _WORD, _WORD, bias=False)
        self.dec1 = nn.LSTM(2 * _WORD, _LOWER, batch_first=True)
        self.dec2 = nn.LSTM(_LOWER + _WORD, _UPPER, batch_first=True)
        self.n0, self.n1, self.n2 = map(nn.LayerNorm, (2 * _WORD, _LOWER, _UPPER))
        self.att1, self.att2 = _Attention(_LOWER), _Attention(_UPPER)
        self.mix, self.out = nn.Linear(_UPPER + 2 * _WORD, _UPPER), nn.Linear(_UPPER, _WORD + 1)
        self.bias = nn.Parameter(torch.zeros(vocabulary.writable))
        self.drop = nn.Dropout(_DROPOUT)

    def forward(
        self, typed: Tensor, capitals: Tensor, tags: Tensor, written: Tensor, marks: Tensor, source: Tensor
    ) -> Tensor:
        """At each step, the log of the chance to write each writable word, and to copy each typed one."""
        drop, padding, tagged = self.drop, typed == 0, self.tags(tags).sum(1, keepdim=True)
        words = drop(WORD_SCALE * (self.words(typed) + self.capital(capitals) + tagged))
        lower = self.enc1(words)[0]
        memory = drop(self.n0(lower + self.enc2(drop(lower))[0] + SHORTCUT_SCALE * words.tile(2)))
        last = torch.cat([drop(WORD_SCALE * (self.words(written) + tagged)), source @ self.read(memory)], -1)
        state = drop(self.n1(self.dec1(last)[0]))
        first, _ = self.att1(state, memory, marks, padding)
        state = drop(self.n2(self.dec2(torch.cat([state, first], -1))[0]))
        second, copying = self.att2(state, memory, marks, padding)
        out = self.out(self.mix(torch.cat([state, first, second], -1)).relu() + state)
        writing = out[..., :-1] @ self.words.weight[: len(self.bias)].T + self.bias
        return torch.cat([writing, copying + out[..., -1:]], -1).log_softmax(-1)

    def surprises(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """For each example, at its own words, and at writable words in general."""
        chances, counts = self(*batch.inputs), batch.right.any(-1)
        own = chances.masked_fill(~batch.right, _NEVER).logsumexp(-1)
        return -(own * counts).sum(-1), -(chances[..., 2 : len(self.bias)].mean(-1) * counts).sum(-1)

    def save(self, path: Path) -> None:
        """In one byte for each weight, and a scale for each row, since the file goes into the repository."""
        stored = {
            "spellings": np.array(self.vocabulary.spellings),
            "tag_names": np.array(self.vocabulary.tags),
        }
        for name, weights in self.state_dict().items():
            scale = weights.abs().amax(-1, keepdim=True) / 127
            stored |= {
                name: (weights / scale).round().to(torch.int8).numpy(),
                f"scale of {name}": scale.numpy(),
            }
        np.savez_compressed(path, allow_pickle=False, **stored)

    def take_over(self, old: Network) -> None:
        """Starts from a trained network. A word that is new to it starts near the unknown word."""
        weights = {name: torch.from_numpy(each.T) for name, each in old.weights.items()}
        words = 0.3 * self.words.weight.data + 0.7 * weights["words.weight"][old.ids[UNKNOWN]]
        tags, bias = self.tags.weight.data, torch.full_like(self.bias, -2)
        for at, word in enumerate(self.vocabulary.spellings):
            if (was := old.ids.get(word.lower())) is not None:
                words[at] = weights["words.weight"][was]
                if at < len(bias) and was < old.writable:
                    bias[at] = weights["bias"][was]
        for at, tag in enumerate(self.vocabulary.tags):
            if tag in old.tags:
                tags[at] = weights["tags.weight"][old.tags.index(tag)]
        self.load_state_dict(weights | {"words.weight": words, "tags.weight": tags, "bias": bias})
