"""The routes that see many matches at once: the floor, and an event's results and penalties."""

from collections.abc import Sequence
from typing import Annotated

from flask import Response
from pydantic import BaseModel, Field

from domain.match.terms import HIGHEST_ROUND
from domain.table.seats import SEATS
from server.api import streaming
from server.api.access import THE_STAFF
from server.api.problems import NotFoundError, ProblemError
from server.api.route import Call, Json, Routes
from server.api.schemas import bodies, replies, staff_replies
from server.results import PENALTIES, RESULTS, as_csv, penalty_rows, result_rows
from server.store.floor import TOPIC, Filter
from server.tokens import JUDGE

route = Routes()
LARGEST_PAGE = 500
CSV = "text/csv"
_AS_CSV = {CSV: "The same rows in UTF-8, with a byte-order mark and a header. No cell is a formula."}
Round = Annotated[int, Field(ge=1, le=HIGHEST_ROUND)]


class OfEvent(BaseModel):
    event: bodies.Name = Field(description="The event's name. Case and spacing do not matter.")
    round: Round | None = Field(None, description="Only this round.")


class OnTheFloor(BaseModel):
    event: bodies.Name | None = Field(None, description="Only this event. Case and spacing do not matter.")
    round: Round | None = Field(None, description="Only this round.")
    status: replies.Status | None = Field(None, description="Only matches with this status.")
    call: bool = Field(False, description="Only those with an open call, the longest waiting first.")
    after: str = Field("", pattern=r"^[0-9a-f.]{0,64}$", description="The `next` of the page before.")
    limit: int = Field(100, ge=1, le=LARGEST_PAGE, description="The most matches in a page.")
    since: Annotated[int, Field(ge=0, le=streaming.LAST_ID)] | None = Field(
        None, description="For a stream: the `version` of a page. If left out, it begins now."
    )


@route(
    "GET /v1/matches",
    THE_STAFF,
    staff_replies.Floor,
    media={streaming.STREAM: "One message for each match that changes: `data` is its line, in JSON."},
)
def floor(call: Call, query: OnTheFloor) -> Json | Response:
    """The floor: a page of matches, newest first, or with `Accept: text/event-stream` each one as it changes.

    A stream goes by `event` and `round` only, so that you also hear when a match leaves your list.
    """
    listing = call.service.matches.floor
    page = listing.page(Filter(query.event, query.round, query.status, query.call), query.after, query.limit)
    if not streaming.is_wanted(call):
        return {
            "matches": [_for(call, line) for line in page.lines],
            "next": page.next,
            "version": page.version,
        }
    wanted, passed = Filter(query.event, query.round), 0

    def changes(after: int, hint: int | None) -> streaming.Batch:
        nonlocal passed
        changed = listing.changes(max(after, passed), LARGEST_PAGE)
        lines = [(version, _for(call, line)) for version, line in changed if wanted.is_of(line["event"])]
        # Other events' changes are not read twice. The caller's own are, until they have been sent.
        passed = changed[-1][0] if changed and not lines else passed
        return streaming.Batch(lines, more=len(changed) == LARGEST_PAGE)

    return streaming.stream(call, TOPIC, page.version if query.since is None else query.since, changes)


def _for(call: Call, line: Json) -> Json:
    """A player may name a hidden card to a judge, so the admin is told only that they have called."""
    if call.caller.role == JUDGE:
        return line
    return {**line, "calls": [{**c, "message": None} if c["by"] in SEATS else c for c in line["calls"]]}


@route("GET /v1/results", THE_STAFF, staff_replies.Results, errors=(404,), media=_AS_CSV)
def results(call: Call, query: OfEvent) -> Json | Response:
    """An event's matches and byes, by round and table. With `Accept: text/csv`, for a spreadsheet."""
    lines = _lines(call, query)
    numbers = {line["event"]["round"] for line in lines} - {None}
    rounds = filter(None, (call.service.rounds.find(query.event, number) for number in numbers))
    return _sheet(call, "results", RESULTS, result_rows(lines, rounds))


@route("GET /v1/penalties", THE_STAFF, staff_replies.Penalties, errors=(404,), media=_AS_CSV)
def penalties(call: Call, query: OfEvent) -> Json | Response:
    """The penalties that stand in an event, by player. With `Accept: text/csv`, for a spreadsheet."""
    return _sheet(call, "penalties", PENALTIES, penalty_rows(_lines(call, query)))


def _lines(call: Call, query: OfEvent) -> list[Json]:
    if not call.service.matches.floor.is_built():
        # Results with matches missing would pass for whole ones.
        raise ProblemError(503, "busy", "The list of matches is being built again. Ask again shortly.")
    if not (lines := call.service.matches.floor.all(Filter(query.event, query.round))):
        which = "an event of that name" if query.round is None else "that round of that event"
        raise NotFoundError("no_matches", f"No match belongs to {which}. The floor lists those there are.")
    return lines


def _sheet(call: Call, name: str, columns: Sequence[str], rows: list[Json]) -> Json | Response:
    if CSV not in call.request.get("HTTP_ACCEPT", ""):
        return {name: rows}
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Response(as_csv(columns, rows), mimetype=CSV, headers=headers)
