"""The judges' routes: rulings, and what a judge wants to know before making one."""

from typing import Any

from domain.match.events import DETAILS
from domain.match.match import Match, Stamp
from domain.match.record import Record
from domain.table.seats import JUDGE
from domain.tournament.tables import require_disclosable, require_winnable, tournament_of
from domain.views import previews
from domain.views.possible_rulings import possible_rulings
from domain.views.to_json import iso
from server.api.access import A_JUDGE
from server.api.route import Json, Request, Routes
from server.api.routes.playing import run_command
from server.api.routes.watching import reached
from server.api.schemas import bodies, queries, staff_replies
from server.store.evidence import MOST_KEPT, entries

route = Routes()
_SHORT = 300
"""Events. A preview in a longer match is heavy work."""
_MAY_BE_NULL = {"award": "winner", "set_counter": "value", "new_key": "key"}


@route("POST /v1/matches/{id}/rulings", A_JUDGE, staff_replies.RulingOutcome, errors=(409,))
def rule(request: Request, body: bodies.NewRuling) -> Json:
    """Make a ruling. Everyone sees it, with the judge's name and reason.

    `new_token` also gives the seat's new `token`. The old one stops working at once.
    """
    details = _details(body)

    def command(match: Match, stamp: Stamp) -> Record:
        _require_tournament_allows(match, body)
        return match.rule(
            request.caller.subject, request.judge_name, body.kind, body.reason, stamp, **details
        )

    def new_token(match: Match, record: Record) -> Json:
        if body.kind != "new_token":
            return {}
        # Counted up to this ruling, so that a retry gets the same token, and never a later one.
        rulings = (match.records[seq - 1].body() for seq in match.state.rulings if seq <= record.header.seq)
        seat = details["seat"]
        replaced = sum(each["ruling"] == "new_token" and each["seat"] == seat for each in rulings)
        return {"token": request.service.match_tokens(request.path_id, {seat: replaced})[seat]}

    return run_command(request, command, new_token)


def _require_tournament_allows(match: Match, body: bodies.RulingToPreview) -> None:
    if body.kind == "disclose":
        require_disclosable(match.state)
    if body.kind == "award" and body.winner is None:
        require_winnable(match.state)


def _details(body: bodies.RulingToPreview) -> Json:
    sent = body.model_dump(include={*DETAILS, "version"}, exclude_unset=True)
    # Generated clients send null for every field that they do not use.
    return {k: v for k, v in sent.items() if v is not None or k == _MAY_BE_NULL.get(body.kind)}


@route("POST /v1/matches/{id}/rulings/preview", A_JUDGE, staff_replies.RulingPreview, errors=(409,))
def preview_ruling(request: Request, body: bodies.RulingToPreview) -> Json:
    """What a ruling would do to the score, the penalties and the play, or why it would be refused.

    It changes nothing.
    """
    asked = (request.caller.subject, body.kind, request.service.matches.clock.now(), _details(body))
    with request.reading() as match:
        _require_tournament_allows(match, body)
        if match.version <= _SHORT:
            return _ruling_preview(match, "", *asked)
    return request.offload(_ruling_preview, *asked)


def _ruling_preview(match: Match, viewer: str, judge: str, kind: str, now: int, details: Json) -> Json:
    return previews.preview_ruling(match, judge, kind, now, **details)


@route("GET /v1/matches/{id}/possible-rulings", A_JUDGE, staff_replies.PossibleRulings)
def list_possible_rulings(request: Request) -> Json:
    """The kinds of ruling that the match would take now, and what a correction may name.

    A ruling of such a kind can still be refused for its details. An archived match takes none.
    """
    with request.reading() as match:
        found = _possible(match, "", request.caller.subject) if match.version <= _SHORT else None
    found = found or request.offload(_possible, request.caller.subject)
    if request.service.matches.posting(request.path_id).archived:
        return {**found, "kinds": [], "undoable": []}
    return found


def _possible(match: Match, viewer: str, judge: str) -> Json:
    found = possible_rulings(match, judge)
    # Only publishing the tournament discloses its matches.
    barred = "disclose" if tournament_of(match.state) else None
    return {**found, "kinds": [kind for kind in found["kinds"] if kind != barred]}


@route("GET /v1/matches/{id}/rewind", A_JUDGE, staff_replies.RewindPreview, errors=(422,))
def preview_rewind(request: Request, query: queries.Back) -> Json:
    """What a rewind would undo, and the cards that each player has seen since. It changes nothing.

    The cards are named only for a judge who has looked.
    """
    with request.reading() as match:
        if match.version <= _SHORT:
            return _preview(match, match.viewer(request.caller.actor), query.to)
    return request.offload(_preview, query.to)


def _preview(match: Match, viewer: str, to: int) -> Json:
    return match.preview(reached(match, to), viewer)


@route("GET /v1/matches/{id}/evidence", A_JUDGE, staff_replies.Evidence)
def evidence(request: Request) -> Json:
    """Each seat's refused requests, connects and disconnects, and the server's outages, oldest first.

    This is the server's word only: it is outside the hash chain, and in no export.
    """
    matches = request.service.matches
    with request.reading() as match:
        looked, created = match.viewer(request.caller.actor) == JUDGE, match.records[0].header.time
        ended = match.records[-1].header.time if match.state.result else matches.clock.now()
    matches.clock.now()
    outages = [{"from": iso(a), "to": iso(b)} for a, b in matches.clock.outages(created) if a < ended]
    shown = [_redacted(entry, looked) for entry in entries(matches.evidence_of(request.path_id))]
    return {"entries": shown, "outages": outages, "most_kept": MOST_KEPT}


def _redacted(entry: dict[str, Any], looked: bool) -> Json:
    """A refused choice can reveal a player's hand, so only a judge who has looked is shown it."""
    return {**{k: v for k, v in entry.items() if looked or k != "choose"}, "time": iso(entry["time"])}
