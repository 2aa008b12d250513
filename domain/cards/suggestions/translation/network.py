"""Runs the trained network: given a typed text and the words written so far, how likely is each next word?

It is an LSTM encoder and decoder with attention, which either writes a word that it knows or copies a typed
one. training/model.py is the same network in PyTorch, and makes weights.npz.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from domain.cards.suggestions.translation.alignment import MARKS, Numbers, Words, alignment
from domain.cards.suggestions.translation.words import NOTHING, UNKNOWN, begins_sentence, capitals

WEIGHTS = Path(__file__).with_name("weights.npz")
HEADS = 4
WORD_SCALE, SHORTCUT_SCALE, MARK_SCALE = 5.0, 0.2, 3.0
_LEAST_CHANCE = 1e-12

Cell = tuple[Numbers, Numbers]
"""An LSTM's output and its memory."""


class Network:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self.words: list[str] = stored["spellings"].tolist()
            self.tags: list[str] = stored["tag_names"].tolist()
            scaled = (name.removeprefix("scale of ") for name in stored if name.startswith("scale of "))
            self.weights: Mapping[str, Numbers] = {
                name: np.ascontiguousarray((stored[name] * stored[f"scale of {name}"]).T) for name in scaled
            }
        self.ids = {word.lower(): at for at, word in enumerate(self.words)}
        self.writable = len(self.weights["bias"])
        """The words before this one can be written without being copied."""

    def embedded(self, name: str, ids: Words) -> Numbers:
        return WORD_SCALE * self.weights[f"{name}.weight"].T[ids]

    def linear(self, name: str, *inputs: Numbers) -> Numbers:
        product = _times(np.concatenate(inputs, -1), self.weights[f"{name}.weight"])
        return product + self.weights.get(f"{name}.bias", np.float32(0))

    def normed(self, name: str, x: Numbers) -> Numbers:
        x = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-5)
        return x * self.weights[f"{name}.weight"] + self.weights[f"{name}.bias"]

    def lstm(self, name: str, steps: Numbers, cell: Cell | None, way: str = "") -> tuple[Numbers, Cell]:
        """The steps are by time, text and feature."""
        into, back, *biases = (
            self.weights[f"{name}.{part}_l0{way}"]
            for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        output, memory = cell or (np.zeros((steps.shape[1], len(back)), np.float32),) * 2
        outputs = []
        for step in _times(steps, into) + sum(biases):
            take, keep, new, show = (step + output @ back).reshape(len(step), 4, -1).swapaxes(0, 1)
            memory = _sigmoid(keep) * memory + _sigmoid(take) * np.tanh(new)
            output = _sigmoid(show) * np.tanh(memory)
            outputs.append(output)
        return np.stack(outputs), (output, memory)

    def both_ways(self, name: str, steps: Numbers) -> Numbers:
        forward, backward = self.lstm(name, steps, None), self.lstm(name, steps[::-1], None, "_reverse")
        return np.concatenate([forward[0], backward[0][::-1]], -1)


class Cells(NamedTuple):
    """The decoder's two layers, with a row for each text that is being written."""

    lower: Cell | None = None
    upper: Cell | None = None

    def rows(self, rows: Sequence[int]) -> "Cells":
        return Cells(*(cell and (cell[0][list(rows)], cell[1][list(rows)]) for cell in self))


class Source:
    """A typed text, encoded. Its unknown words get numbers too, so that they can be copied."""

    def __init__(self, network: Network, typed: Sequence[str], tags: Sequence[str]) -> None:
        self._network = net = network
        self.spellings = [*net.words, *{w.lower(): w for w in typed if w.lower() not in net.ids}.values()]
        self.ids = {word.lower(): at for at, word in enumerate(self.spellings)}
        self.typed = np.array([self.ids[word.lower()] for word in typed], np.int64)
        for at, word in enumerate(typed):
            if not begins_sentence(typed, at):
                self.spellings[self.typed[at]] = word
        known = np.array([net.tags.index(tag) for tag in tags if tag in net.tags], np.int64)
        self._tags = net.embedded("tags", known).sum(0)
        words = (self._embedded(self.typed) + net.embedded("capital", np.array(capitals(typed), np.int64)))[
            :, None
        ]
        lower = net.both_ways("enc1", words)
        memory = net.normed("n0", lower + net.both_ways("enc2", lower) + SHORTCUT_SCALE * np.tile(words, 2))[
            :, 0
        ]
        self._read = net.linear("read", memory)
        self._keys = {
            name: net.linear(f"{name}.key", memory).reshape(len(typed), 2, HEADS, -1).transpose(1, 2, 0, 3)
            for name in ("att1", "att2")
        }

    def next_words(self, written: Words, cells: Cells) -> tuple[Numbers, Cells]:
        """For each text, the log of each next word's chance. The cells have had all but its last word."""
        either, cells = self._decoded(written, cells, written.shape[1] - 1)
        writable = self._network.writable
        chances = np.full((len(written), len(self.spellings)), _LEAST_CHANCE, np.float32)
        chances[:, :writable] += either[0, :, :writable]
        np.add.at(chances.T, self.typed, either[0, :, writable:].T)
        return np.log(chances), cells

    def surprises(self, texts: Sequence[Sequence[str]]) -> list[float]:
        """For each whole text, minus the log of its chance. A word that can't be written is unknown."""
        width, nothing, unknown = max(map(len, texts)), self.ids[NOTHING], self.ids[UNKNOWN]
        rows = [[self.ids.get(word.lower(), unknown) for word in text] for text in texts]
        words = np.array([row + [nothing] * (width - len(row)) for row in rows], np.int64)
        either, _ = self._decoded(words[:, :-1], Cells(), 0)
        right = words.T[1:, :, None] == np.concatenate([np.arange(self._network.writable), self.typed])
        right[..., unknown] |= ~right.any(-1)
        each = -np.log((either * right).sum(-1) + _LEAST_CHANCE) * (words.T[1:] != nothing)
        return [float(total) for total in each.sum(0)]

    def _decoded(self, written: Words, cells: Cells, first: int) -> tuple[Numbers, Cells]:
        """After each word from `first` on, by text: the chance to write each word, and to copy each."""
        net = self._network
        marks, source = (each.swapaxes(0, 1)[first:] for each in alignment(self.typed[None], written))
        last = np.concatenate([self._embedded(written.T[first:]), source @ self._read], -1)
        state, lower = net.lstm("dec1", last, cells.lower)
        found, _ = self._attend("att1", state := net.normed("n1", state), marks)
        state, upper = net.lstm("dec2", np.concatenate([state, found], -1), cells.upper)
        more, copying = self._attend("att2", state := net.normed("n2", state), marks)
        out = net.linear("out", np.maximum(net.linear("mix", state, found, more), 0) + state)
        writing = _times(out[..., :-1], net.weights["words.weight"][:, : net.writable]) + net.weights["bias"]
        return _softmax(np.concatenate([writing, copying + out[..., -1:]], -1)), Cells(lower, upper)

    def _embedded(self, ids: Words) -> Numbers:
        net = self._network
        return net.embedded("words", np.where(ids < len(net.words), ids, net.ids[UNKNOWN])) + self._tags

    def _attend(self, name: str, state: Numbers, marks: Numbers) -> tuple[Numbers, Numbers]:
        """What the heads find in the typed text, and the first head's score for each of its words."""
        keys, values = self._keys[name]
        queries, gates = (
            each.reshape(*state.shape[:2], HEADS, -1)
            for each in np.split(self._network.linear(f"{name}.query", state), [-HEADS * MARKS], -1)
        )
        scores = np.einsum("wthd,hsd->wths", queries, keys) / keys.shape[-1] ** 0.5
        scores += MARK_SCALE * gates @ marks.swapaxes(2, 3)
        found = np.einsum("wths,hsd->wthd", _softmax(scores), values)
        return found.reshape(*state.shape[:2], -1), scores[:, :, 0]


def _times(x: Numbers, matrix: Numbers) -> Numbers:
    """As one product, which is far quicker than numpy's own product for each row of a stack."""
    return (x.reshape(-1, x.shape[-1]) @ matrix).reshape(*x.shape[:-1], -1)


def _sigmoid(x: Numbers) -> Numbers:
    return (np.tanh(x / 2) + 1) / 2


def _softmax(x: Numbers) -> Numbers:
    powers = np.exp(x - x.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True, dtype=np.float32)


@cache
def trained() -> Network:
    return Network(WEIGHTS)
