"""The routes that see many matches at once: the floor, and an event's results and penalties."""

from collections.abc import Sequence

from flask import Response

from domain.table.seats import SEATS
from domain.views.announcements import announced
from server.api import streaming
from server.api.access import THE_STAFF
from server.api.problems import NotFoundError, ProblemError
from server.api.route import Json, Request, Routes
from server.api.schemas import queries, staff_replies
from server.api.wire import asks_for
from server.organising.results import PENALTIES, RESULTS, as_csv, penalty_rows, result_rows, with_named_reason
from server.service.tokens import JUDGE
from server.store.floor import TOPIC, Filter

route = Routes()
CSV = "text/csv"
AS_CSV = {CSV: "The same rows in UTF-8, with a byte-order mark and a header. No cell is a formula."}


@route(
    "GET /v1/matches",
    THE_STAFF,
    staff_replies.Floor,
    media={streaming.STREAM: "One message for each match that changes: `data` is its line, in JSON."},
)
def floor(request: Request, query: queries.OnTheFloor) -> Json | Response:
    """The floor: a page of matches, newest first, or with `Accept: text/event-stream` each one as it changes.

    A stream goes by `event` and `round` only, so that you also hear when a match leaves your list.
    """
    listing = request.service.matches.floor
    page = listing.page(Filter(query.event, query.round, query.status, query.call), query.after, query.limit)
    if not streaming.is_wanted(request):
        return {
            "matches": [_shown(request, row) for row in page.rows],
            "next": page.next,
            "version": page.version,
        }
    wanted, passed = Filter(query.event, query.round), 0

    def changes(after: int, hint: int | None) -> streaming.Batch:
        nonlocal passed
        changed = listing.changes(max(after, passed), queries.MOST_ROWS)
        rows = [(version, _shown(request, row)) for version, row in changed if wanted.is_of(row["event"])]
        # Skip changes that the filter drops. For the others, `after` advances when sent.
        passed = changed[-1][0] if changed and not rows else passed
        return streaming.Batch(rows, more=len(changed) == queries.MOST_ROWS)

    return streaming.stream(request, TOPIC, page.version if query.since is None else query.since, changes)


def _shown(request: Request, row: Json) -> Json:
    """A player may name a hidden card to a judge, so the admin is told only that they have called."""
    row = announced(row)
    if request.caller.role == JUDGE:
        return row
    return {**row, "calls": [{**c, "message": None} if c["by"] in SEATS else c for c in row["calls"]]}


@route("GET /v1/results", THE_STAFF, staff_replies.Results, errors=(404,), media=AS_CSV)
def results(request: Request, query: queries.OfEvent) -> Json | Response:
    """An event's matches and byes, by round and table. With `Accept: text/csv`, for a spreadsheet."""
    rows = _floor_rows(request, query)
    numbers = {row["event"]["round"] for row in rows} - {None}
    rounds = filter(None, (request.service.rounds.find(query.event, number) for number in numbers))
    table = result_rows(rows, rounds)
    if asks_for(request.environ, CSV):
        table = list(map(with_named_reason, table))
    return json_or_csv(request, "results", RESULTS, table)


@route("GET /v1/penalties", THE_STAFF, staff_replies.Penalties, errors=(404,), media=AS_CSV)
def penalties(request: Request, query: queries.OfEvent) -> Json | Response:
    """The penalties that stand in an event, by player. With `Accept: text/csv`, for a spreadsheet."""
    return json_or_csv(request, "penalties", PENALTIES, penalty_rows(_floor_rows(request, query)))


def _floor_rows(request: Request, query: queries.OfEvent) -> list[Json]:
    if not request.service.matches.floor.is_built():
        # Otherwise results that lack some matches would look complete.
        raise ProblemError(503, "busy", "The list of matches is being built again. Ask again shortly.")
    if not (rows := request.service.matches.floor.all(Filter(query.event, query.round))):
        which = "an event of that name" if query.round is None else "that round of that event"
        raise NotFoundError("no_matches", f"No match belongs to {which}. The floor lists those there are.")
    return rows


def json_or_csv(request: Request, name: str, columns: Sequence[str], table: list[Json]) -> Json | Response:
    if not asks_for(request.environ, CSV):
        return {name: table}
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Response(as_csv(columns, table), mimetype=CSV, headers=headers)
