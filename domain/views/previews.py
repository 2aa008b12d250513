"""What a ruling would do, for a judge to read before making it. It changes nothing."""

from typing import Any

from domain.match.match import Match, Stamp
from domain.match.rewinds import actions_since, seen_since
from domain.table.seats import JUDGE, SEATS
from domain.views.announcements import match_result


def preview_ruling(match: Match, judge: str, ruling: str, time: int, **details: Any) -> dict[str, Any]:
    """Makes the ruling on a copy of the match, so that it is refused, or does, just what the real one would.

    It tells of no fact, since a correction could otherwise show a hidden card and leave no trace.
    """
    copy = match.copy()
    copy.rule(judge, "A judge", ruling, "A preview.", Stamp(time), **details)
    before, after = match.state, copy.state
    to, named = after.rewinds.get(after.version), match.viewer(f"judge:{judge}") == JUDGE
    return {
        "version": before.version,
        "status": after.status,
        "game_number": after.game_number,
        "score": after.score,
        "result": match_result(after),
        "void": after.void,
        "final": after.disclosed,
        "lifted": [each._asdict() for each in before.penalties if each not in after.penalties],
        "restored": [
            each._asdict()
            for each in after.penalties
            if each not in before.penalties and each.seq < after.version
        ],
        "undone": [] if to is None else actions_since(match.referee, to),
        "seen": {seat: [] for seat in SEATS} if to is None else seen_since(match.referee, to, named=named),
    }
