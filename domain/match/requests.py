"""What follows from what is no move in a game: concessions, draws, calls and time running out."""

from domain.match.record import Body
from domain.match.refusal import IllegalError, MalformedError, StaleError
from domain.match.results import game_over, match_over
from domain.match.state import MatchState, Result
from domain.match.terms import MOST_ASKED
from domain.table.seats import OPPONENT, SEATS

SCOPES = ("match", "game")


def require_unfinished(state: MatchState) -> None:
    if state.result is not None:
        raise StaleError("match_finished", "The match is over.")


def require_begun(state: MatchState) -> None:
    if len(state.names) < len(SEATS):
        raise StaleError("match_waiting", "The match has not begun: a player has yet to join.")


def require_game(state: MatchState) -> None:
    if state.asked is None or state.between_games:
        raise StaleError("no_game", "No game is being played just now.")


def conceded(state: MatchState, seat: str, body: Body) -> Body:
    require_unfinished(state)
    return _over(state, body["scope"], (OPPONENT[seat], f"{seat} conceded"))


def draw_offered(state: MatchState, seat: str, body: Body) -> Body:
    require_unfinished(state)
    require_begun(state)
    if state.draw_offer == (seat, body["scope"]):
        raise StaleError("already_offered", "Your offer of a draw still stands.")
    _check_scope(state, body["scope"])
    if state.asked_for[seat, "draw_offered"] >= MOST_ASKED:
        raise IllegalError("too_many", f"A player may offer a draw {MOST_ASKED} times in a match.")
    return {}


def draw_agreed(state: MatchState, seat: str, body: Body) -> Body:
    require_unfinished(state)
    if state.draw_offer != (OPPONENT[seat], body["scope"]):
        raise StaleError("no_offer", "No such draw is on offer.")
    return _over(state, body["scope"], (None, "agreed by both players"))


def _check_scope(state: MatchState, scope: str) -> None:
    if scope not in SCOPES:
        raise MalformedError("unknown_scope", 'The scope is "match" or "game".')
    if scope == "game":
        require_game(state)


def _over(state: MatchState, scope: str, result: Result) -> Body:
    _check_scope(state, scope)
    return game_over(state, result) if scope == "game" else match_over(state, result)


def called(state: MatchState, seat: str, body: Body) -> Body:
    """Also after the end, since a result can be disputed for as long as the match can be reopened."""
    if state.disclosed:
        raise StaleError("match_finished", "The match is over and disclosed, so no ruling could change it.")
    if any(call.by == seat for call in state.calls):
        raise StaleError("already_called", "Your call is still open.")
    if state.asked_for[seat, "called"] >= MOST_ASKED:
        text = f"A player may call {MOST_ASKED} times in a match. A judge can still rule without a call."
        raise IllegalError("too_many", text)
    return {}


def call_withdrawn(state: MatchState, seat: str, body: Body) -> Body:
    if not any(call.by == seat for call in state.calls):
        raise StaleError("no_call", "You have no open call.")
    return {}


def timed_out(state: MatchState, time: int) -> Body:
    limit = state.clocks.limit(state.status, state.decider)
    if limit is None or time < limit[0]:
        raise IllegalError("time_left", "No time limit has been reached.")
    if state.decider is not None:
        how = "ran out of time" if limit[1] == "clock" else "was inactive for too long"
        return match_over(state, (OPPONENT[state.decider], f"{state.decider} {how}"))
    present = next(iter(state.names), None)
    reason = f"{OPPONENT[present]} did not join" if present else "neither player joined"
    return match_over(state, (present, reason))


def outage(state: MatchState, time: int, lost: object) -> Body:
    if type(lost) is not int or not 0 < lost <= time - state.clocks.time or state.deadline is None:
        raise IllegalError("no_outage", "Only time that a clock was running for can be given back.")
    return {}
