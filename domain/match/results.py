"""What the end of a game means for its match (ALL-6)."""

from typing import Any

from domain.match.record import Body
from domain.match.state import MatchState, Result
from domain.table.seats import OPPONENT, SEATS


def game_over(state: MatchState, ended: Result, first: str | None = None) -> Body:
    """`first` is who started the game, if this same event settled it."""
    winner = ended[0]
    score = {seat: wins + (seat == winner) for seat, wins in state.score.items()}
    most, fewest = max(score.values()), min(score.values())
    played = len(state.games) + 1
    goes_on = most == fewest and state.options["must_win"]
    if most > state.best_of // 2 or (played >= state.best_of and not goes_on):
        leader = None if most == fewest else max(SEATS, key=score.__getitem__)
        result = ended if played == 1 else (leader, f"games won: {most} to {fewest}")
        return {"ended": ended, **_result(state, result)}
    # A game may be drawn before anyone has started it, while the toss's winner is still choosing.
    return {"ended": ended, "ask": who_starts(ended, first or state.first or state.decider)}


def match_over(state: MatchState, result: Result) -> Body:
    """Ends the match outright, and with it the game that is being played."""
    then = _result(state, result)
    return {**then, "ended": result} if state.asked is not None and not state.between_games else then


def _result(state: MatchState, result: Result) -> Body:
    return (
        {"result": result, "disclosed": True} if state.options["disclose"] == "at_end" else {"result": result}
    )


def who_starts(ended: Result, first: str | None) -> tuple[Any, ...]:
    chooser = OPPONENT[ended[0]] if ended[0] else first or SEATS[0]
    options = tuple((verb, None, None, None, None) for verb in ("go_first", "go_second"))
    return (chooser, ("who_starts", None, None, None, None), 1, 1, options, "ALL-6")
