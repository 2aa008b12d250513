"""What a match of format 1 does in its own way. Audits compare it byte for byte, so it cannot change."""

from domain.match import reasons
from domain.match.outcome import Result
from domain.match.refusal import IllegalError
from domain.match.state import MatchState
from domain.table.seats import OPPONENT

_STORED_ENGLISH = {
    reasons.GAMES_WON: "games won: {0} to {1}",
    reasons.CONCEDED: "{loser} conceded",
    reasons.AGREED: "agreed by both players",
    reasons.OUT_OF_TIME: "{loser} ran out of time",
    reasons.INACTIVE: "{loser} was inactive for too long",
    reasons.NO_SHOW: "{loser} did not join",
    reasons.NEITHER_JOINED: "neither player joined",
    reasons.GAME_LOSS: "a game loss for {loser}",
    reasons.MATCH_LOSS: "a match loss for {loser}",
    reasons.AWARDED: "awarded by a judge",
    reasons.VOIDED: "voided by a judge",
}


def as_stored(state: MatchState, result: Result) -> Result:
    """Format 1 stores a reason's English, where later ones store its key."""
    if state.format > 1 or isinstance(result.basis, str):
        return result
    key, *numbers = result.basis
    loser = OPPONENT.get(result.winner or "")
    return Result(result.winner, _STORED_ENGLISH[key].format(*numbers, loser=loser))


def chooser_after_a_draw(state: MatchState, first: str | None) -> str | None:
    """Whoever started the drawn game chose who starts the next, whoever had chosen before."""
    return first or state.first or state.decider


def refuse(state: MatchState, what: str) -> None:
    """Call it before using what format 1 lacks. The first release must be able to verify such a match."""
    if state.format == 1:
        raise IllegalError("old_format", f"This match is of format 1, which has no {what}. New matches do.")
