"""Why an option is not on offer.

A check of legality returns an `Obstacle`, or None. The function that lists a decision's options leaves out
each candidate that has one, and passes it to `Game.rule_out`. In play that does nothing. To answer
"why not?", the same function is run again during an `Inquiry`, which keeps what is said of one card.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from domain.engine.decision import Option, Player
from domain.table.facts import Source
from domain.table.table import Card


class Obstacle:
    """A rule or a card's line that stands in the way, and a clause that says how.

    `words` is a template over `values`, which are put into English only when somebody asks. A value is a
    number or a string, a card, a zone, a node of the effect language, or a player. A player reads as
    "you" or "Ann", and also takes the forms {0:has}, {0:is} and {0:'s}. `owner` is whose card has the line.
    """

    __slots__ = ("because", "owner", "values", "words")

    def __init__(self, because: Source, words: str, *values: object, owner: Player | None = None) -> None:
        self.because = because
        self.words = words
        self.values = values
        self.owner = owner


class RuledOut(NamedTuple):
    """An option that is not offered. With no target, the obstacle holds whatever the target."""

    obstacle: Obstacle
    verb: str
    card: Card
    target: Card | Player | None = None


class Occasion(NamedTuple):
    """One kind of thing that a player's cards do, and when."""

    prompts: tuple[str, ...]
    """The verbs of the decisions that offer it."""
    listing: Callable[[], Sequence[Option]]
    """What such a decision would offer if it were asked now."""
    timing: Obstacle
    """What to say at any other decision."""


@dataclass
class Inquiry:
    """What the listing of some options has had to say of one card."""

    card: Card
    ruled_out: list[RuledOut] = field(default_factory=list)
    withheld: dict[tuple[str, Card], Player] = field(default_factory=dict)
    """By verb and card, the answers that rest on hidden cards, and the player who may have them."""
