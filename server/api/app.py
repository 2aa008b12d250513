"""The Flask application: every route, and what all replies share."""

import re
from collections.abc import Iterable
from functools import cache, partial
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import flask
from flask import Flask, Response

from domain.table.seats import SEATS
from server.api import cors, openapi
from server.api.access import ANYONE, ID
from server.api.metrics import OTHER, Metrics
from server.api.problems import ProblemReplies
from server.api.route import ASKED_AT, MAY_BE_KEPT, Json, Request, Route, Routes
from server.api.routes import (
    about,
    card_sets,
    card_trials,
    explaining,
    floor,
    judging,
    monitoring,
    organising,
    playing,
    practice,
    replay,
    tournaments,
    watching,
)
from server.api.routes.pages import add_pages
from server.api.wire import JSON, Reply
from server.offload.turnstile import give_way
from server.service.service import Service

ROUTES = Routes([*about.route, *organising.route, *playing.route, *watching.route, *explaining.route])
ROUTES.extend([*judging.route, *floor.route, *practice.route, *replay.route, *monitoring.route])
ROUTES.extend([*card_sets.route, *tournaments.route])
ROUTES.extend(card_trials.route)

_MOVE = next(route for route in ROUTES if route.handler is playing.act)
_is_move = re.compile(_MOVE.path.format(id=f"({ID})")).fullmatch
_ROUTE = "judgecall.route"
"""The key in a request's WSGI environment that says under which route to count it."""
# A reply may hold a token or a hand of cards, and always holds users' text.
_ALWAYS = (("Cache-Control", "no-store"), ("X-Content-Type-Options", "nosniff"))
_KEPT = (("Cache-Control", "private, max-age=31536000, immutable"), *_ALWAYS[1:])


@ROUTES("GET /v1/openapi.json", ANYONE, None, media={JSON: "An OpenAPI 3.1 document."})
def describe(request: Request) -> Json:
    """This document."""
    return _document()


@cache
def _document() -> Json:
    return openapi.document(ROUTES)


def _can_wait(environ: WSGIEnvironment) -> bool:
    """Every read but a probe's and a player's, who may need it in order to move."""
    if environ["REQUEST_METHOD"] == "POST" or environ["PATH_INFO"] in ("/healthz", "/readyz"):
        return False
    return environ.get("HTTP_AUTHORIZATION", "").rpartition(" ")[2].partition(".")[0] not in SEATS


def new_metrics(workers: int = 1) -> Metrics:
    return Metrics({route.label: {route.status, *openapi.errors_of(route), 500} for route in ROUTES}, workers)


def create_app(service: Service, metrics: Metrics | None = None) -> Flask:
    app = Flask("judgecall", static_folder=None)
    app.url_map.merge_slashes = False
    figures = app.extensions["metrics"] = metrics or new_metrics()
    problem = ProblemReplies(figures, service.readiness)

    def answer(route: Route, environ: WSGIEnvironment, id: str | None) -> Response | Reply:
        environ[_ROUTE] = route.label
        try:
            return route.answer(service, environ, id)
        except Exception as error:
            return problem(error, route.label)

    def view(route: Route, id: str | None = None, player: str | None = None) -> Response:
        given = answer(route, flask.request.environ, id)
        if isinstance(given, Reply):
            return Response(given.data, given.status, content_type=given.media)
        return given

    for route in ROUTES:
        rule = route.path.replace("{", "<").replace("}", ">")
        app.add_url_rule(rule, route.handler.__name__, partial(view, route), methods=[route.method])
    add_pages(app)
    app.register_error_handler(Exception, problem)
    through_flask = app.wsgi_app

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began = perf_counter()

        def start(status: str, headers: list[tuple[str, str]], *failure: Any) -> Any:
            figures.answered(environ.get(_ROUTE, OTHER), status[:3], perf_counter() - began)
            allowing = cors.headers(service.config.origins, environ).items() if service.config.origins else ()
            always = _KEPT if environ.get(MAY_BE_KEPT) else _ALWAYS
            return start_response(status, [*headers, *always, *allowing], *failure)

        # Nearly every request is a move, and Flask's contexts and routing would add an eighth to its cost.
        if environ["REQUEST_METHOD"] == _MOVE.method and (moved := _is_move(environ["PATH_INFO"])):
            return answer(_MOVE, environ, moved[1])(environ, start)
        environ[ASKED_AT] = began
        if _can_wait(environ):
            give_way()
        return through_flask(environ, start)

    app.wsgi_app = serve  # type: ignore[method-assign]
    return app
