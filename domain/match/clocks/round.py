"""One table's share of a round's time limit, and the extra turns that follow it (TIME-1, TIME-2)."""

from collections.abc import Container
from typing import NamedTuple

DECISION_LIMIT = 180_000
"""Milliseconds for a decision in the extra turns, which one absent player could otherwise hold up."""
DECIDER_TURNS = 2
"""The turns of a game that begins after time was called: one for each player."""


class TimeCall(NamedTuple):
    seq: int
    game: int
    last_turn: int | None
    """Of that game. None if it was already over."""


class RoundClock:
    def __init__(self, seconds: int) -> None:
        self.left = seconds * 1000
        self.call: TimeCall | None = None

    def last_turn(self, game: int) -> int | None:
        """After which turn that game is decided. None until time is called."""
        if self.call is None:
            return None
        return self.call.last_turn if game == self.call.game else DECIDER_TURNS

    def extend(self, milliseconds: int) -> None:
        """The extra turns are counted afresh when the new time is up."""
        self.left, self.call = self.left + milliseconds, None

    def call_in(self, timeline: Container[int]) -> TimeCall | None:
        """What is left of the call after a rewind to the end of that timeline."""
        return self.call if self.call and self.call.seq in timeline else None
