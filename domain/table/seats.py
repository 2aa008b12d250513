"""The two seats, and the audiences that a card can be shown to."""

from typing import Final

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
