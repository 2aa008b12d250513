"""The routes that anyone may read a tournament by."""

import time
from functools import partial

from flask import Response

from domain.match.refusal import StaleError
from domain.tournament.tournament import Tournament
from replay.tournament.file import SUFFIX
from server.api import streaming, wire
from server.api.access import ANYONE
from server.api.route import Json, Request, Routes
from server.api.routes.floor import AS_CSV, CSV, json_or_csv
from server.api.routes.tournaments import access, view
from server.api.schemas import tournament_bodies as takes
from server.api.schemas import tournament_replies as gives
from server.offload.turnstile import paced

route = Routes()
TOURNAMENT_FILE = "application/octet-stream"
STANDINGS = ("rank", "player", "name", "points", "omw", "gw", "ogw", "wins", "losses", "draws", "status")
_PACE = 0.5
"""The fewest seconds between a stream's messages. Each is a whole state, so one can stand for many events."""
_ERRORS = (401, 403, 429, 503)
_RESTLESS = ("now", "version", "head", "unfinished")
"""What changes with nearly every event. A brief stream sends no message for these alone."""


@route(
    "GET /v1/tournaments/{id}",
    ANYONE,
    gives.TournamentView,
    errors=_ERRORS,
    media={streaming.STREAM: "The same, at once and whenever it changes. `id` is its `version`."},
)
def view_tournament(request: Request, query: takes.HowMuch) -> Json | Response:
    """The tournament as it is now, or with `Accept: text/event-stream` each time that it changes.

    A player's token adds `you`, with the token for their seat. A stream ends once it is published.
    """
    request = access.identified(request)
    # A stream reads the tournament here too, since once it has begun it cannot answer with an error.
    with access.reading(request) as tournament:
        if not streaming.is_wanted(request):
            return view.state(request, tournament, brief=query.brief)
    return streaming.stream(request, tournament.id, 0, _Follower(request, brief=query.brief))


class _Follower:
    """One stream's source. It begins with the state as it is, whatever the client had before."""

    def __init__(self, request: Request, *, brief: bool) -> None:
        self._request, self._brief = request, brief
        self._sent: object = None
        self._next_at = 0.0
        self._seat_tokens: dict[str, str] = {}

    def __call__(self, after: int, version: int | None) -> streaming.Batch:
        time.sleep(max(0, self._next_at - time.monotonic()))
        self._next_at = time.monotonic() + _PACE
        with access.reading(self._request, version) as tournament:
            return self._batch(tournament)

    def _batch(self, tournament: Tournament) -> streaming.Batch:
        shared, version, final = (
            view.public(self._request.service, tournament),
            tournament.version,
            tournament.state.published,
        )
        if self._brief:
            message = {**shared.brief, **view.own_part(self._request, tournament, self._seat_tokens)}
            news: object = {name: value for name, value in message.items() if name not in _RESTLESS}
            data = wire.as_json(message)
        else:
            news, common = shared.head, shared.encoded
            data = (
                common[:-1]
                + b","
                + wire.as_json(view.own_part(self._request, tournament, self._seat_tokens))[1:]
            )
        is_new, self._sent = news != self._sent, news
        return streaming.Batch([(version, data)] if is_new else [], final=final)


@route("GET /v1/tournaments/{id}/standings", ANYONE, gives.Standings, errors=_ERRORS, media=AS_CSV)
def tournament_standings(request: Request) -> Json | Response:
    """Every player by rank, those who dropped included. With `Accept: text/csv`, for a spreadsheet."""
    with access.reading(access.identified(request)) as tournament:
        rows = view.public(request.service, tournament).standings
    if wire.asks_for(request.environ, CSV):
        rows = [{**row, **{share: round(row[share], 4) for share in ("omw", "gw", "ogw")}} for row in rows]
    return json_or_csv(request, "standings", STANDINGS, rows)


@route("GET /v1/tournaments/{id}/rounds", ANYONE, gives.TournamentRounds, errors=_ERRORS)
def tournament_rounds(request: Request) -> Json:
    """Every round so far, with its tables and their results."""
    with access.reading(access.identified(request)) as tournament:
        shared = view.public(request.service, tournament)
        return {"rounds": [shared.round(round) for round in paced(tournament.state.rounds)]}


def _published(request: Request) -> Tournament:
    """It no longer changes, so it need not be held."""
    with access.reading(request) as tournament:
        if not tournament.state.published:
            raise StaleError("not_published", "The organiser has not yet published the tournament.")
        return tournament


@route("GET /v1/tournaments/{id}/decks", ANYONE, gives.PlayerDecks, errors=(*_ERRORS, 409))
def tournament_decks(request: Request) -> Json:
    """Every player's deck, once the tournament is published."""
    tournament = _published(access.identified(request))
    return {"decks": [view.deck(tournament, player) for player in paced(tournament.state.players.values())]}


@route(
    "GET /v1/tournaments/{id}/export",
    ANYONE,
    None,
    errors=(*_ERRORS, 409),
    media={TOURNAMENT_FILE: "A signed `.tournament` file."},
)
def export_tournament(request: Request) -> Response:
    """The tournament's log and all of its matches in one signed file, once it is published."""
    request, service = access.identified(request), request.service
    tournament = _published(request)
    headers = {"Content-Disposition": f'attachment; filename="{tournament.id}{SUFFIX}"'}
    pieces = service.match_reader.file(tournament, service.config.signer)
    response = Response(pieces, content_type=TOURNAMENT_FILE, headers=headers)
    service.streams.take(request.caller)
    response.call_on_close(partial(service.streams.free, request.caller))
    return response
