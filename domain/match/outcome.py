"""What follows from an event. The referee works it out, and the event stores it under "then"."""

from typing import Any, NamedTuple

from domain.match.fields import EVERY_VIEWER, Fields, field
from domain.match.reasons import Reason, in_english
from domain.table.decision import StoredDecision, read_decision
from domain.table.facts import Fact, read_facts

_ORDINARY = frozenset({"facts", "ask"})


class Result(NamedTuple):
    """Of a game or of a match."""

    winner: str | None
    """A seat, or None for a draw."""
    basis: Reason | str
    """One of the match's own reasons, or else English: a game's own words, and all of format 1."""

    @property
    def reason(self) -> str:
        return self.basis if isinstance(self.basis, str) else in_english(self.basis, self.winner)


class Back(NamedTuple):
    """The event that a rewind goes to, and the score as it was there."""

    to: int
    game_number: int
    first: str | None
    games: tuple[Result, ...]


def _read_back(stored: Any) -> Back:
    to, game_number, first, games = stored
    return Back(to, game_number, first, tuple(map(Result._make, games)))


def _read_ask(stored: Any) -> StoredDecision:
    return stored if type(stored) is StoredDecision else read_decision(stored)


class Outcome(Fields):
    game: int | None = field(EVERY_VIEWER, default=None)
    """The number of the game that begins."""
    forfeited: int | None = field(EVERY_VIEWER, default=None)
    """The number of a game that is lost before it is dealt."""
    back: Back | None = field(EVERY_VIEWER, default=None, read=_read_back)
    first: str | None = field(EVERY_VIEWER, default=None)
    """The seat that starts the game."""
    ended: Result | None = field(EVERY_VIEWER, default=None, read=Result._make)
    """How the game ends."""
    result: Result | None = field(EVERY_VIEWER, default=None, read=Result._make)
    """How the match ends."""
    void: bool = field(EVERY_VIEWER, default=False)
    call: str | None = field(EVERY_VIEWER, default=None)
    """Why the server calls a judge."""
    no_increment: bool = field(EVERY_VIEWER, default=False)
    """The answer adds no time to its player's clock (ALL-9)."""
    paused: bool | None = field(EVERY_VIEWER, default=None)
    """False resumes the match."""
    disclosed: bool = field(EVERY_VIEWER, default=False)
    # These two are secret as they stand. `domain.table.secrecy` works out each viewer's part of them.
    ask: StoredDecision | None = field(default=None, read=_read_ask)
    facts: tuple[Fact, ...] = field(default=(), read=read_facts)

    def __or__(self, other: "Outcome") -> "Outcome":
        return Outcome.read(self.stored | other.stored)

    @property
    def decider(self) -> str | None:
        """The seat that `ask` is put to, without the cost of reading its options."""
        ask = self.stored.get("ask")
        return ask and (ask if type(ask) is StoredDecision else StoredDecision._make(ask)).seat

    @property
    def ordinary(self) -> bool:
        """Whether it holds at most facts and a decision, as nearly every move's does."""
        return _ORDINARY.issuperset(self.stored)
