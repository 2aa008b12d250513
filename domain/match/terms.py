"""The terms that a match is created on, beyond its game's options, and the limits on what people type."""

from collections.abc import Mapping
from typing import Any

from domain.games import ruleset
from domain.match.refusal import IllegalError, MalformedError
from domain.table.seats import SEATS

BEST_OF = (1, 3, 5)
SCOPES = ("match", "game")
"""What a concession or a draw may be of."""
LONGEST = {"name": 64, "entropy": 256, "reason": 1_000, "message": 1_000}
LONGEST_CLOCK = 30 * 24 * 3600
LONGEST_INCREMENT = 24 * 3600
HIGHEST_ROUND = 1_000
HIGHEST_TABLE = 100_000
MOST_ASKED = 20
"""How often a seat may call a judge in one match, and how often it may offer a draw."""
FULL_EVENTS = 90_000
FULL_BYTES = 20 * 2**20
"""A match this long can only be ended. Its file still has room for the ending."""
MOST_DEALT = 100_000
"""Cards in all the games of a match. A few bytes of a file could otherwise ask for a deck of any size."""
ORGANISED_DEFAULTS = {"disclose": "by_judge", "judged": True}
"""The options that have another default in an organised event."""


class Options(dict[str, Any]):
    """Those that a match was created with. A setting that is newer than the match reads as its default."""

    def __init__(self, game: str, stored: Mapping[str, Any]) -> None:
        super().__init__(stored)
        self._game = game

    def __missing__(self, name: str) -> Any:
        return ruleset(self._game).settings[name].default


def checked_text(field: str, text: object) -> str:
    if not isinstance(text, str) or not text.strip() or len(text) > LONGEST[field]:
        raise MalformedError(
            "malformed", f"The {field} must be 1 to {LONGEST[field]} characters, and not blank."
        )
    if not text.isascii() and any("\ud800" <= character <= "\udfff" for character in text):
        raise MalformedError("malformed", f"The {field} is not valid Unicode.")
    return text


def _number(what: str, value: object, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise IllegalError("illegal_options", f"The {what} must be a whole number from {least} to {most}.")
    return value


def settle_clock(clock: Mapping[str, Any] | None) -> dict[str, int] | None:
    if clock is None:
        return None
    return {
        "seconds": _number("clock's seconds", clock.get("seconds"), 1, LONGEST_CLOCK),
        "increment": _number("clock's increment", clock.get("increment", 0), 0, LONGEST_INCREMENT),
    }


def settle_organised_event(event: Mapping[str, Any] | None) -> dict[str, Any] | None:
    """`players` are the names on the pairings. They count, whatever name a player joins under."""
    if event is None:
        return None
    settled: dict[str, Any] = {"name": checked_text("name", event.get("name"))}
    for field, highest in (("round", HIGHEST_ROUND), ("table", HIGHEST_TABLE)):
        settled[field] = None if event.get(field) is None else _number(field, event[field], 1, highest)
    players = event.get("players")
    settled["players"] = players and {seat: checked_text("name", players.get(seat)) for seat in SEATS}
    return settled | {field: event[field] for field in ("tournament", "player_ids") if field in event}
