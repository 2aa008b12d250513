"""The events of a round: its pairings, and its tables' results."""

from collections import Counter

from domain.match.fields import field
from domain.match.record import Header, digest
from domain.match.refusal import IllegalError
from domain.tournament.events.base import ADMIN, JUDGE, SERVER, TournamentEvent
from domain.tournament.pairing import Entrant
from domain.tournament.planning import Plan, basis, plan
from domain.tournament.results import TableResult
from domain.tournament.settings import MOST_GAMES
from domain.tournament.state import ACTIVE, CUT, Pairing, Round, RoundTable, TournamentState

_MATCH_DIGITS = 20


def match_id(paired: Header, table: int) -> str:
    return digest(f"judgecall table {paired.match} {paired.seq} {table}".encode()).hex()[:_MATCH_DIGITS]


class Paired(TournamentEvent):
    """Whether a Swiss pairing is among the best is left to an audit, since finding out takes long."""

    kind = "paired"
    sent_by = (ADMIN, SERVER)
    round: int = field(in_receipt=True)
    stage: str = field()
    pairings: tuple[Pairing, ...] = field()
    seeds: tuple[str, ...] = field()
    given: bool = field()
    """The organiser made them by hand."""
    again: bool = field()
    """They replace the pairings that this round had."""
    notes: tuple[str, ...] = field()

    @property
    def tables(self) -> list[tuple[str, str]]:
        return [(first, second) for first, second in self.pairings if first and second]

    def check(self, state: TournamentState, actor: str) -> None:
        if actor == SERVER and (self.given or self.again or state.next_round_at is None):
            raise IllegalError("wrong_actor", "The server starts a round only if it is set to.")
        due = plan(basis(state, again=self.again), self.pairings if self.given else None, self._if_complete)
        if due != Plan(self.round, self.stage, self.pairings, self.seeds, self.given):
            raise IllegalError("wrong_pairings", "These are not the round, seeds and pairings that follow.")

    def _if_complete(self, entrants: list[Entrant]) -> tuple[Pairing, ...]:
        named = Counter(id for pairing in self.pairings for id in pairing)
        due = Counter([*(entrant.player for entrant in entrants), *[None] * (len(entrants) % 2)])
        if named != due or any(first is None for first, _ in self.pairings):
            raise IllegalError("wrong_pairings", "Each player must be paired once, with at most one bye.")
        return self.pairings

    def change(self, state: TournamentState, header: Header) -> None:
        if self.again:
            for table in state.rounds.pop().tables:
                table.withdrawn = True
        tables = [
            RoundTable(self.round, number, self.stage, players, match_id(header, number), header.time)
            for number, players in enumerate(self.tables, 1)
        ]
        state.tables.update({table.match: table for table in tables})
        state.rounds.append(
            Round(
                number=self.round,
                stage=self.stage,
                seq=header.seq,
                time=header.time,
                pairings=self.pairings,
                tables=tables,
                by_hand=self.given,
                notes=self.notes,
                field_size=len(state.pairable()),
                seeds=self.seeds,
            )
        )
        state.waiting_since = header.time

    def by_hand(self, state: TournamentState, actor: str) -> str | None:
        how = " again" * self.again + " by hand" * self.given
        return f"paired round {self.round}{how}" if how else None


class _OfMatch(TournamentEvent):
    match: str = field()
    version: int = field()
    head: bytes = field()
    """The hash of the match's event of that version. It ties the match's chain into this one."""

    def check(self, state: TournamentState, actor: str) -> None:
        if self.match not in state.tables or state.tables[self.match].withdrawn:
            raise IllegalError("no_such_table", "That match is at no table of this tournament.")


class Reported(_OfMatch):
    """The tournament catches up with a match's own log."""

    kind = "reported"
    sent_by = (SERVER,)
    after_closing = True
    result: TableResult | None = field(read=TableResult.read)
    """None if the match has been reopened."""
    no_shows: tuple[str, ...] = field()

    def change(self, state: TournamentState, header: Header) -> None:
        table = state.tables[self.match]
        table.result, table.entered_at, table.no_shows = self.result, None, self.no_shows
        if state.settings.drop_no_shows and not state.closed:
            absent = (id for id in table.players if table.seat_of(id) in self.no_shows)
            state.to_drop.update(id for id in absent if state.players[id].status == ACTIVE)
        state.waiting_since = header.time


class Entered(_OfMatch):
    """A judge gives the result of a match that was played elsewhere."""

    kind = "entered"
    sent_by = (JUDGE,)
    after_closing = True
    games: tuple[int, int, int] = field()

    @property
    def result(self) -> TableResult:
        return TableResult.of_games(*self.games)

    def check(self, state: TournamentState, actor: str) -> None:
        super().check(state, actor)
        table = state.tables[self.match]
        if any(type(count) is not int or not 0 <= count <= MOST_GAMES for count in self.games):
            raise IllegalError(
                "illegal_result", f"Games won, lost and drawn are each from 0 to {MOST_GAMES}."
            )
        if table.stage == CUT and self.games[0] == self.games[1]:
            raise IllegalError("must_be_won", "A match of the cut cannot be drawn.")

    def change(self, state: TournamentState, header: Header) -> None:
        table = state.tables[self.match]
        table.result, table.entered_at, table.no_shows = self.result, self.version, ()
        state.waiting_since = header.time

    def by_hand(self, state: TournamentState, actor: str) -> str | None:
        table = state.tables[self.match]
        verb = "entered" if table.result is None else "replaced"
        return f"{verb} the result of {table.label}: {self.result.in_words(state.names_at(table))}"
