"""A table's result, and how it follows from the state of the table's match."""

from typing import Any, NamedTuple

from domain.match import reasons
from domain.match.state import MatchState
from domain.table.seats import SEATS

DRAW, BOTH_LOSE, VOID = "draw", "both_lose", "void"
_FORFEITS = (
    reasons.CONCEDED,
    reasons.OUT_OF_TIME,
    reasons.INACTIVE,
    reasons.NO_SHOW,
    reasons.MATCH_LOSS,
    reasons.AWARDED,
)


class TableResult(NamedTuple):
    outcome: str
    """The seat that won, DRAW, BOTH_LOSE or VOID."""
    games: tuple[int, int, int]
    """Won, lost and drawn, from the side of p1. For BOTH_LOSE, each has lost as many as p1."""

    @classmethod
    def of_games(cls, won: int, lost: int, drawn: int) -> "TableResult":
        return cls(DRAW if won == lost else SEATS[lost > won], (won, lost, drawn))

    @classmethod
    def read(cls, stored: Any) -> "TableResult | None":
        return None if stored is None else cls(stored[0], tuple(stored[1]))

    def games_of(self, seat: str) -> tuple[int, int, int]:
        won, lost, drawn = self.games
        return self.games if seat == SEATS[0] or self.outcome == BOTH_LOSE else (lost, won, drawn)

    def in_words(self, names: tuple[str, str]) -> str:
        if self.outcome in SEATS:
            won, lost, drawn = self.games_of(self.outcome)
            return f"{names[SEATS.index(self.outcome)]} wins {won}-{lost}-{drawn}"
        drawn_at = "a draw, {}-{}-{}".format(*self.games)
        return {DRAW: drawn_at, BOTH_LOSE: "both lose", VOID: "void"}[self.outcome]


def ended_by(match: MatchState, *keys: str) -> bool:
    """Whether it is over for one of those of the match's own reasons."""
    return match.result is not None and match.result.basis in [(key,) for key in keys]


def result_of(match: MatchState) -> TableResult | None:
    """Whoever gives a match up, or is made to, loses the games that the winner still needed."""
    if match.result is None:
        return None
    if match.void:
        return TableResult(VOID, (0, 0, 0))
    winner, score, needed = match.result.winner, match.score, match.best_of // 2 + 1
    if ended_by(match, reasons.NEITHER_JOINED):
        return TableResult(BOTH_LOSE, (0, needed, 0))
    if winner and ended_by(match, *_FORFEITS):
        score[winner] = max(score[winner], needed)
    drawn = sum(game.winner is None for game in match.games)
    return TableResult(winner or DRAW, (score["p1"], score["p2"], drawn))


def no_shows(match: MatchState) -> tuple[str, ...]:
    """The seats that have lost the match by not joining it."""
    missed = ended_by(match, reasons.NO_SHOW, reasons.NEITHER_JOINED)
    return tuple(seat for seat in SEATS if missed and seat not in match.names)


def was_played_out(match: MatchState) -> bool:
    """Whether it has a result of its own making, which a judge cannot overwrite without reopening it."""
    if match.result is None or match.void or len(match.names) < len(SEATS):
        return False
    return match.result.winner is not None or not match.options["must_win"]
