"""Standings, in exact fractions: floats rank real events wrongly. docs/tournament-format.md has the rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from domain.table.seats import SEATS
from domain.tournament.results import DRAW, VOID
from domain.tournament.state import CUT, DISQUALIFIED, SWISS, TournamentState

WIN_POINTS, DRAW_POINTS = 3, 1
BYE = (2, 0, 0)
FLOOR = 3
"""An opponent's share counts as at least one in this many."""


@dataclass(slots=True)
class SwissRecord:
    wins: int = 0
    losses: int = 0
    draws: int = 0
    game_points: int = 0
    games: int = 0
    byes: int = 0
    opponents: list[str] = field(default_factory=list)
    """One for each meeting."""

    @property
    def points(self) -> int:
        return WIN_POINTS * self.wins + DRAW_POINTS * self.draws

    @property
    def matches(self) -> int:
        return self.wins + self.losses + self.draws

    def add(self, games: tuple[int, int, int], *, won: bool, drawn: bool = False) -> None:
        self.wins += won
        self.draws += drawn
        self.losses += not (won or drawn)
        self.game_points += WIN_POINTS * games[0] + DRAW_POINTS * games[2]
        self.games += sum(games)


class Standing(NamedTuple):
    rank: int
    player: str
    points: int
    omw: Fraction
    gw: Fraction
    ogw: Fraction
    record: SwissRecord


def _records(state: TournamentState) -> dict[str, SwissRecord]:
    records = {player: SwissRecord() for player in state.players}
    for round in state.stage(SWISS):
        for player in round.byes:
            records[player].add(BYE, won=True)
            records[player].byes += 1
        for table in round.tables:
            if (result := table.result) is None or result.outcome == VOID:
                continue
            for seat, player, opponent in zip(SEATS, table.players, table.players[::-1], strict=True):
                won, drawn = result.outcome == seat, result.outcome == DRAW
                records[player].add(result.games_of(seat), won=won, drawn=drawn)
                records[player].opponents.append(opponent)
    return records


def swiss_standings(state: TournamentState) -> list[Standing]:
    """By the Swiss rounds alone, with every player who ever signed up."""
    records = _records(state)
    # Every share and every mean is a whole number of 1/unit. Whole numbers add and sort many times as fast
    # as `Fraction`, which matters since each result of a large event changes the standings.
    counts = lcm(*{n for r in records.values() for n in (r.matches, r.games, len(r.opponents)) if n})
    unit = FLOOR * WIN_POINTS * counts**2

    def share(points: int, played: int) -> int:
        return points * unit // (WIN_POINTS * played) if played else 0

    def mean(shares: dict[str, int], opponents: Sequence[str]) -> int:
        return sum(map(shares.__getitem__, opponents)) // len(opponents) if opponents else 0

    matches = {id: max(share(r.points, r.matches), unit // FLOOR) for id, r in records.items()}
    games = {id: max(share(r.game_points, r.games), unit // FLOOR) for id, r in records.items()}
    figures = {
        id: (r.points, mean(matches, r.opponents), share(r.game_points, r.games), mean(games, r.opponents))
        for id, r in records.items()
    }
    ranked = sorted(records, key=lambda id: (*(-figure for figure in figures[id]), state.lot(0, id)))
    standings = []
    for rank, id in enumerate(ranked, 1):
        points, *shares = figures[id]
        omw, gw, ogw = (Fraction(each, unit) for each in shares)
        standings.append(Standing(rank, id, points, omw, gw, ogw, records[id]))
    return standings


def standings(state: TournamentState) -> list[Standing]:
    """Whoever went further in the cut comes first, and whoever was disqualified last."""
    reached: dict[str | None, int] = {}
    for depth, round in enumerate(state.stage(CUT), 1):
        reached.update({player: 2 * depth for pairing in round.pairings for player in pairing})
        reached.update(dict.fromkeys(round.going_on(), 2 * depth + 1))

    def place(standing: Standing) -> tuple[bool, int]:
        return state.players[standing.player].status == DISQUALIFIED, -reached.get(standing.player, 0)

    ranked = sorted(swiss_standings(state), key=place)
    return [standing._replace(rank=rank) for rank, standing in enumerate(ranked, 1)]


def winner(state: TournamentState, ranked: Sequence[Standing]) -> str | None:
    """`ranked` is what `standings` gives."""
    over = state.status in ("finished", "published")
    return ranked[0].player if over and state.players[ranked[0].player].status != DISQUALIFIED else None
