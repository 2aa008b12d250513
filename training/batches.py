"""Numbers the words of the examples, and packs them into the tensors that the model takes."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch

from domain.cards.suggestions.translation.alignment import alignment
from domain.cards.suggestions.translation.words import NOTHING, UNKNOWN, begins_sentence, capitals
from training.examples import Example

SIZE = 40
_WRITABLE_FROM, _KNOWN_FROM = 3, 2
"""In how many examples a word must stand."""
_FORGET_A_WRITABLE, _FORGET_ANOTHER = 0.004, 0.08
"""The chance that a typed word is shown as unknown, so that the network learns to get by without it."""


class Vocabulary(NamedTuple):
    spellings: Sequence[str]
    writable: int
    """The words from here on can only be read or copied."""
    tags: Sequence[str]


class Batch(NamedTuple):
    inputs: tuple[torch.Tensor, ...]
    right: torch.Tensor
    """For each next word, which of the writable words and of the typed ones it is."""


def vocabulary_of(examples: Sequence[Example]) -> Vocabulary:
    close = [each.meant for each in examples if "close" in each.tags]
    written = Counter(word for words in close for word in sorted({each.lower() for each in words}))
    read = Counter(word for each in examples for word in sorted({word.lower() for word in each.typed}))
    writable = [NOTHING, UNKNOWN, *(word for word, n in written.most_common() if n >= _WRITABLE_FROM)]
    words = dict.fromkeys([*writable, *(word for word, n in read.most_common() if n >= _KNOWN_FROM)])
    seen = Counter(word for words in close for at, word in enumerate(words) if not begins_sentence(words, at))
    usual = {word.lower(): word for word, _ in reversed(seen.most_common())}
    tags = sorted({tag for each in examples for tag in each.tags})
    return Vocabulary([usual.get(word, word) for word in words], len(writable), tags)


def groups(examples: Sequence[Example], luck: Random) -> list[Sequence[Example]]:
    """Each of one length, give or take a word, so that little work is spent on padding."""
    ordered = sorted(examples, key=lambda each: (len(each.typed) // 2, len(each.meant) + 4 * luck.random()))
    found: list[Sequence[Example]] = [ordered[at : at + SIZE] for at in range(0, len(ordered), SIZE)]
    luck.shuffle(found)
    return found


def packed(examples: Sequence[Example], vocabulary: Vocabulary, *, forgetful: bool) -> Batch:
    ids = {word.lower(): at for at, word in enumerate(vocabulary.spellings)}
    known = len(ids)

    def numbered(texts: Sequence[Sequence[str]]) -> torch.Tensor:
        return _padded([[ids.setdefault(word.lower(), len(ids)) for word in words] for words in texts])

    typed, meant = numbered([each.typed for each in examples]), numbered([each.meant for each in examples])
    marks, source = map(torch.from_numpy, alignment(typed.numpy(), meant[:, :-1].numpy()))
    unknown = typed >= known
    if forgetful:
        chances = torch.where(typed < vocabulary.writable, _FORGET_A_WRITABLE, _FORGET_ANOTHER)
        unknown |= (torch.rand(typed.shape) < chances) & (typed != ids[NOTHING])
    inputs = (
        typed.masked_fill(unknown, ids[UNKNOWN]),
        _padded([capitals(each.typed) for each in examples]),
        _padded([[vocabulary.tags.index(tag) for tag in each.tags] for each in examples]),
        meant.masked_fill(meant >= known, ids[UNKNOWN])[:, :-1],
    )
    following = meant[:, 1:, None]
    right = torch.cat([following == torch.arange(vocabulary.writable), following == typed[:, None, :]], -1)
    right[..., ids[UNKNOWN]] = ~right.any(-1)
    return Batch((*inputs, marks, source), right & (following != ids[NOTHING]))


def _padded(rows: Sequence[Sequence[int]]) -> torch.Tensor:
    width = max(map(len, rows))
    return torch.from_numpy(np.array([[*row, *[0] * (width - len(row))] for row in rows], np.int64))
