"""What follows from a judge's ruling. Only a correction needs the game's rules to be in working order."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from domain.match.record import Body
from domain.match.refusal import IllegalError, MalformedError, StaleError
from domain.match.requests import require_game, require_unfinished
from domain.match.results import game_over, match_over
from domain.match.rewinds import reopen, rewind
from domain.match.state import MatchState
from domain.table.seats import OPPONENT, SEATS

if TYPE_CHECKING:
    from domain.match.referee import Referee

LONGEST_EXTENSION = 24 * 3600

# For each kind of ruling, the details that it needs and those that it may have.
RULINGS: Mapping[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "look": ((), ()),
    "note": ((), ()),
    "answer": ((), ()),
    "pause": ((), ()),
    "resume": ((), ()),
    "add_time": (("seconds",), ("seat",)),
    "new_token": (("seat",), ()),
    "warning": (("seat",), ()),
    "game_loss": (("seat",), ()),
    "match_loss": (("seat",), ()),
    "award": (("winner",), ()),
    "void": ((), ()),
    "reopen": ((), ()),
    "rewind": (("to", "order"), ()),
    "move_card": (("card", "zone"), ("bottom", "marks")),
    "set_counter": (("counter", "value"), ("card",)),
    "disclose": ((), ()),
}
CORRECTIONS = ("move_card", "set_counter")

_DETAILS: Mapping[str, tuple[str, Callable[[Any], bool]]] = {
    "seat": ('"p1" or "p2"', lambda value: value in SEATS),
    "winner": ('"p1", "p2", or null for a draw', lambda value: value in (*SEATS, None)),
    "seconds": (
        f"a whole number from 1 to {LONGEST_EXTENSION}",
        lambda value: type(value) is int and 0 < value <= LONGEST_EXTENSION,
    ),
    "to": ("the number of an event", lambda value: type(value) is int),
    "order": ('"keep" or "reshuffle"', lambda value: value in ("keep", "reshuffle")),
    "card": ("a card's handle", lambda value: isinstance(value, str)),
    "zone": ("the name of a zone", lambda value: isinstance(value, str)),
    "bottom": ("true or false", lambda value: isinstance(value, bool)),
    "marks": ("an object of marks", lambda value: isinstance(value, dict)),
    "counter": ("the name of a counter", lambda value: isinstance(value, str)),
    "value": ("a whole number, true, or null", lambda value: value is None or isinstance(value, int)),
    "supersedes": ("the number of an earlier ruling's event", lambda value: type(value) is int),
}
DETAILS = tuple(_DETAILS)


def ruled(referee: "Referee", judge: str, body: Body) -> Body:
    state, ruling = referee.state, body["ruling"]
    _check_details(state, body)
    if ruling in ("look", "note", "warning", "new_token"):
        return {}
    if ruling == "answer":
        if not state.calls:
            raise StaleError("no_call", "No call is open.")
        return {}
    if ruling == "disclose":
        return _disclose(state)
    if ruling in ("reopen", "rewind", *CORRECTIONS) and state.disclosed:
        raise StaleError("match_disclosed", "The match is disclosed, and that is final.")
    if ruling == "reopen":
        return reopen(referee)
    if ruling == "rewind":
        return rewind(referee, body["to"], reshuffle=body["order"] == "reshuffle")
    require_unfinished(state)
    if ruling in CORRECTIONS:
        require_game(state)
        return referee.correct(body, looked=judge in state.looked)
    if ruling in ("pause", "resume", "add_time"):
        return _timekeeping(state, ruling)
    if ruling == "game_loss":
        return _game_loss(state, body["seat"])
    if ruling == "match_loss":
        return match_over(state, (OPPONENT[body["seat"]], f"a match loss for {body['seat']}"))
    if ruling == "void":
        return {**match_over(state, (None, "voided by a judge")), "void": True}
    return match_over(state, (body["winner"], "awarded by a judge"))


def _check_details(state: MatchState, body: Body) -> None:
    ruling = body["ruling"]
    if ruling not in RULINGS:
        raise MalformedError("unknown_ruling", f"The kinds of ruling are {', '.join(RULINGS)}.")
    needed, optional = RULINGS[ruling]
    for name, (expected, allows) in _DETAILS.items():
        if name in body and name not in (*needed, *optional, "supersedes"):
            raise MalformedError("malformed", f'A ruling of the kind {ruling} takes no "{name}".')
        if not allows(body[name]) if name in body else name in needed:
            raise MalformedError("malformed", f'A ruling of the kind {ruling} needs "{name}": {expected}.')
    if "supersedes" in body and body["supersedes"] not in state.rulings:
        raise IllegalError("no_such_ruling", f"Event {body['supersedes']} is not a ruling.")
    if body.get("supersedes") in state.superseded:
        by = state.superseded[body["supersedes"]]
        raise StaleError("already_superseded", f"That ruling was superseded at event {by}.")


def _disclose(state: MatchState) -> Body:
    if state.result is None:
        raise StaleError("match_not_finished", "Only a finished match can be disclosed.")
    if state.disclosed:
        raise StaleError("already_disclosed", "The match is already disclosed.")
    return {"disclosed": True}


def _timekeeping(state: MatchState, ruling: str) -> Body:
    clocks = state.clocks
    if ruling == "add_time":
        if clocks.left is None and not clocks.inactivity and not clocks.no_show:
            raise IllegalError("no_clock", "This match has no time limit.")
        return {}
    if ruling == "pause" and state.held:
        raise StaleError("match_paused", "The match is already paused.")
    if ruling == "resume" and not (state.held or state.calls):
        raise StaleError("match_not_paused", "The match is not paused, and no call is open.")
    if ruling == "resume" and clocks.flagged:
        raise IllegalError("no_time_left", f"{clocks.flagged[0]} has no time left. Add time first.")
    return {"paused": ruling == "pause"}


def _game_loss(state: MatchState, seat: str) -> Body:
    """Of the game being played, or else of the next one, which is then never dealt."""
    then = game_over(state, (OPPONENT[seat], f"a game loss for {seat}"))
    if state.asked is None:
        then.pop("ask", None)
    if state.asked is None or state.between_games:
        then["forfeited"] = len(state.games) + 1
    return then
