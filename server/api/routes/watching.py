"""The routes that read a match, each within the caller's knowledge."""

from functools import partial

from flask import Response

from domain.match.match import Match
from domain.views.cache import events_for, perspective_of
from replay.export import export
from server.api import streaming
from server.api.access import A_VIEWER
from server.api.problems import NotFoundError
from server.api.route import Json, Request, Routes
from server.api.schemas import match_replies, queries
from server.api.streaming import STREAM
from server.offload.processes import BULK

MATCH_FILE = "application/octet-stream"

route = Routes()


def reached(match: Match, event: int | None) -> int:
    """The number of an event that the match has; its last, if None."""
    if event is not None and event > match.version:
        raise NotFoundError("no_such_event", f"The match's last event is number {match.version}.")
    return match.version if event is None else event


@route("GET /v1/matches/{id}", A_VIEWER, match_replies.View)
def view(request: Request, query: queries.At) -> Json:
    """The match as you see it, now or after an earlier event.

    A judge sees no hidden card until they rule `look`. A spectator is kept `spectator_delay` behind.
    """
    with request.reading() as match:
        return perspective_of(match, match.viewer(request.caller.actor), reached(match, query.at)).view()


@route("GET /v1/matches/{id}/cards", A_VIEWER, match_replies.Cards)
def cards(request: Request, query: queries.At) -> Json:
    """What is printed on each card that you have seen in this match."""
    with request.reading() as match:
        seen = perspective_of(match, match.viewer(request.caller.actor), reached(match, query.at))
        return {"cards": seen.cards()}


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
def events(request: Request, query: queries.After) -> Json | Response:
    """The match's events as you may see them: a page, or with `Accept: text/event-stream` a live stream.

    A stream resumes after `Last-Event-ID`, if that header is sent, and ends once the match is disclosed.
    """
    actor = request.caller.actor
    # A stream reads the match here too, since once it has begun it cannot answer with an error.
    with request.reading() as match:
        if not streaming.is_wanted(request):
            page = events_for(match, match.viewer(actor), query.after, query.limit)
            return {"events": page, "version": match.version, "more": query.after + len(page) < match.version}
    return streaming.stream(request, request.path_id, query.after, partial(_next_page, request))


def _next_page(request: Request, after: int, version: int | None) -> streaming.Batch:
    """Holds nothing of the match, so that a waiting stream keeps none alive."""
    if version and (match := request.cached(version)):
        return _page(request, match, after, None)
    with request.following(version) as (match, wait):
        return _page(request, match, after, wait)


def _page(request: Request, match: Match, after: int, wait: float | None) -> streaming.Batch:
    page = events_for(match, match.viewer(request.caller.actor), after, queries.MOST_EVENTS)
    more = after + len(page) < match.version
    return streaming.Batch([(event["seq"], event) for event in page], more, match.state.disclosed, wait)
