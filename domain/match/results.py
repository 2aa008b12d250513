"""What the end of a game means for its match (ALL-6)."""

from domain.match import format_1
from domain.match.format_1 import as_stored
from domain.match.outcome import Outcome, Result
from domain.match.reasons import GAMES_WON
from domain.match.state import MatchState
from domain.table.decision import StoredDecision, StoredOption
from domain.table.seats import OPPONENT, SEATS


def loss(seat: str, key: str) -> Result:
    return Result(OPPONENT[seat], (key,))


def game_over(state: MatchState, ended: Result, first: str | None = None) -> Outcome:
    """`first` is who started the game, if this same event settled it."""
    ended = as_stored(state, ended)
    score = {seat: wins + (seat == ended.winner) for seat, wins in state.score.items()}
    most, fewest = max(score.values()), min(score.values())
    played = len(state.games) + 1
    goes_on = most == fewest and state.options["must_win"]
    if most > state.best_of // 2 or ((played >= state.best_of or state.time_called) and not goes_on):
        leader = None if most == fewest else max(SEATS, key=score.__getitem__)
        result = ended if played == 1 else Result(leader, (GAMES_WON, most, fewest))
        return Outcome(ended=ended) | _finish(state, result)
    chooser = format_1.chooser_after_a_draw if state.format == 1 else _chooser_after_a_draw
    return Outcome(ended=ended, ask=who_starts(ended, None if ended.winner else chooser(state, first)))


def _chooser_after_a_draw(state: MatchState, first: str | None) -> str | None:
    if first:
        return state.chooser_of(first)
    # A game may be drawn before anyone has started it, while the toss's winner is still choosing.
    return state.last_chooser() if state.first else state.decider


def match_over(state: MatchState, result: Result) -> Outcome:
    """Ends the match outright, and with it the game that is being played."""
    then = _finish(state, result)
    return then | Outcome(ended=as_stored(state, result)) if state.in_game else then


def time_up_between_games(state: MatchState) -> Outcome:
    """TIME-4: no game begins after time is called, unless the match is level and must be won."""
    most, fewest = max(state.score.values()), min(state.score.values())
    if most == fewest and state.options["must_win"]:
        return Outcome()
    leader = None if most == fewest else max(SEATS, key=state.score.__getitem__)
    return _finish(state, Result(leader, (GAMES_WON, most, fewest)))


def _finish(state: MatchState, result: Result) -> Outcome:
    result, disclosed = as_stored(state, result), state.options["disclose"] == "at_end"
    return Outcome(result=result, disclosed=True) if disclosed else Outcome(result=result)


def who_starts(ended: Result, after_a_draw: str | None) -> StoredDecision:
    chooser = OPPONENT[ended.winner] if ended.winner else after_a_draw or SEATS[0]
    options = (StoredOption("go_first"), StoredOption("go_second"))
    return StoredDecision(chooser, StoredOption("who_starts"), 1, 1, options, "ALL-6")
