"""What follows from what is no move in a game: concessions, draws, calls and time running out."""

from domain.match.event import Body
from domain.match.refusal import IllegalError, MalformedError, StaleError
from domain.match.results import game_over, match_over
from domain.match.standing import Result, Standing
from domain.match.terms import MOST_ASKED
from domain.table.seats import OPPONENT, SEATS

SCOPES = ("match", "game")


def require_unfinished(standing: Standing) -> None:
    if standing.result is not None:
        raise StaleError("match_finished", "The match is over.")


def require_begun(standing: Standing) -> None:
    if len(standing.names) < len(SEATS):
        raise StaleError("match_waiting", "The match has not begun: a player has yet to join.")


def require_game(standing: Standing) -> None:
    if standing.asked is None or standing.between_games:
        raise StaleError("no_game", "No game is being played just now.")


def conceded(standing: Standing, seat: str, body: Body) -> Body:
    require_unfinished(standing)
    return _over(standing, body["scope"], (OPPONENT[seat], f"{seat} conceded"))


def draw_offered(standing: Standing, seat: str, body: Body) -> Body:
    require_unfinished(standing)
    require_begun(standing)
    if standing.draw_offer == (seat, body["scope"]):
        raise StaleError("already_offered", "Your offer of a draw still stands.")
    _check_scope(standing, body["scope"])
    if standing.asked_for[seat, "draw_offered"] >= MOST_ASKED:
        raise IllegalError("too_many", f"A player may offer a draw {MOST_ASKED} times in a match.")
    return {}


def draw_agreed(standing: Standing, seat: str, body: Body) -> Body:
    require_unfinished(standing)
    if standing.draw_offer != (OPPONENT[seat], body["scope"]):
        raise StaleError("no_offer", "No such draw is on offer.")
    return _over(standing, body["scope"], (None, "agreed by both players"))


def _check_scope(standing: Standing, scope: str) -> None:
    if scope not in SCOPES:
        raise MalformedError("unknown_scope", 'The scope is "match" or "game".')
    if scope == "game":
        require_game(standing)


def _over(standing: Standing, scope: str, result: Result) -> Body:
    _check_scope(standing, scope)
    return game_over(standing, result) if scope == "game" else match_over(standing, result)


def called(standing: Standing, seat: str, body: Body) -> Body:
    """Also after the end, since a result can be disputed for as long as the match can be reopened."""
    if standing.disclosed:
        raise StaleError("match_finished", "The match is over and disclosed, so no ruling could change it.")
    if any(call.by == seat for call in standing.calls):
        raise StaleError("already_called", "Your call is still open.")
    if standing.asked_for[seat, "called"] >= MOST_ASKED:
        text = f"A player may call {MOST_ASKED} times in a match. A judge can still rule without a call."
        raise IllegalError("too_many", text)
    return {}


def call_withdrawn(standing: Standing, seat: str, body: Body) -> Body:
    if not any(call.by == seat for call in standing.calls):
        raise StaleError("no_call", "You have no open call.")
    return {}


def timed_out(standing: Standing, time: int) -> Body:
    limit = standing.clocks.limit(standing.status, standing.decider)
    if limit is None or time < limit[0]:
        raise IllegalError("time_left", "No time limit has been reached.")
    if standing.decider is not None:
        how = "ran out of time" if limit[1] == "clock" else "was inactive for too long"
        return match_over(standing, (OPPONENT[standing.decider], f"{standing.decider} {how}"))
    present = next(iter(standing.names), None)
    reason = f"{OPPONENT[present]} did not join" if present else "neither player joined"
    return match_over(standing, (present, reason))


def outage(standing: Standing, time: int, lost: object) -> Body:
    if type(lost) is not int or not 0 < lost <= time - standing.clocks.time or standing.deadline is None:
        raise IllegalError("no_outage", "Only time that a clock was running for can be given back.")
    return {}
