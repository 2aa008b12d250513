"""Win rates and the effects of cards, each with how sure it is."""

import math
from dataclasses import dataclass
from statistics import NormalDist

CONFIDENCE = 0.99
"""Not the usual 95%: a designer runs many reports, and one in twenty would part two equal decks."""


def critical(comparisons: int = 1) -> float:
    """The standard errors that chance exceeds in 1% of reports, in any of so many tries (Bonferroni)."""
    return NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / 2 / max(1, comparisons))


@dataclass
class Rate:
    """A draw counts as half a win."""

    games: int = 0
    score: float = 0

    def add(self, score: float) -> None:
        self.games += 1
        self.score += score

    @property
    def value(self) -> float:
        return self.score / self.games

    def interval(self, comparisons: int = 1) -> tuple[float, float]:
        """Wilson's, which holds for few games and for rates near 0 or 1."""
        if not self.games:
            return 0, 1
        n, p, z = self.games, self.value, critical(comparisons)
        middle, reach = p + z * z / (2 * n), z * math.sqrt(p * (1 - p) / n + z * z / (4 * n * n))
        return max(0, (middle - reach) / (1 + z * z / n)), min(1, (middle + reach) / (1 + z * z / n))

    def differs(self, comparisons: int = 1) -> bool:
        """From an even chance."""
        low, high = self.interval(comparisons)
        return not low <= 0.5 <= high


@dataclass
class Effect:
    """What one more copy of a card near the top of the deck does to the odds of winning.

    The shuffle is a randomised trial: it alone decides how many copies lie there, before any choice is made
    and whatever the game's length. This is the score test of a logistic model with a level for each kind of
    game, and its one-step estimate. Working in odds lets a card show in a deck that nearly always wins.
    """

    games: int = 0
    _score: float = 0
    _variance: float = 0
    _information: float = 0

    def add(self, surplus: float, spread: float, result: float, expected: float) -> None:
        """`surplus` is the copies near the top less their mean, and `spread` is its variance."""
        self.games += 1
        self._score += surplus * (result - expected)
        self._variance += spread * (result - expected) ** 2
        self._information += spread * expected * (1 - expected)

    @property
    def known(self) -> bool:
        return self._variance > 0 and self._information > 0

    @property
    def z(self) -> float:
        return self._score / math.sqrt(self._variance)

    @property
    def value(self) -> float:
        """What it adds to the win rate of a game that is otherwise even."""
        return self._at(0)

    def interval(self) -> tuple[float, float]:
        return self._at(-critical()), self._at(critical())

    def _at(self, errors: float) -> float:
        log_odds = (self._score + errors * math.sqrt(self._variance)) / self._information
        return math.tanh(log_odds / 2) / 2
