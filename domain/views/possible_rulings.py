"""Which rulings a match would take now, so that a desk offers no form that cannot work."""

from typing import Any

from domain.engine import corrections
from domain.match.events import RULINGS, Correction, Ruled, read_event
from domain.match.match import Match
from domain.match.referee import RulesCrashError
from domain.match.refusal import RefusedError
from domain.table.seats import JUDGE, SEATS


def possible_rulings(match: Match, judge: str) -> dict[str, Any]:
    """The referee is asked about an example of each kind, so that this cannot disagree with it."""
    actor, copy = f"judge:{judge}", match.copy()

    def is_taken(kind: str, details: dict[str, Any]) -> bool:
        ruling = Ruled.read({"ruling": kind, "name": "A judge", "reason": "An example.", **details})
        try:
            copy.referee.decide(ruling, actor, copy.records[-1].header.time)
        except RefusedError:
            return False
        return True

    standing = [seq for seq in match.state.rulings if seq not in match.state.superseded]
    undoable = [seq for seq in standing if is_taken("undo", {"supersedes": seq})]
    examples = {**_examples(match), "undo": [{"supersedes": seq} for seq in undoable[:1]]}
    zones, counters = _correctable(match)
    looked = match.viewer(actor) == JUDGE

    def is_possible(kind: str) -> bool:
        if issubclass(RULINGS[kind], Correction):
            return bool(zones)
        # A second look would be taken, but would show nothing new.
        return (kind != "look" or not looked) and any(is_taken(kind, e) for e in examples.get(kind, [{}]))

    return {
        "version": match.version,
        "kinds": list(filter(is_possible, RULINGS)),
        "looked": looked and not match.state.disclosed,
        "undoable": undoable,
        "zones": zones,
        "counters": counters,
    }


def _examples(match: Match) -> dict[str, list[dict[str, Any]]]:
    """For the kinds that need details. If none of these is taken, no others would be."""
    seats = [{"seat": seat} for seat in SEATS]
    asking = (r.header.seq for r in match.records if read_event(r.header.kind, r.body()).then.ask)
    first_decision = next(asking, None)
    return {
        **dict.fromkeys(("warning", "game_loss", "match_loss", "new_token"), seats),
        "add_time": [{"seconds": 1}],
        "extend": [{"seconds": 1}],
        "new_key": [{**seat, "key": None} for seat in seats],
        "award": [{"winner": SEATS[0]}],
        "rewind": [{"to": first_decision, "order": "keep"}] if first_decision else [],
    }


def _correctable(match: Match) -> tuple[dict[str, Any], list[str]]:
    """Nothing, unless a game is being played and its rules are in working order."""
    if match.state.result or not match.state.in_game:
        return {}, []
    try:
        game = match.referee.game()
    except RulesCrashError:
        return {}, []
    zones = {name: game.MARKS and list(game.MARKS[name]) for name in corrections.open_zones(game)}
    return zones, corrections.settable_counters(game)
