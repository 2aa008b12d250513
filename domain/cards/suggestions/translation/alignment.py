"""Tells the network where it has got to in the typed text, so that it need not learn to keep its place.

Most of a rewording is copied. Each mark below relates the words written so far to one typed word.
"""

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float32]
Words = NDArray[np.int64]

MARKS = 8
_FADING = 0.8


def alignment(typed: Words, written: Words) -> tuple[Numbers, Numbers]:
    """By text, written word and typed word: the marks, and the chance that the one is a copy of the other."""
    one = (written[:, :, None] == typed[:, None, :]).astype(np.float32)
    two = one * _shifted(one, 1, 1)
    three = one * _shifted(two, 1, 1)
    repeats = np.tril(typed[:, :, None] == typed[:, None, :], -1).sum(-1)
    used = one.cumsum(1) > repeats[:, None, :]
    copied = np.maximum.accumulate(np.maximum(two, np.roll(two, -1, 2)), 1)
    lately = np.minimum(_fading(written.shape[1]).T @ two @ _fading(typed.shape[1]), 3) / 3
    marks = (*(_shifted(each, 0, 1) for each in (one, two, three, copied, lately)), one, used, copied)
    source = one + 4 * two + 8 * three
    return np.stack(marks, -1, dtype=np.float32), source / np.maximum(source.sum(-1, keepdims=True), 1)


def _shifted(matches: Numbers, written: int, typed: int) -> Numbers:
    shifted = np.zeros_like(matches)
    shifted[:, written:, typed:] = matches[:, : matches.shape[1] - written, :-typed]
    return shifted


def _fading(size: int) -> Numbers:
    places = np.arange(size, dtype=np.float32)
    return np.triu(np.float32(_FADING) ** np.abs(places[None, :] - places[:, None]))
