"""How a game is decided when a round's time, and its extra turns, have run out (TIME-3)."""

from collections.abc import Callable
from typing import Any, NamedTuple

from domain.engine.decision import Player


class Tiebreak(NamedTuple):
    """The default measures nothing, so the players are always level."""

    rule: str = "TIME-3"
    measure: str = ""
    """What is compared, for the result's reason: "shields"."""
    score: Callable[[Any, Player], int] = lambda game, player: 0
    """Of the game and one player. More is better. It must go by public facts alone, and change nothing."""
    equal_turns: bool = False
    """Whether the score swings with each turn, so that it is compared only after the second player's."""


class LastTurn(NamedTuple):
    """The turn after which the game is decided by its tiebreak."""

    turn: int
    tiebreak: Tiebreak
    must_win: bool
    """Whether a level game goes on until somebody leads."""

    def verdict(self, game: Any, turn: int, *players: Player) -> tuple[Player | None, str] | None:
        """The winner, or None for a draw, and the reason. Nothing if the game goes on after that turn."""
        rule, measure, score, equal_turns = self.tiebreak
        if turn < self.turn or (equal_turns and turn % 2):
            return None
        behind, ahead = sorted(players, key=lambda player: score(game, player))
        most, least = score(game, ahead), score(game, behind)
        if most > least:
            return ahead, f"ahead on {measure} after the extra turns, {most} to {least} ({rule})"
        return None if self.must_win else (None, f"level after the extra turns ({rule})")
