"""How a game or a match ended, in one plain sentence."""

import re
from typing import Any

from domain.match.outcome import Result
from domain.match.state import MatchState
from domain.table.seats import Names, names_in, with_names

# Format 1 stores a reason's English, so the English is all that the two formats have in common.
_GAMES_WON = re.compile(r"games won: ([0-9]+ to [0-9]+)").fullmatch
_CITATION = re.compile(r" \([A-Z]+-[0-9]+\)$")


def match_result(state: MatchState) -> dict[str, Any] | None:
    """As the API gives it."""
    return state.result and _described(state.result, match_ending(state))


def game_result(state: MatchState) -> dict[str, Any]:
    """Of the game that ended last, as the API gives it."""
    return _described(state.games[-1], _game_ending(state))


def _described(result: Result, text: str) -> dict[str, Any]:
    return {"winner": result.winner, "reason": result.reason, "text": text}


def match_ending(state: MatchState) -> str:
    """Of a match that is over."""
    assert state.result is not None
    one_game = state.best_of == 1 and len(state.games) <= 1
    unplayed = _unplayed(state.result, void=state.void, joined=bool(state.names))
    return unplayed or _sentence(state.result, "" if one_game else "the match", state.seat_names())


def announced(row: dict[str, Any]) -> dict[str, Any]:
    """A floor's row whose result has its `text`, which the first release did not store."""
    stored = row["result"]
    if stored is None or "text" in stored:
        return row
    result = Result(stored["winner"], stored["reason"])
    one_game = row["best_of"] == 1 and row["game_number"] <= 1
    unplayed = _unplayed(result, void=row["void"], joined=any(row["players"].values()))
    text = unplayed or _sentence(result, "" if one_game else "the match", names_in(row))
    return {**row, "result": _described(result, text)}


def _unplayed(result: Result, *, void: bool, joined: bool) -> str | None:
    """These have no winner, but are no draw."""
    if void:
        return "A judge has voided the match, so it has no result."
    return None if joined or result.winner else "Nobody joined, so the match was not played."


def _game_ending(state: MatchState) -> str:
    if state.result is not None and (state.void or len(state.games) == state.best_of == 1):
        return match_ending(state)
    return _sentence(state.games[-1], f"game {len(state.games)}", state.seat_names())


def _sentence(result: Result, what: str, names: Names) -> str:
    if result.winner is None:
        verdict = f"{what.capitalize() or 'It'} is a draw"
    else:
        verdict = f"{names[result.winner]} wins {what}".rstrip()
    if score := _GAMES_WON(result.reason):
        return f"{verdict}, {score[1]}."
    reason = with_names(_CITATION.sub("", result.reason), names)
    return f"{verdict} {reason}." if result.reason.startswith("by ") else f"{verdict}: {reason}."
