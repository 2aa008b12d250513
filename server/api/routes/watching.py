"""The routes that read a match, each within the caller's knowledge."""

from functools import partial
from typing import Annotated

from flask import Response
from pydantic import BaseModel, Field

from domain.match.match import Match
from replay.export import export
from server.api import streaming
from server.api.access import A_VIEWER
from server.api.problems import NotFoundError
from server.api.route import Call, Json, Routes
from server.api.schemas import replies
from server.api.streaming import STREAM

MATCH_FILE = "application/octet-stream"
PAGE = 1_000
LAST_NUMBER = 999_999_999

route = Routes()


class At(BaseModel):
    at: Annotated[int, Field(ge=1, le=LAST_NUMBER)] | None = Field(
        None, description="As it was after this event. If left out, as it is now."
    )


class After(BaseModel):
    after: int = Field(0, ge=0, le=LAST_NUMBER, description="The number of the last event that you have.")
    limit: int = Field(PAGE, ge=1, le=PAGE, description="The most events in a page. A stream has no limit.")


def reached(match: Match, event: int | None) -> int:
    """The number of an event that the match has; its last, if None."""
    if event is not None and event > match.version:
        raise NotFoundError("no_such_event", f"The match's last event is number {match.version}.")
    return match.version if event is None else event


@route("GET /v1/matches/{id}", A_VIEWER, replies.View)
def view(call: Call, query: At) -> Json:
    """The match as you see it, now or after an earlier event.

    A judge sees no hidden card until they rule `look`. A spectator is kept `spectator_delay` behind.
    """
    with call.reading() as match:
        return match.perspective(match.viewer(call.caller.actor), reached(match, query.at)).view()


@route("GET /v1/matches/{id}/cards", A_VIEWER, replies.Cards)
def cards(call: Call, query: At) -> Json:
    """What is printed on each card that you have seen in this match."""
    with call.reading() as match:
        return {"cards": match.perspective(match.viewer(call.caller.actor), reached(match, query.at)).cards()}


@route("GET /v1/matches/{id}/export", A_VIEWER, None, media={MATCH_FILE: "A signed `.match` file."})
def export_match(call: Call) -> Response:
    """The match file that you may have: whole once the match is disclosed, and redacted until then."""
    with call.reading() as match:
        file = export(match, match.viewer(call.caller.actor), call.service.setup.signer)
    headers = {"Content-Disposition": f'attachment; filename="{call.match}.match"'}
    return Response(file, content_type=MATCH_FILE, headers=headers)


@route(
    "GET /v1/matches/{id}/events",
    A_VIEWER,
    replies.Events,
    media={STREAM: "One message for each event: `id` is its number, and `data` is the event in JSON."},
)
def events(call: Call, query: After) -> Json | Response:
    """The match's events as you may see them: a page, or with `Accept: text/event-stream` a live stream.

    A stream resumes after `Last-Event-ID`, if that header is sent, and ends once the match is disclosed.
    """
    actor = call.caller.actor
    # Also for a stream: once it has begun, it is too late to answer with an error.
    with call.reading() as match:
        if not streaming.is_wanted(call):
            page = match.events(match.viewer(actor), query.after, query.limit)
            return {"events": page, "version": match.version, "more": query.after + len(page) < match.version}
    return streaming.stream(call, call.match, query.after, partial(_next_page, call))


def _next_page(call: Call, after: int, version: int | None) -> streaming.Batch:
    """Holds nothing of the match, so that a waiting stream keeps none alive."""
    if version and (match := call.at_hand(version)):
        return _page(call, match, after, None)
    with call.following(version) as (match, wait):
        return _page(call, match, after, wait)


def _page(call: Call, match: Match, after: int, wait: float | None) -> streaming.Batch:
    page = match.events(match.viewer(call.caller.actor), after, PAGE)
    more = after + len(page) < match.version
    return streaming.Batch([(told["seq"], told) for told in page], more, match.state.disclosed, wait)
