"""The routes that read a match, each within the caller's knowledge."""

from collections.abc import Iterator
from typing import Annotated

from flask import Response
from pydantic import BaseModel, Field
from redis import RedisError

from domain.match.match import Match
from replay.export import export
from server.api import shapes, wire
from server.api.access import A_VIEWER
from server.api.problems import NotFoundError, ProblemError
from server.api.route import Call, Json, Routes
from server.service import Service
from server.store.matches import BusyError

STREAM = "text/event-stream"
MATCH_FILE = "application/octet-stream"
PAGE = 1_000
HEARTBEAT = 15
"""Seconds."""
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


@route("GET /v1/matches/{id}", A_VIEWER, shapes.View)
def view(call: Call, query: At) -> Json:
    """The match as you see it, now or after an earlier event.

    A judge sees what a spectator does until they rule `look`.
    """
    with call.service.matches.read(call.match) as match:
        return match.perspective(match.viewer(call.caller.actor), reached(match, query.at)).view()


@route("GET /v1/matches/{id}/cards", A_VIEWER, shapes.Cards)
def cards(call: Call, query: At) -> Json:
    """What is printed on each card that you have seen in this match."""
    with call.service.matches.read(call.match) as match:
        return {"cards": match.perspective(match.viewer(call.caller.actor), reached(match, query.at)).cards()}


@route("GET /v1/matches/{id}/export", A_VIEWER, None, media={MATCH_FILE: "A signed `.match` file."})
def export_match(call: Call) -> Response:
    """The match file that you may have: whole once the match is disclosed, and redacted until then."""
    with call.service.matches.read(call.match) as match:
        file = export(match, match.viewer(call.caller.actor), call.service.setup.signer)
    headers = {"Content-Disposition": f'attachment; filename="{call.match}.match"'}
    return Response(file, content_type=MATCH_FILE, headers=headers)


@route(
    "GET /v1/matches/{id}/events",
    A_VIEWER,
    shapes.Events,
    media={STREAM: "One message for each event: `id` is its number, and `data` is the event in JSON."},
)
def events(call: Call, query: After) -> Json | Response:
    """The match's events as you may see them: a page, or with `Accept: text/event-stream` a live stream.

    A stream resumes after `Last-Event-ID`, if that header is sent, and ends once the match is disclosed.
    """
    actor, headers = call.caller.actor, call.request.headers
    if STREAM not in headers.get("Accept", ""):
        with call.service.matches.read(call.match) as match:
            page = match.events(match.viewer(actor), query.after, query.limit)
            return {"events": page, "version": match.version, "more": query.after + len(page) < match.version}
    last = headers.get("Last-Event-ID") or str(query.after)
    if not (last.isascii() and last.isdigit() and len(last) <= len(str(LAST_NUMBER))):
        raise ProblemError(400, "malformed", "Last-Event-ID must be the number of an event.")
    # Once the stream has begun, it is too late to answer with an error.
    with call.service.matches.read(call.match):
        pass
    messages = _stream(call.service, call.match, actor, int(last))
    return Response(messages, mimetype=STREAM, headers={"X-Accel-Buffering": "no"})


def _stream(service: Service, id: str, actor: str, after: int) -> Iterator[bytes]:
    with service.feed.watch(id) as watch:
        yield b"retry: 1000\n\n"
        version = None
        while not service.feed.closed:
            try:
                page, version, final = _next_page(service, id, actor, after, version)
            except (RedisError, BusyError):
                # The stream outlasts the outage: the feed wakes it when Redis is back.
                page, version, final = [], after, False
            if page:
                after = page[-1]["seq"]
                yield b"".join(b"id: %d\ndata: %s\n\n" % (told["seq"], wire.as_json(told)) for told in page)
            if after < version:
                continue
            if final:
                return
            if (version := watch.wait(HEARTBEAT)) is None:
                yield b": heartbeat\n\n"


def _next_page(
    service: Service, id: str, actor: str, after: int, version: int | None
) -> tuple[list[Json], int, bool]:
    """Also the match's version, and whether it is disclosed. A waiting stream then keeps no match alive."""
    with service.matches.read(id, version=version) as match:
        return match.events(match.viewer(actor), after, PAGE), match.version, match.standing.disclosed
