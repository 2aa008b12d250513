"""The routes that read a match, each within the caller's knowledge."""

import json
from collections.abc import Callable
from functools import partial

from flask import Response

from domain.match.match import Match
from domain.table.seats import PUBLIC, SEATS
from domain.views.cache import NEAR, are_near, events_for, forget_events, is_near, perspective_of
from domain.views.perspective import Perspective
from replay.export import export
from server.api import streaming, wire
from server.api.access import A_VIEWER
from server.api.problems import NotFoundError
from server.api.route import Json, Request, Routes
from server.api.schemas import match_replies, queries
from server.api.streaming import STREAM
from server.offload.processes import BULK
from server.offload.turnstile import paced
from server.service.views import Message

MATCH_FILE = "application/octet-stream"
_BATCH = 100
"""Events that a stream takes at a time."""

route = Routes()


def reached(match: Match, event: int | None) -> int:
    """The number of an event that the match has; its last, if None."""
    if event is not None and event > match.version:
        raise NotFoundError("no_such_event", f"The match's last event is number {match.version}.")
    return match.version if event is None else event


@route("GET /v1/matches/{id}", A_VIEWER, match_replies.View)
def view(request: Request, query: queries.At) -> Response:
    """The match as you see it, now or after an earlier event.

    A judge sees no hidden card until they rule `look`. A spectator is kept `spectator_delay` behind.
    """
    return _drawn(request, query.at, Perspective.view)


@route("GET /v1/matches/{id}/cards", A_VIEWER, match_replies.Cards)
def cards(request: Request, query: queries.At) -> Response:
    """What is printed on each card that you have seen in this match."""
    return _drawn(request, query.at, _cards)


def _cards(seen: Perspective) -> Json:
    return {"cards": seen.cards()}


def _drawn(request: Request, event: int | None, draw: Callable[[Perspective], Json]) -> Response:
    """What a crowd asks for is drawn and encoded once."""
    service, media = request.service, wire.media_wanted(request.environ)
    with request.reading() as match:
        viewer, at = match.viewer(request.caller.actor), reached(match, event)
        if is_near(match, viewer, at):

            def near() -> bytes:
                return wire.encode(draw(perspective_of(match, viewer, at)), media)

            data = service.views.once(match, (draw, at, media), near) if viewer == PUBLIC else near()
            return Response(data, content_type=media)
        reading = service.views.reading(match, viewer)

    def far() -> bytes:
        return wire.encode(draw(service.views.perspective(reading, at)), media)

    return service.replies.response((reading.head, viewer, draw, at, media), far, media)


@route("GET /v1/matches/{id}/hindsight", A_VIEWER, match_replies.Hindsight)
def hindsight(request: Request) -> Json:
    """Which events rulings have undone or superseded, so that a client need not read them all again.

    It changes only with an event that has `to` or `supersedes`.
    """
    with request.reading() as match:
        reading = request.service.views.reading(match, match.viewer(request.caller.actor))
    marks = reading.marks
    return {
        "version": reading.version,
        "abandoned": sorted(seq for seq in marks if "abandoned" in marks[seq]),
        "superseded": [
            {"seq": seq, "by": by} for seq in sorted(marks) if (by := marks[seq].get("superseded_by"))
        ],
    }


@route("GET /v1/matches/{id}/export", A_VIEWER, None, media={MATCH_FILE: "A signed `.match` file."})
def export_match(request: Request) -> Response:
    """The match file that you may have: whole once the match is disclosed, and redacted until then."""
    response = request.offloaded_reply(export, request.service.config.signer, lane=BULK, media=MATCH_FILE)
    response.headers["Content-Disposition"] = f'attachment; filename="{request.path_id}.match"'
    return response


@route(
    "GET /v1/matches/{id}/events",
    A_VIEWER,
    match_replies.Events,
    media={STREAM: "One message for each event: `id` is its number, and `data` is the event in JSON."},
)
def events(request: Request, query: queries.After) -> Response:
    """The match's events as you may see them: a page, or with `Accept: text/event-stream` a live stream.

    A stream resumes after `Last-Event-ID`, if that header is sent, and ends once the match is disclosed.
    To ask for a stream after that last event gives 204, which stops a standard client from reconnecting.
    """
    if not streaming.is_wanted(request):
        return _page(request, query)
    after = streaming.resumes_after(request, query.after)
    # A stream reads the match here too, since once it has begun it cannot answer with an error.
    with request.reading() as match:
        if match.state.disclosed and after >= match.version:
            return Response(status=204, headers={"Content-Length": "0"})
    return streaming.stream(request, request.path_id, after, partial(_next_batch, request))


def _page(request: Request, query: queries.After) -> Response:
    service, media, after = request.service, wire.media_wanted(request.environ), query.after
    with request.reading() as match:
        viewer = match.viewer(request.caller.actor)
        rest = {"version": match.version, "more": after + query.limit < match.version}
        if are_near(match, viewer, after):
            page = {"events": events_for(match, viewer, after, query.limit), **rest}
            return Response(wire.encode(page, media), content_type=media)
        reading = service.views.reading(match, viewer)

    def far() -> bytes:
        events = [event for _, event in service.views.messages(reading, after, query.limit, wire.as_json)]
        if media == wire.JSON:
            return b'{"events":[%s],%s' % (b",".join(events), wire.as_json(rest)[1:])
        return wire.encode({"events": list(map(json.loads, paced(events))), **rest}, media)

    return service.replies.response((reading.head, viewer, after, query.limit, media), far, media)


def _next_batch(request: Request, after: int, version: int | None) -> streaming.Batch:
    """Holds nothing of the match, so that a waiting stream keeps none alive."""
    if version and (match := request.cached(version)):
        batch = _batch(request, match, after, None)
    else:
        with request.following(version) as (match, wait):
            batch = _batch(request, match, after, wait)
    return batch if isinstance(batch, streaming.Batch) else batch()


def _batch(
    request: Request, match: Match, after: int, wait: float | None
) -> streaming.Batch | Callable[[], streaming.Batch]:
    """The batch if it is at hand, and otherwise what makes it once the match's lock is released."""
    views, viewer, final = request.service.views, match.viewer(request.caller.actor), match.state.disclosed
    if are_near(match, viewer, after):

        def near() -> list[Message]:
            events = events_for(match, viewer, after, _BATCH)
            if viewer in SEATS:
                # A seat seldom has a second stream, which can be served as a late arrival is.
                forget_events(match, viewer)
            return [(event["seq"], wire.as_json(event)) for event in events]

        messages = views.once(match, after, near) if viewer == PUBLIC else near()
        return streaming.Batch(messages, False, final, wait)
    reading, warm = views.reading(match, viewer), is_near(match, viewer, match.version)

    def resumed() -> streaming.Batch:
        events = views.resume(reading, after)
        return streaming.Batch([(event["seq"], event) for event in events], False, final, wait)

    def far() -> streaming.Batch:
        messages = views.messages(reading, after, _BATCH, wire.as_json)
        more = after + _BATCH < reading.version
        if not (more or warm or final):
            views.catch_up(reading)
        return streaming.Batch(messages, more, final, wait)

    return resumed if viewer in SEATS and not warm and match.version - after <= NEAR else far
