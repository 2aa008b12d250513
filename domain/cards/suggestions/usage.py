"""Tells wordings that designers use from those that only the grammar would take.

phrasebook/usage.txt holds model-written sentences of card text. A guess that puts words side by side as none
of them does is more likely to be nonsense, and so costs more. To have a wording favoured, add a sentence.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby, pairwise
from pathlib import Path

from domain.cards.suggestions import english

_ALIKE = (
    "card unit being creature undead",
    "cards units beings creatures",
    "spell item hazard zeitgeist",
    "spells items hazards",
    "enemy ally",
    "enemies allies",
    "friendly allied opposing",
    "hp health atk",
    "life cp",
    "battlefield arena field board",
    "graveyard trash",
    "frontline backline",
    "row column",
    "when whenever",
    "start beginning end",
    "turn round",
    "turns rounds",
    "less fewer more",
    "extra additional",
    "lowest highest",
    "lower higher",
    "each every",
    "get gain",
    "gets gains",
    "adjacent next",
    "long short",
    "top bottom",
    "destroy exile",
    "it him",
)
"""The words of a line are used alike, so that what is known of one holds for all."""
_CLASS = {word: words.split()[0] for words in _ALIKE for word in words.split()}
_A_PAIR, _A_TRIPLE = 0.5, 0.12
"""What two words in a row cost, and three, that no designer has written."""

Run = tuple[str, ...]


def classes(text: str) -> list[str]:
    """For each token, the word that stands for all that are used like it."""
    tokens, found = english.tokens_of(text), list[str]()
    for at, token in enumerate(tokens):
        if digits := english.number(token.key):
            word = "+2" if digits[0] in "+-" else "1" if digits == "1" else "2"
        elif token.key in english.STOPS or token.key in (":", "\u2014"):
            word = "."
        elif token.key not in _CLASS and token.capital and not english.begins_sentence(tokens, at):
            word = "Kinds" if token.key.endswith("s") else "Kind"
        else:
            word = _CLASS.get(token.key, token.key)
        found.append(word)
    return found


def runs(text: str) -> Iterator[Run]:
    """Each two and each three words in a row, within a sentence."""
    words = [word for word, _ in groupby([".", *classes(text), "."])]
    yield from pairwise(words)
    yield from (run for run in zip(words, words[1:], words[2:], strict=False) if run[1] != ".")


@cache
def _used() -> frozenset[Run]:
    return frozenset(runs((Path(__file__).with_name("phrasebook") / "usage.txt").read_text(encoding="utf-8")))


@lru_cache(maxsize=64)
def _unused(text: str) -> frozenset[Run]:
    return frozenset(runs(text)) - _used()


def oddness(before: str, after: str) -> float:
    """What the runs of words cost that a change has brought in."""
    new = _unused(after) - _unused(before)
    return sum(_A_PAIR if len(run) == 2 else _A_TRIPLE for run in new)


@lru_cache(maxsize=50_000)
def joint(before: Run, after: Run) -> float:
    """What it costs to put these classes of words after those."""
    words = (*before[-2:], *after[:2])
    at = len(before[-2:])
    if words[at - 1 : at + 1] not in _used() and words[at - 1] != words[at]:
        return _A_PAIR + _A_TRIPLE
    triples = (words[start : start + 3] for start in range(len(words) - 2))
    return _A_TRIPLE * sum(run not in _used() and run[1] != "." for run in triples)
