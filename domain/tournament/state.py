"""The state of a tournament, folded from its events. Standings are worked out from it, never stored."""

import hmac
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from domain.match.refusal import IllegalError, StaleError
from domain.match.state import MatchState
from domain.table.seats import SEATS
from domain.tournament.results import TableResult, no_shows, result_of
from domain.tournament.settings import Settings, rounds_for

ACTIVE, DROPPED, DISQUALIFIED = "active", "dropped", "disqualified"
SWISS, CUT = "swiss", "cut"

Pairing = tuple[str | None, str | None]
"""Two players, or one with a bye. In the cut, neither if nobody is left in that part of the bracket."""
DeckList = tuple[tuple[str, int], ...]
"""Each card's name with its number of copies, by name."""


@dataclass(slots=True)
class Player:
    id: str
    name: str
    checked_in: bool
    key: str | None = None
    """The public key that signs their moves, if they gave one."""
    status: str = ACTIVE
    deck: DeckList = ()
    deck_hash: str = ""
    registrations: list[int] = field(default_factory=list)
    """The events that registered a deck for them. The last one holds."""
    links_replaced: int = 0

    @property
    def can_be_paired(self) -> bool:
        return self.status == ACTIVE and self.checked_in


@dataclass(slots=True)
class RoundTable:
    """Two players of a round, and their match."""

    round: int
    number: int
    stage: str
    players: tuple[str, str]
    match: str
    paired_at: int
    """The time of the pairing, and of the match's first event."""
    withdrawn: bool = False
    """Its round was paired again."""
    result: TableResult | None = None
    entered_at: int | None = None
    """If a judge entered the result, the match's version at the time."""
    no_shows: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return f"round {self.round}, table {self.number}"

    @property
    def winner(self) -> str | None:
        outcome = self.result and self.result.outcome
        return self.players[SEATS.index(outcome)] if outcome in SEATS else None

    @property
    def finished(self) -> bool:
        return self.winner is not None if self.stage == CUT else self.result is not None

    def seat_of(self, player: str) -> str:
        return SEATS[self.players.index(player)]

    def entry_stands(self, match: MatchState) -> bool:
        """A judge's entry overrules the match's own log, until the match is reopened or rewound."""
        return self.entered_at is not None and max(match.rewinds, default=0) <= self.entered_at

    def agrees_with(self, match: MatchState) -> bool:
        """Whether there is nothing in its match's log for the tournament to catch up with."""
        if self.withdrawn or self.entry_stands(match):
            return True
        return (self.result, self.no_shows, self.entered_at) == (result_of(match), no_shows(match), None)


@dataclass(slots=True)
class Round:
    number: int
    stage: str
    seq: int
    time: int
    pairings: tuple[Pairing, ...]
    tables: list[RoundTable]
    by_hand: bool
    notes: tuple[str, ...]
    field_size: int
    """How many players could have been paired."""
    seeds: tuple[str, ...]
    """Of the cut, best first. Empty in the Swiss."""

    @property
    def byes(self) -> list[str]:
        return [first for first, second in self.pairings if first and not second]

    def going_on(self) -> list[str | None]:
        """For each pairing, who won it or had the bye."""
        winners = (table.winner for table in self.tables)
        return [next(winners) if second else first for first, second in self.pairings]


@dataclass(slots=True, eq=False)
class TournamentState:
    id: str
    name: str
    terms: dict[str, Any]
    """The game, options, best_of and clock of its matches."""
    check_in: bool
    settings: Settings
    seed: bytes
    commitment: str
    players: dict[str, Player] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    """From each name's `lookalike_key` to its player."""
    cards: dict[str, Any] = field(default_factory=dict)
    """Each card's text and compiled effects, as they were when it was first registered."""
    rounds: list[Round] = field(default_factory=list)
    tables: dict[str, RoundTable] = field(default_factory=dict)
    """By match, with the withdrawn ones."""
    to_drop: set[str] = field(default_factory=set)
    """The no-shows whom the server has yet to drop."""
    links_replaced: int = 0
    """How often the sign-up link has been replaced."""
    waiting_since: int = 0
    """When a result or the settings last changed. A round that starts by itself counts from then."""
    closed: bool = False
    published: bool = False

    def secret(self, *purpose: object) -> bytes:
        """Follows from the seed, which was committed to before anyone signed up."""
        return hmac.digest(self.seed, " ".join(map(str, ("judgecall", *purpose))).encode(), "sha256")

    def lot(self, round: int, player: str) -> bytes:
        """Orders players whom nothing else tells apart. Round 0 is the standings'."""
        return self.secret("lot", round, player)

    def player(self, id: str) -> Player:
        if (player := self.players.get(id)) is None:
            raise IllegalError("no_such_player", f"No player of this tournament has the id {ascii(id)[:40]}.")
        return player

    def table(self, round: int, number: int) -> RoundTable:
        if not 1 <= round <= len(self.rounds):
            raise IllegalError("no_such_table", f"Round {round} has not been paired.")
        if not 1 <= number <= len(tables := self.rounds[round - 1].tables):
            raise IllegalError("no_such_table", f"Round {round} has no table {number}. It has {len(tables)}.")
        return tables[number - 1]

    def names_at(self, table: RoundTable) -> tuple[str, str]:
        first, second = table.players
        return self.players[first].name, self.players[second].name

    def tables_of(self, player: str) -> list[RoundTable]:
        return [table for table in self.tables.values() if player in table.players]

    def unfinished(self) -> Iterator[RoundTable]:
        """Of any round, since a judge can reopen an earlier match."""
        return (table for round in self.rounds for table in round.tables if not table.finished)

    def pairable(self) -> list[str]:
        return [player.id for player in self.players.values() if player.can_be_paired]

    def stage(self, stage: str) -> list[Round]:
        return [round for round in self.rounds if round.stage == stage]

    def without_last_round(self) -> "TournamentState":
        """To read from, when that round is paired again."""
        return replace(self, rounds=self.rounds[:-1])

    @property
    def swiss_rounds(self) -> int:
        size = self.rounds[0].field_size if self.rounds else len(self.pairable())
        return max(self.settings.rounds or rounds_for(size), len(self.stage(SWISS)))

    @property
    def open_ended(self) -> bool:
        """With no number of rounds and no cut, an organiser who pairs by hand says when it is over."""
        return self.settings.rounds is None and self.settings.top_cut is None

    @property
    def next_stage(self) -> str | None:
        """That of the next round, or None if no round remains."""
        if self.closed:
            return None
        if cut := self.stage(CUT):
            return CUT if len(cut[-1].pairings) > 1 else None
        if len(self.rounds) < self.swiss_rounds:
            return SWISS
        return CUT if self.settings.top_cut else None

    @property
    def status(self) -> str:
        if self.published:
            return "published"
        if not self.rounds:
            return "signup"
        return "running" if self.next_stage or any(self.unfinished()) else "finished"

    @property
    def next_round_at(self) -> int | None:
        """When the next round will start by itself, if nothing happens."""
        pause = self.settings.auto_rounds
        if pause is None or not self.rounds or self.next_stage is None or any(self.unfinished()):
            return None
        return self.waiting_since + pause * 1000 if len(self.pairable()) > 1 else None

    def require_finished_tables(self) -> None:
        if waiting := list(self.unfinished()):
            which = "; ".join(table.label for table in waiting[:5]) + "; ..." * (len(waiting) > 5)
            advice = " A match of the cut must be won: reopen it, or enter its result." * any(
                table.result for table in waiting
            )
            raise StaleError("round_unfinished", f"A result is still missing for {which}.{advice}")
