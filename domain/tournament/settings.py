"""What an organiser may set, and change as the day goes on, with the limits on a tournament's size."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from domain.match.refusal import IllegalError

MOST_PLAYERS = 1_024
MOST_SIGN_UPS = 2 * MOST_PLAYERS
"""Whoever drops before being paired frees a place, but stays in the log."""
MOST_ROUNDS = 30
"""Of the Swiss, and again of the cut."""
LARGEST_CUT = 64
LONGEST_PAUSE = 7 * 24 * 3600
MOST_GAMES = 9
"""Won, lost or drawn, in a result that a judge enters."""
MOST_CHANGES = 20
"""How often a player may change their deck."""
SPECTATOR_DELAY = 120
"""Seconds, unless the options say otherwise. Anyone may watch, so a friend could pass on what they see."""

_RANGES = {
    "rounds": range(1, MOST_ROUNDS + 1),
    "top_cut": range(2, LARGEST_CUT + 1),
    "cap": range(2, MOST_PLAYERS + 1),
    "auto_rounds": range(LONGEST_PAUSE + 1),
}


class Settings(NamedTuple):
    rounds: int | None = None
    """Of Swiss. None: as many as `rounds_for` the players of round 1."""
    top_cut: int | None = None
    cap: int | None = None
    late_entry: bool = True
    drop_no_shows: bool = False
    auto_rounds: int | None = None
    """Seconds from a round's last result until the next round starts by itself."""

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        for name, value in changes.items():
            if (allowed := _RANGES.get(name)) is None:
                if name not in self._fields or type(value) is not bool:
                    raise IllegalError(
                        "illegal_options", f"{ascii(name)[:60]} is not a flag of a tournament."
                    )
            elif value is not None and (type(value) is not int or value not in allowed):
                text = f"{name} must be a whole number from {allowed[0]} to {allowed[-1]:,}, or null."
                raise IllegalError("illegal_options", text)
        return self._replace(**changes)


def rounds_for(players: int) -> int:
    """The fewest that leave at most one player who has won every match."""
    return max(1, (max(players, 1) - 1).bit_length())
