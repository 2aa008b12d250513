"""The two seats, what they are called, and the audiences that a card can be shown to."""

import re
from collections.abc import Mapping
from typing import Any, Final

SEATS: Final = ("p1", "p2")
OPPONENT: Final = {"p1": "p2", "p2": "p1"}

PUBLIC: Final = "public"
JUDGE: Final = "judge"
OFFICIAL: Final = "official"
"""A judge who has not looked: the public's cards, and the players' calls."""
VIEWERS: Final = (*SEATS, PUBLIC, JUDGE)

# An audience is a sum of these. A judge who has looked reads every card, and so needs no bit.
READER: Final = {"p1": 1, "p2": 2, PUBLIC: 4, OFFICIAL: 4}
NOBODY: Final = 0
EVERYONE: Final = 7


Names = Mapping[str, str]
"""What people are told that each seat is called."""
_SEAT = re.compile(r"\bp[12]\b")


def seat_names(given: Mapping[str, str | None]) -> dict[str, str]:
    """No two are alike, and a seat that has no name yet is called by its number."""
    names = {seat: given.get(seat) or f"Player {seat[1]}" for seat in SEATS}
    alike = len(set(names.values())) == 1
    return {seat: f"{name} ({seat[1]})" for seat, name in names.items()} if alike else names


def with_names(stored: str, names: Names) -> str:
    """For English that the rules wrote, which know only seats. Never for what somebody typed."""
    return _SEAT.sub(lambda seat: names[seat[0]], stored)


def names_in(view: Mapping[str, Any]) -> dict[str, str]:
    """From a view or a floor's row, as the API gives them."""
    return seat_names((view["event"] or {}).get("players") or view["players"])


def seat_called(typed: str, names: Names) -> str:
    """The seat of the player whom somebody has named. Any other word comes back as it is."""
    if typed.lower() in (*VIEWERS, "draw"):
        return typed.lower()
    seats = [seat for seat, name in names.items() if name.casefold() == typed.casefold()]
    return seats[0] if len(seats) == 1 else typed


def key_called(typed: str, names: Names) -> str:
    """The key of a zone or a counter that somebody has given as "Ann's hand" or "Ann.hand"."""
    found = re.fullmatch(r"(.+?)(?:['\u2019]s | |\.)(\w+)", typed.strip())
    seat = seat_called(found[1], names) if found else ""
    return f"{seat}.{found[2].lower()}" if found and seat in SEATS else typed
